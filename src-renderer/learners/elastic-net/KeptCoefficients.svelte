<!-- @component The coefficients that an elastic net keeps, one class at a time. -->
<script lang="ts">
  import { coefficientsOf, type Regression } from '$shared/linear';
  import type { Study } from '$shared/results';
  import CoefficientTable from '../linear/CoefficientTable.svelte';
  import { subjectOf } from './path-chart';
  import ScoreChoice from './ScoreChoice.svelte';

  const { regression, study }: { regression: Regression; study: Study } = $props();

  let picked = $state(0);
  const { equations } = $derived(regression);
  const score = $derived(Math.min(picked, equations.length - 1));
  const kept = $derived(
    coefficientsOf(regression, equations[score]).filter(({ place, estimate }) => place === 0 || estimate),
  );
</script>

<!-- Without a reference class there are no odds ratios, and the table is that of one score. -->
<CoefficientTable
  regression={{ ...regression, equations: [equations[score]] }}
  coefficients={kept}
  classes={equations.length > 1 ? [] : study.classes}
  subtitle="What one unit of each kept term adds to {subjectOf(study, equations.length, score)}."
>
  {#snippet controls()}
    <ScoreChoice
      label="Class of the coefficients"
      {study}
      scores={equations.length}
      {score}
      onchange={(value) => (picked = value)}
    />
  {/snippet}
</CoefficientTable>
