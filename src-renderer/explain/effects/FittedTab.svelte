<script lang="ts">
  import type { TabProps } from '../../compare/tabs';
  import Segmented from '../../components/Segmented.svelte';
  import ClassChoice from '../../diagnosis/ClassChoice.svelte';
  import ModelChoice from '../../diagnosis/ModelChoice.svelte';
  import { overlaid } from '../../diagnosis/series';
  import AddToReport from '../../report/AddToReport.svelte';
  import { app, main } from '../../store.svelte';
  import { Answer } from '../../tree/studio/answer.svelte';
  import Bar from './Bar.svelte';
  import { choices, ranking, versionOf } from './choices.svelte';
  import ColumnChoice from './ColumnChoice.svelte';
  import type { FittedView } from './fitted';
  import FittedCards from './FittedCards.svelte';
  import Latest from './Latest.svelte';
  import { outcomeOf } from './steps';

  const { models, selected, study }: TabProps = $props();
  const order = ranking(() => ({ selected, study }));
  const { overlay } = choices;
  const { columns: ranked } = $derived(order);
  const { offered, positive } = $derived(choices.classesOf({ study, selected }));
  const shapes = $derived<{ value: typeof choices.shape; label: string; disabled?: boolean }[]>([
    { value: 'curve', label: 'Curve' },
    { value: 'surface', label: 'Surface', disabled: study.predictors.length < 2 },
    ...(study.classes.length > 0
      ? [{ value: 'boundaries', label: 'Boundaries', disabled: study.predictors.length < 2 } as const]
      : []),
  ]);
  const shape = $derived(shapes.find(({ value, disabled }) => value === choices.shape && !disabled)?.value ?? 'curve');
  /** Curves and surfaces need numbers to run along, so categories are shown only when asked for. */
  const numbersFirst = $derived.by(() => {
    const categories = new Set(study.predictors.filter((_, place) => study.levels[place] > 0));
    return [...ranked].sort((a, b) => +categories.has(a) - +categories.has(b));
  });
  const columns = $derived(shape === 'curve' ? [choices.columnAmong(numbersFirst)] : choices.pairAmong(numbersFirst));
  const all = $derived(models.map((model) => ({ ...overlaid(model, app.models), version: versionOf(model) })));
  const shown = $derived(overlay.shown(all));
  const ids = $derived(shown.map(({ id }) => id));

  const answer = new Answer(
    () =>
      ranked.length === 0
        ? null
        : {
            models: shown,
            columns,
            classes: study.classes,
            outcome: outcomeOf(study, positive),
            positive: shape === 'boundaries' ? null : positive,
          },
    async ({ columns, positive }) => {
      const places = new Map(ranked.map((name, place) => [name, place]));
      const fitted = await main.fitted(ids, columns, positive);
      fitted.held.sort((a, b) => places.get(a.column)! - places.get(b.column)!);
      return fitted;
    },
  );
  const view = $derived.by((): FittedView | null => {
    if (!answer.last) return null;
    const { question, value: fitted } = answer.last;
    return { ...question, fitted, opened: question.models.findIndex(({ id }) => id === selected.id) };
  });

  function chooseColumns(names: string[]): void {
    if (names.length === 1) choices.column = names[0];
    else choices.pair = names;
  }
</script>

<Bar label="Columns">
  <Segmented label="Shape" value={shape} options={shapes} onchange={(chosen) => (choices.shape = chosen)} />
  <ColumnChoice {columns} {ranked} onchange={chooseColumns} />
  {#if shape !== 'boundaries'}
    <ClassChoice
      value={positive}
      {offered}
      classes={study.classes}
      onchange={(code) => (choices.className = study.classes[code])}
    />
  {/if}
</Bar>
<Bar label="Models">
  <ModelChoice {overlay} models={all} />
  <span class="last">
    <AddToReport
      view="fitted"
      title="{shape === 'boundaries' ? 'Decision boundaries' : 'Fitted functions'} over {columns.join(' and ')}"
      modelIds={ids}
      data={answer.value && view}
      holdsRows
    />
  </span>
</Bar>
<Latest {answer} {view}>
  {#snippet children(data)}<FittedCards {data} />{/snippet}
</Latest>

<style>
  .last {
    margin-left: auto;
  }
</style>
