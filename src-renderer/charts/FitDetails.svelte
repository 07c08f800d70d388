<!-- @component Whatever a learner has to tell about its fit. -->
<script lang="ts">
  import { formatNumber } from '$shared/format';
  import type { FitDetails, Study } from '$shared/results';
  import BoostingChart from './BoostingChart.svelte';
  import CardGrid from './CardGrid.svelte';
  import ImportanceChart from './ImportanceChart.svelte';
  import PruningChart from './PruningChart.svelte';

  const { details, study }: { details: FitDetails; study: Study } = $props();
</script>

{#if details.facts.length > 0}
  <dl>
    {#each details.facts as { label, value } (label)}
      <div>
        <dt class="help">{label}</dt>
        <dd>{formatNumber(value)}</dd>
      </div>
    {/each}
  </dl>
{/if}
{#if details.importance || details.pruning || details.curve}
  <CardGrid>
    {#if details.importance}<ImportanceChart importance={details.importance} predictors={study.predictors} />{/if}
    {#if details.pruning}<PruningChart pruning={details.pruning} task={study.task} />{/if}
    {#if details.curve}<BoostingChart curve={details.curve} />{/if}
  </CardGrid>
{/if}

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2) var(--space-6);
    break-inside: avoid;
    break-after: avoid;
  }

  dd {
    font-size: var(--text-lg);
    font-weight: 500;
  }
</style>
