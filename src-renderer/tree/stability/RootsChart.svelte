<script lang="ts">
  import { counted } from '$shared/format';
  import type { RootSplits } from '$shared/stability';
  import ChartCard from '../../charts/ChartCard.svelte';
  import type { SpreadsheetRows } from '../../components/spreadsheet';
  import { formatThreshold, spreadOf, thresholdRange } from './findings';
  import { rootsChart } from './roots-chart';

  const { roots }: { roots: RootSplits } = $props();
  const MOST = 8;

  const { columns, resamples } = $derived(roots);
  const shown = $derived(columns.slice(0, MOST));
  const rest = $derived(columns.length > MOST ? ` Not drawn: ${counted(columns.length - MOST, 'rarer column')}.` : '');

  const rows = (): SpreadsheetRows => [
    ['Column', 'Share of halves', 'Threshold, 5th percentile', 'Median', '95th percentile', 'Groupings'],
    ...columns.map((root) => [
      root.column.name,
      root.count / resamples,
      ...(root.groupings
        ? [null, null, null, root.groupings]
        : thresholdRange(root).map((value) => (root.column.type === 'numeric' ? value : formatThreshold(value, root)))),
    ]),
  ];
</script>

<ChartCard
  title="The first question"
  caption="On {resamples} random halves of the learning rows. A range holds the middle 90% of a column’s thresholds.{rest}"
  description={shown.map((root) => `${root.column.name}: ${root.count} of ${resamples}, ${spreadOf(root)}.`).join(' ')}
  drawing={(theme) => rootsChart(shown, resamples, theme)}
  height={48 + 17 * Math.max(2, shown.length)}
  {rows}
/>
