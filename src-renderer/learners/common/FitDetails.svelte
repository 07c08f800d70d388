<!-- @component Whatever a learner has to tell about its fit. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatMetric, formatNumber, counted } from '$shared/format';
  import { METRICS } from '$shared/metrics';
  import type { FitDetails, Study } from '$shared/results';
  import CardGrid from '../../charts/CardGrid.svelte';
  import Callout from '../../components/Callout.svelte';
  import KeptCoefficients from '../elastic-net/KeptCoefficients.svelte';
  import PathChart from '../elastic-net/PathChart.svelte';
  import DiscriminantChart from '../linear/DiscriminantChart.svelte';
  import RegressionCards from '../linear/RegressionCards.svelte';
  import LoessCharts from '../loess/LoessCharts.svelte';
  import CombinationCards from '../stack/CombinationCards.svelte';
  import SvmCharts from '../svm/SvmCharts.svelte';
  import CurveChart from './CurveChart.svelte';
  import ImportanceChart from './ImportanceChart.svelte';
  import ImprovementChart from './ImprovementChart.svelte';
  import PruningChart from './PruningChart.svelte';
  import TuningChart from './TuningChart.svelte';

  interface Props {
    details: FitDetails;
    study: Study;
    /** Adds permutation importance to the details. */
    permute?: () => Promise<unknown>;
    /** More cards, laid out with the charts. */
    children?: Snippet;
  }

  const { details, study, permute, children }: Props = $props();
</script>

{#each details.notices ?? [] as message, place (place)}<Callout {message} />{/each}
{#if details.facts.length > 0}
  <dl>
    {#each details.facts as { label, value } (label)}
      <div>
        <dt class="help">{label}</dt>
        <dd>{formatNumber(value)}</dd>
      </div>
    {/each}
    {#if details.outOfBag}
      {const { metric, value, rows, sampled } = $derived(details.outOfBag)}
      <div>
        <dt class="help">
          {METRICS[metric].label} out of bag{sampled ? `, on a sample of ${counted(rows, 'row')}` : ''}
        </dt>
        <dd>{formatMetric(metric, value)}</dd>
      </div>
    {/if}
  </dl>
{/if}
{#if details.regression}<RegressionCards regression={details.regression} {study} />{/if}
{#if details.discriminants?.axes.length}<DiscriminantChart discriminants={details.discriminants} {study} />{/if}
{#if details.importance || details.pruning || details.curve || details.tuning || details.loess || details.combination || details.svm || details.penaltyPath || children}
  <CardGrid>
    {#if details.loess}<LoessCharts picture={details.loess} {study} />{/if}
    {#if details.combination}<CombinationCards combination={details.combination} {study} />{/if}
    {#if details.importance}<ImportanceChart {details} {study} {permute} />{/if}
    {#if details.svm}<SvmCharts svm={details.svm} {study} />{/if}
    {#if details.penaltyPath}<PathChart path={details.penaltyPath} {study} />{/if}
    {#if details.tuning}<TuningChart tuning={details.tuning} />{/if}
    {#if details.pruning}<PruningChart pruning={details.pruning} />{/if}
    {#if details.curve}<CurveChart curve={details.curve} />{/if}
    {#if details.improvement?.steps.length}<ImprovementChart improvement={details.improvement} />{/if}
    {@render children?.()}
  </CardGrid>
{/if}
{#if details.penaltyPath}<KeptCoefficients regression={details.penaltyPath.coefficients} {study} />{/if}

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
