<!-- @component Works out the chosen trial, and shows its points as they come. -->
<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import { counted } from '$shared/format';
  import type { Trial } from '$shared/lab/lab';
  import { TRUTHS } from '$shared/lab/truths';
  import Button from '../components/Button.svelte';
  import Callout from '../components/Callout.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import NoRows from '../components/NoRows.svelte';
  import NoTable from '../components/NoTable.svelte';
  import { plannedPredictors } from '../models/predictors';
  import { app } from '../store.svelte';
  import { heightsAround } from './charts';
  import { choices, refusalOf } from './choices.svelte';
  import { Errand } from './errand.svelte';
  import { curvesThrough, isFinished, keyOf, outcomeOf, workOut } from './outcomes.svelte';
  import Stage from './Stage.svelte';
  import { modelName, type CurvePoint, type TrialView } from './trial-view';
  import TrialCharts from './TrialCharts.svelte';

  const withoutData = $derived(choices.kind === 'table' && Boolean(app.project?.trouble));
  const trial = $derived(withoutData ? null : choices.trial);
  const refusal = $derived(trial && refusalOf(trial));
  const errand = new Errand(
    () => (trial && !refusal ? keyOf(trial) : null),
    (wanted) => workOut(trial!, wanted),
  );

  function wordsFor({ source }: Trial): Pick<TrialView, 'subject' | 'rulers'> {
    if (source.kind === 'simulated') {
      const subject = `${TRUTHS[source.truth].label} with noise ${source.noise}`;
      return { subject, rulers: { x: { title: 'x' }, y: { title: 'y' } } };
    }
    const { target, predictors, classes } = app.plannedStudy!;
    const column = source.column === null ? undefined : predictors[source.column];
    const isDate = plannedPredictors().some(({ name, type }) => name === column && type === 'date');
    const title = classes.length > 0 ? `${target} is ${classes[source.positive]}` : target;
    return {
      subject: `${title}, from ${column ?? 'all the predictors'}, in ${app.data?.fileName}`,
      rulers: {
        x: { title: column ?? 'Judged rows, by mean prediction', ...(isDate && { unit: 'date' }) },
        y: { title, ...(classes.length > 0 && { range: heightsAround([0, 1]) }) },
      },
    };
  }

  const pointsOf = (trials: Trial[], along: 'value' | 'rows'): CurvePoint[] =>
    trials.flatMap((own) => {
      const outcome = isFinished(own) && outcomeOf(own);
      if (!outcome) return [];
      const { mse, variance, systematic, swamped } = outcome;
      return { at: own[along], mse, variance, systematic, swamped };
    });

  const curves = $derived(trial && curvesThrough(trial));
  const outcome = $derived(trial ? outcomeOf(trial) : undefined);
  const view = $derived.by((): TrialView | null => {
    if (!trial || !curves || !outcome) return null;
    const [byValue, byRows] = [pointsOf(curves.byValue, 'value'), pointsOf(curves.byRows, 'rows')];
    return { trial, ...wordsFor(trial), outcome, byValue, byRows };
  });
  const fraction = $derived.by((): number => {
    const all = curves ? [...curves.byValue, ...curves.byRows] : [];
    return all.filter(isFinished).length / all.length;
  });

  /** A report holds no rows of the table. */
  function withoutRows(view: TrialView): TrialView {
    if (view.trial.source.kind === 'simulated') return view;
    const { outcome, rulers } = view;
    const { picture } = outcome;
    const range = rulers.y.range ?? heightsAround(picture.dots.y);
    return {
      ...view,
      rulers: { ...rulers, y: { ...rulers.y, range } },
      outcome: { ...outcome, picture: { ...picture, dots: { x: [], y: [] } } },
    };
  }
</script>

{#if !trial}
  {#if !app.data}
    <NoTable />
  {:else if withoutData}
    <NoRows subject="Fits to samples of the table" />
  {:else}
    <EmptyState
      icon={FlaskConical}
      title="The table is not ready"
      message={app.planError ?? (app.design.target ? 'Its rows are being divided.' : 'Pick the column to predict.')}
    >
      <Button onclick={() => (app.screen = 'data')}>Go to the data</Button>
    </EmptyState>
  {/if}
{:else if refusal || outcome === null}
  <Callout
    tone="warning"
    message={refusal ??
      `The table has too few learning rows for samples of ${counted(trial.rows, 'row')}. Choose a smaller sample size.`}
  />
{:else}
  <Stage
    name="labTrial"
    {view}
    {errand}
    {fraction}
    titleOf={({ trial, subject }) => `${modelName(trial)}: ${subject}`}
    reported={withoutRows}
  >
    {#snippet children(data)}<TrialCharts {data} />{/snippet}
  </Stage>
{/if}
