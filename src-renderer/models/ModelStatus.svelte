<script lang="ts">
  import { formatMetric, formatPercent } from '$shared/format';
  import { rankingMetric, METRICS } from '$shared/metrics';
  import type { ModelEntry } from '$shared/protocol';
  import ShapeBadge from '../compare/ShapeBadge.svelte';
  import Progress from '../components/Progress.svelte';
  import { app } from '../store.svelte';
  import { objectionOf } from './objection';

  const { model }: { model: ModelEntry } = $props();
  const metric = $derived(app.study && rankingMetric(app.study));
  const estimate = $derived(metric && model.result?.cv?.metrics[metric]);
</script>

<span class="status help">
  <ShapeBadge shape={model.shape} />
  {#if model.progress !== null}
    <Progress fraction={model.progress} label={model.name} />
    <span class="number">{formatPercent(model.progress, 0)}</span>
  {:else if objectionOf(model)}
    <span class="badge warning">Does not suit</span>
  {:else if model.error}
    <span class="badge danger">Failed</span>
  {:else if model.result && model.stale}
    <span class="badge warning">Out of date</span>
  {:else if metric && estimate}
    <span title="By cross-validation">{METRICS[metric].label} (CV)</span>
    <span class="figure number">{formatMetric(metric, estimate.value)}</span>
  {:else if model.result}
    Not ranked
  {:else}
    Not run
  {/if}
</span>

<style>
  .status {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
    height: 1.25rem;
  }

  .number {
    min-width: 2rem;
  }

  .figure {
    color: var(--text);
  }
</style>
