<!-- @component Partial dependence: a curve on one column, or a heat map on two. -->
<script lang="ts" module>
  import type { Dependence } from '$shared/effects';
  import { endsOf } from '$shared/numbers';
  import type { Ruler } from '../../charts/ruler';

  export interface DependenceView {
    dependence: Dependence;
    model: string;
    outcome: Ruler;
    learningRows: number;
    /** How the rows' own curves are drawn. */
    individual: 'plain' | 'centred' | 'hidden';
  }
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import { counted, formatNumber } from '$shared/format';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { curvesChart } from '../../charts/curves';
  import { readingOf } from '../../charts/ruler';
  import type { Plot, Theme } from '../../charts/style';
  import { surfaceChart } from '../../charts/surface';
  import { cellsAt, leftOutNote, namesOf, rangeText, rulerOf } from './steps';

  const { data, controls }: { data: DependenceView; controls?: Snippet } = $props();
  const { dependence, model, outcome, learningRows, individual } = $derived(data);
  const { steps, rows, supported } = $derived(dependence);
  const [across, up] = $derived<(Dependence['steps'][number] | undefined)[]>(steps);
  const x = $derived(rulerOf(steps[0]));
  const names = $derived(namesOf(steps));
  const centred = $derived(!up && individual === 'centred');
  const start = $derived(readingOf(x, steps[0].places[0]));
  const shifted = (curve: number[]): number[] => (centred ? curve.map((value) => value - curve[0]) : curve);
  const mean = $derived(shifted(dependence.mean));
  const faint = $derived(individual === 'hidden' ? [] : dependence.individual.map(shifted));
  const y = $derived(centred ? { ...outcome, title: `${outcome.title}: change` } : outcome);

  const averaged = $derived(
    rows < learningRows
      ? `a sample of ${formatNumber(rows)} of the ${counted(learningRows, 'learning row')}`
      : `the ${counted(rows, 'learning row')}`,
  );
  const caption = $derived(
    [
      `The ${up ? 'colour' : across?.levels ? 'dot' : 'bold line'} is the mean prediction of ${model} for ${averaged},`,
      `with ${names} set as shown and the other columns as they are${centred ? `, less that at ${start}` : ''}.`,
      faint.length > 0 &&
        `Faint lines are ${formatNumber(faint.length)} of those rows: where they ${across?.levels ? 'shift unequally' : 'are not parallel'}, the pattern differs between rows.`,
      up ? 'Faded cells have no rows near them, so there the model is guessing.' : 'The bars show where the rows lie.',
    ]
      .filter(Boolean)
      .join(' ') + leftOutNote(steps),
  );

  function drawing(theme: Theme): Plot {
    const { places: xs, shares: density } = steps[0];
    if (!up) return curvesChart({ x, y, xs, density, lines: [{ ys: mean, colour: theme.accent, faint }] }, theme);
    // Guesses far from the rows would take the colours that the rest needs.
    const range = endsOf(supported.includes(true) ? mean.filter((_, cell) => supported[cell]) : mean);
    const paint = { kind: 'numbers', ruler: outcome, range } as const;
    return surfaceChart({ x, y: rulerOf(up), xs, ys: up.places, values: mean, supported, paint }, theme);
  }
</script>

<ChartCard
  title={up ? `${outcome.title} by ${names}` : `Dependence on ${names}`}
  {caption}
  description="{outcome.title} by {names}: the mean {rangeText(dependence.mean, outcome)}."
  height={up ? 380 : 290}
  rows={() => [
    [...steps.map(({ column }) => column), y.title, up ? 'Rows near' : 'Share of the rows'],
    ...mean.map((value, cell) => [
      ...cellsAt(steps, cell),
      value,
      up ? (supported[cell] ? 'Yes' : 'No') : steps[0].shares[cell],
    ]),
  ]}
  {drawing}
  {controls}
/>
