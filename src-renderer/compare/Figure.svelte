<!-- @component An estimate with its standard error beneath. -->
<script lang="ts">
  import type { Metric } from '$shared/metrics';
  import type { Estimate } from '$shared/results';
  import { estimateText } from './table';

  const { metric, estimate, scale }: { metric: Metric; estimate?: Estimate; scale: number } = $props();
</script>

{#if estimate}
  {const [value, error] = $derived(estimateText(metric, estimate, scale))}
  {value} <small>{error}</small>
{:else}
  <span title="Not defined on these rows">–</span>
{/if}

<style>
  small {
    display: block;
    color: var(--text-faint);
    font-size: var(--text-xs);
    font-weight: 400;
    line-height: 1.15;
  }
</style>
