<!-- @component How an elastic net's coefficients shrink as its penalty grows, one class at a time. -->
<script lang="ts">
  import { counted } from '$shared/format';
  import type { PenaltyPath } from '$shared/penalty-path';
  import type { Study } from '$shared/results';
  import ChartCard from '../../charts/ChartCard.svelte';
  import type { SpreadsheetRows } from '../../components/spreadsheet';
  import { describePath, pathChart, subjectOf } from './path-chart';
  import ScoreChoice from './ScoreChoice.svelte';

  const { path, study }: { path: PenaltyPath; study: Study } = $props();

  let picked = $state(0);
  const score = $derived(Math.min(picked, path.scores.length - 1));
  const { kept, terms, lines } = $derived(path.scores[score]);

  const caption = $derived(
    `What each term adds to ${subjectOf(study, path.scores.length, score)}, on the learning rows.` +
      (lines.length < terms ? ` The largest ${lines.length} of ${counted(terms, 'term')} are drawn.` : ''),
  );

  const rows = (): SpreadsheetRows => [
    ['Penalty', 'Terms kept', ...lines.map(({ name }) => name)],
    ...path.penalties.map((penalty, step) => [penalty, kept[step], ...lines.map(({ values }) => values[step])]),
  ];
</script>

<ChartCard
  title="Coefficient path"
  {caption}
  description={describePath(path, score)}
  height={300}
  {rows}
  drawing={(theme) => pathChart(path, score, theme)}
>
  {#snippet controls()}
    <ScoreChoice
      label="Class of the coefficient path"
      {study}
      scores={path.scores.length}
      {score}
      onchange={(value) => (picked = value)}
    />
  {/snippet}
</ChartCard>
