<script lang="ts" module>
  import type { Scale } from '$shared/reasons';

  /** It outlives the tab. The class is by name, since another table has other places. */
  const chosen = $state({ many: false, className: null as string | null, scale: 'prediction' as Scale });
</script>

<script lang="ts">
  import { classesByInterest } from '$shared/diagnosis';
  import { capitalised, formatFixed } from '$shared/format';
  import { pixelGrid } from '$shared/pixel-grid';
  import { scaleName } from '$shared/reasons';
  import type { TabProps } from '../../compare/tabs';
  import Button from '../../components/Button.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import Select from '../../components/Select.svelte';
  import Awaited from '../../diagnosis/Awaited.svelte';
  import AddToReport from '../../report/AddToReport.svelte';
  import { app, main } from '../../store.svelte';
  import { Answer } from '../../tree/studio/answer.svelte';
  import { chosenRow } from '../row.svelte';
  import RowPicker from '../RowPicker.svelte';
  import RowCards from './RowCards.svelte';
  import SummaryCards from './SummaryCards.svelte';

  const PREDICTED = -1;

  const { selected, study }: TabProps = $props();
  let tree = $state(0);
  let column = $state<number | null>(null);
  /** The question that the user has asked to have answered thoroughly. */
  let thoroughFor = $state('');

  const classes = $derived(study.classes.slice(0, study.learnedClasses));
  const offersPredicted = $derived(!chosen.many && classes.length > 2);
  const output = $derived.by(() => {
    const named = chosen.className === null ? -1 : classes.indexOf(chosen.className);
    return named >= 0 ? named : offersPredicted ? PREDICTED : classesByInterest(study, selected.result)[0];
  });
  const grid = $derived(
    pixelGrid(
      study.predictors,
      app.data?.summary?.columns.map(({ name }) => name),
    ),
  );
  /** `version` changes with the model's fit. */
  const model = $derived({ id: selected.id, version: JSON.stringify(selected.result.learning.metrics) });
  const topic = $derived(JSON.stringify([model, output, chosen.many || chosenRow.row]));
  const view = $derived({ output, scale: chosen.scale, thorough: thoroughFor === topic });

  const one = new Answer(
    () => (chosen.many ? null : { model, row: chosenRow.row, view }),
    ({ model, row, view }) =>
      main.rowReasons(model.id, row, { ...view, output: view.output === PREDICTED ? null : view.output }),
  );
  const path = new Answer(
    () =>
      !chosen.many && one.value?.methods.includes('trees')
        ? { model, row: one.value.row, output: one.value.output, tree }
        : null,
    ({ model, row, output, tree }) => main.treePath(model.id, row, output, tree),
  );
  const many = new Answer(
    () => (chosen.many ? { model, view } : null),
    ({ model, view }) => main.reasonsSummary(model.id, view),
  );

  const answer = $derived(chosen.many ? many : one);
  // The last answer about this model stays in view while the next is worked out, so that nothing jumps.
  const reasons = $derived(!chosen.many && one.last?.question.model.id === model.id ? one.last.value : null);
  const summary = $derived(chosen.many && many.last?.question.model.id === model.id ? many.last.value : null);
  const shownPath = $derived.by(() => {
    const { question, value = null } = path.last ?? {};
    return question?.model.id === model.id && question.row === reasons?.row && question.output === reasons.output
      ? value
      : null;
  });
  const rowData = $derived(reasons && { reasons, path: shownPath, grid });
  const summaryData = $derived(summary && { summary, grid, column });
  const basis = $derived(reasons ?? summary);
  const fresh = $derived(answer.error === null && answer.value !== null);

  function chooseTree({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    tree = Math.min(Number(input.max), Math.max(1, Math.round(input.valueAsNumber) || 1)) - 1;
    input.valueAsNumber = tree + 1;
  }
</script>

<div class="choice-bar">
  <Segmented
    label="Rows explained"
    value={+chosen.many}
    options={['One row', 'Many rows'].map((label, value) => ({ value, label }))}
    onchange={(value) => (chosen.many = value === 1)}
  />
  {#if classes.length > 0}
    <Select
      label="Class"
      value={output}
      options={[
        ...(offersPredicted ? [{ value: PREDICTED, label: 'The predicted class' }] : []),
        ...classes.map((name, value) => ({ value, label: `Class ${name}` })),
      ]}
      onchange={(value) => (chosen.className = value === PREDICTED ? null : classes[value])}
    />
  {/if}
  {#if basis?.scoreScale}
    <Segmented
      label="Scale"
      bind:value={chosen.scale}
      options={(['prediction', 'score'] as const).map((value) => ({
        value,
        label: capitalised(scaleName({ ...basis, onScores: value === 'score' }, classes.length > 0)),
      }))}
    />
  {/if}
  {#if basis?.improvable}
    <Button disabled={!fresh} onclick={() => (thoroughFor = topic)}>
      {chosen.many ? 'Use more rows' : 'Use more draws'}
    </Button>
  {/if}
  <span class="end">
    <AddToReport
      view={chosen.many ? 'reasonsSummary' : 'rowReasons'}
      title="{selected.name}: reasons {chosen.many ? 'over many rows' : `for row ${formatFixed(chosenRow.row + 1, 0)}`}"
      modelIds={[selected.id]}
      data={fresh ? (rowData ?? summaryData) : null}
      holdsRows
    />
  </span>
</div>
{#if !chosen.many}<RowPicker modelId={selected.id} />{/if}

{#if answer.error || !basis}
  <Awaited {answer} />
{:else}
  <div class="cards" aria-busy={!fresh}>
    {#if rowData}
      <RowCards data={rowData} {study}>
        {#snippet treeChoice()}
          {#if shownPath && shownPath.trees > 1}
            <input
              class="input"
              type="number"
              aria-label="Tree"
              min="1"
              max={shownPath.trees}
              value={shownPath.tree + 1}
              onchange={chooseTree}
            />
          {/if}
        {/snippet}
      </RowCards>
      {#if path.error}<Awaited answer={path} />{/if}
    {:else if summaryData}
      <SummaryCards data={summaryData} {study} oncolumn={(picked) => (column = picked)} />
    {/if}
  </div>
{/if}

<style>
  .choice-bar :global(select) {
    max-width: 14rem;
  }

  .end {
    margin-left: auto;
  }

  .cards {
    display: flex;
    flex-direction: column;
    gap: var(--space-3);
  }

  .cards[aria-busy='true'] {
    opacity: 0.5;
    transition: opacity 0.1s 0.2s;
  }

  input {
    width: 5rem;
  }
</style>
