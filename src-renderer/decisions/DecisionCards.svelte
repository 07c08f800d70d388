<!-- @component For the report: a model's intervals, or its threshold where costs or the user have moved it. -->
<script lang="ts">
  import { describeDecision, positiveOf, seenFrom } from '$shared/decisions';
  import type { ModelResult, Study } from '$shared/results';
  import IntervalsCard from './IntervalsCard.svelte';
  import ThresholdChart from './ThresholdChart.svelte';

  const { result, study }: { result: ModelResult; study: Study } = $props();
  const { decision = {}, intervals = [] } = $derived(result);
  const { counts, threshold, asked, costs } = $derived(decision);
</script>

{#if intervals.length > 0}
  <IntervalsCard {intervals} {result} {study} />
{:else if counts && threshold !== undefined && (costs || asked !== undefined)}
  <ThresholdChart
    {counts}
    threshold={seenFrom(positiveOf(study), threshold)}
    {study}
    note={describeDecision(decision, study)}
  />
{/if}
