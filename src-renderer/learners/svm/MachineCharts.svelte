<!-- @component One machine's margin, calibration and weights, with a choice among the pairs of classes. -->
<script lang="ts">
  import { formatNumber, formatPercent } from '$shared/format';
  import type { Study } from '$shared/results';
  import type { MachineView, SvmDetails } from '$shared/svm';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { describeImportance, importanceChart } from '../../charts/importance';
  import { shortened } from '../../charts/style';
  import Select from '../../components/Select.svelte';
  import { binCentre, calibrationChart, chanceAt, marginChart } from './charts';

  const { svm, study }: { svm: SvmDetails; study: Study } = $props();
  let chosen = $state('');

  const keyOf = ({ classes }: MachineView): string => String(classes);
  const namesOf = ({ classes }: MachineView): string[] =>
    classes?.map((code) => study.classes[code]) ?? [svm.logged ? `log ${study.target}` : study.target];

  const machine = $derived(svm.machines.find((own) => keyOf(own) === chosen) ?? svm.machines[0]);
  const { classes, histogram, margin, calibration, weights } = $derived(machine);
  const names = $derived(namesOf(machine));
  const pairs = $derived(
    svm.machines.map((own) => ({
      value: keyOf(own),
      label: namesOf(own)
        .map((name) => shortened(name, 12))
        .join(' and '),
    })),
  );
  const order = $derived(
    svm.machineCount > pairs.length
      ? ` The list has the ${pairs.length} most confused of ${formatNumber(svm.machineCount)} pairs.`
      : pairs.length > 1
        ? ' The most confused pair is first in the list.'
        : '',
  );
  const scale = $derived({
    title: `Change in ${classes ? 'decision value' : names[0]}`,
    format: (value: number): string => formatNumber(value, 3),
  });
</script>

<ChartCard
  title={classes ? 'Margin' : 'Tube'}
  caption={classes
    ? `Learning rows. The dashed lines are the margin: ${names[0]} belongs to the left of it, and ${names[1]} to the right.${order}`
    : `Learning rows. Misses between the dashed lines, up to ${formatNumber(margin, 3)}, cost nothing.`}
  description={classes
    ? `Decision values of the learning rows of ${names.join(' and ')}.`
    : `Residuals of the learning rows, and a tube of ${formatNumber(margin, 3)} to each side.`}
  rows={() => [
    [classes ? 'Decision value' : 'Residual', ...(classes ? names : ['Rows'])],
    ...histogram.counts[0].map((_, bin) => [binCentre(histogram, bin), ...histogram.counts.map((own) => own[bin])]),
  ]}
  drawing={(theme) => marginChart(machine, names, theme)}
>
  {#snippet controls()}
    {#if pairs.length > 1}
      <Select label="Pair of classes" value={keyOf(machine)} options={pairs} onchange={(key) => (chosen = key)} />
    {/if}
  {/snippet}
</ChartCard>
{#if calibration}
  <ChartCard
    title="Calibration"
    caption="The curve turns a decision value into the probability of {names[1]} rather than {names[0]}. Each dot is a group of held-out rows; {formatPercent(
      calibration.error,
    )} of them are called wrongly."
    description="The probability of {names[1]} is {formatPercent(
      chanceAt(calibration, -1),
    )} at one edge of the margin, and {formatPercent(chanceAt(calibration, 1))} at the other."
    rows={() => [
      ['Decision value', 'Rows', 'Share', 'Probability'],
      ...calibration.groups.map(({ decision, rows, share }) => [
        decision,
        rows,
        share,
        chanceAt(calibration, decision),
      ]),
    ]}
    drawing={(theme) => calibrationChart(calibration, names[1], theme)}
  />
{/if}
{#if weights?.length}
  <ChartCard
    title="Weights"
    caption="The largest effects of one standard deviation of a column.{classes
      ? ` Above zero speaks for ${names[1]}, and below for ${names[0]}.`
      : ''}"
    description="Largest first: {weights.map((weight) => describeImportance(weight, scale)).join(', ')}."
    rows={() => [['Column', scale.title], ...weights.map(({ name, value }) => [name, value])]}
    drawing={(theme) => importanceChart(weights, theme, scale)}
    height={48 + 15 * Math.max(5, weights.length)}
  />
{/if}
