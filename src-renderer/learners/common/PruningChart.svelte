<script lang="ts">
  import ChartCard from '../../charts/ChartCard.svelte';
  import type { SpreadsheetRows } from '../../components/spreadsheet';
  import { describePruning, errorName, pruningChart, shownError, type Pruning } from './pruning';

  const { pruning }: { pruning: Pruning } = $props();
  const kept = $derived(pruning.steps[pruning.chosen]);
  const metric = $derived(errorName(pruning.measure));

  const rows = (): SpreadsheetRows => [
    ['Leaves', 'cp', `Learning ${metric}`, `Cross-validation ${metric}`],
    ...pruning.steps.map(({ leaves, cp, learningError, cvError }) => [
      leaves,
      cp,
      shownError(learningError, pruning.measure),
      cvError && shownError(cvError.value, pruning.measure),
    ]),
  ];
</script>

<ChartCard
  title="Pruning curve"
  caption={kept.cvError ? 'From the tree’s own folds. Bars reach one standard error.' : 'On the learning rows.'}
  description={describePruning(pruning)}
  {rows}
  drawing={(theme) => pruningChart(pruning, theme)}
/>
