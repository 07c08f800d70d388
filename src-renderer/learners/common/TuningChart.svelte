<script lang="ts">
  import type { Tuning } from '$shared/results';
  import ChartCard from '../../charts/ChartCard.svelte';
  import type { SpreadsheetRows } from '../../components/spreadsheet';
  import { describeTuning, tuningChart } from './tuning';

  const { tuning }: { tuning: Tuning } = $props();

  const rows = (): SpreadsheetRows => [
    ['Series', tuning.setting, tuning.loss, 'Standard error'],
    ...tuning.series.flatMap(({ label, points }) =>
      points.map(({ at, loss }) => [label, at, loss.value, loss.standardError]),
    ),
  ];
</script>

<ChartCard
  title="Choice by cross-validation"
  caption="{tuning.note ?? 'From the model’s own folds.'} Bars reach one standard error."
  description={describeTuning(tuning)}
  {rows}
  drawing={(theme) => tuningChart(tuning, theme)}
/>
