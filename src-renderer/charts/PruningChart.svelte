<script lang="ts">
  import type { Task } from '$shared/analysis';
  import type { SpreadsheetRows } from '../components/spreadsheet';
  import ChartCard from './ChartCard.svelte';
  import { describePruning, errorName, pruningChart, shownError, type Pruning } from './pruning';

  const { pruning, task }: { pruning: Pruning; task: Task } = $props();
  const kept = $derived(pruning.steps[pruning.chosen]);
  const metric = $derived(errorName(task));

  const rows = (): SpreadsheetRows => [
    ['Leaves', 'cp', `Learning ${metric}`, `Cross-validation ${metric}`],
    ...pruning.steps.map(({ leaves, cp, learningError, cvError }) => [
      leaves,
      cp,
      shownError(learningError, task),
      cvError && shownError(cvError.value, task),
    ]),
  ];
</script>

<ChartCard
  title="Pruning curve"
  caption={kept.cvError ? 'From the tree’s own folds. Bars reach one standard error.' : 'On the learning rows.'}
  description={describePruning(pruning, task)}
  {rows}
  drawing={(theme) => pruningChart(pruning, task, theme)}
/>
