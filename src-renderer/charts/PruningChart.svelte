<script lang="ts">
  import type { Task } from '$shared/analysis';
  import { counted } from '$shared/format';
  import type { SpreadsheetRows } from '../components/spreadsheet';
  import ChartCard from './ChartCard.svelte';
  import { formatError, pruningChart, shownError, type Pruning } from './pruning';

  const { pruning, task }: { pruning: Pruning; task: Task } = $props();
  const kept = $derived(pruning.steps[pruning.chosen]);
  const metric = $derived(task === 'regression' ? 'RMSE' : 'error');

  const description = $derived(
    `Of ${counted(pruning.steps.length, 'size')} of tree, the one with ${counted(kept.leaves, 'leaf', 'leaves')} ` +
      `was kept. Its ${metric} is ${formatError(kept.learningError, task)} on the learning rows` +
      (kept.cvError ? ` and ${formatError(kept.cvError.value, task)} in cross-validation.` : '.'),
  );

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
  {description}
  {rows}
  drawing={(theme) => pruningChart(pruning, task, theme)}
/>
