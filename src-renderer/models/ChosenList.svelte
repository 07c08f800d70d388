<!-- @component The lines under a field, each of a name, a control and a button that removes it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<div class="list" role="group" aria-label={label}>{@render children()}</div>

<style>
  .list {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr) auto auto;
    align-items: center;
    gap: var(--space-1);
    max-height: 14rem;
    padding: 2px;
    overflow-y: auto;
  }
</style>
