<!-- @component The author's own words, as typed. -->
<script lang="ts">
  const { text }: { text: string } = $props();
</script>

{#if text}<p>{text}</p>{/if}

<style>
  p {
    margin-top: var(--space-3);
    padding: var(--space-1) var(--space-3);
    border-left: 3px solid var(--accent);
    font-size: 0.875rem;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
