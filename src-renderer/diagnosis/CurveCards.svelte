<!-- @component The models' curves, overlaid, as cards for a `CardGrid`. -->
<script lang="ts">
  import type { ClassCurves, Curves, CurveView, ResidualCurves } from '$shared/diagnosis';
  import type { Study } from '$shared/results';
  import ChartCard from '../charts/ChartCard.svelte';
  import Card from '../components/Card.svelte';
  import { classFigures } from './class-figures';
  import type { Drawn } from './figure';
  import { residualFigures } from './residual-figures';
  import { rowsNote, type Mark } from './series';

  interface Props {
    /** At least one. */
    models: Drawn<Curves>[];
    view: CurveView;
    study: Study;
    onchoose?: (mark: Mark) => void;
  }

  const { models, view, study, onchoose }: Props = $props();
  const { curves: first } = $derived(models[0]);
  const className = $derived(study.classes[view.positive]);
  const figures = $derived.by(() => {
    if (first.kind === 'residual') return residualFigures(models as Drawn<ResidualCurves>[], study.target);
    return first.thresholds.length > 0 ? classFigures(models as Drawn<ClassCurves>[], view.positive, className) : [];
  });
</script>

{#each figures as { title, reading, drawing, rows } (title)}
  <ChartCard
    {title}
    caption="{reading} {rowsNote(view.set, study)}"
    description="{title} of {models.map(({ name }) => name).join(', ')}."
    {drawing}
    {rows}
    {onchoose}
    height={290}
  />
{:else}
  <Card title="No curves for this class">
    <p class="muted">
      {first.kind === 'class' && first.share > 0 ? 'All' : 'None'} of these rows are “{className}”, so there is nothing
      to tell apart.
    </p>
  </Card>
{/each}
