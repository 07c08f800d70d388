<!-- @component A chart that fills the panel, with its controls or its table at the right. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { chart, width, children }: { chart: Snippet; width: string; children: Snippet } = $props();
</script>

<div class="chart">{@render chart()}</div>
<div class="side" style:width>{@render children()}</div>

<style>
  div {
    display: flex;
    flex-direction: column;
    min-width: 0;
  }

  .chart {
    flex: 1;
    padding: var(--space-1) var(--space-2) var(--space-1) var(--space-3);
  }

  .side {
    flex: none;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    overflow: hidden auto;
    border-left: 1px solid var(--border);
  }
</style>
