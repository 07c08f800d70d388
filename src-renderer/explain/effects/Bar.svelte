<!-- @component A line of choices above a view. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<div role="group" aria-label={label}>{@render children()}</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2) var(--space-4);
  }

  div :global(select) {
    max-width: 16rem;
  }
</style>
