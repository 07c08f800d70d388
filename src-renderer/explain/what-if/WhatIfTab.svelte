<script lang="ts">
  import { onDestroy } from 'svelte';
  import { formatNumber } from '$shared/format';
  import { DEFAULT_INTERVAL_LEVEL, INTERVAL_LEVELS } from '$shared/intervals';
  import type { Change, OpenRow, WhatIf } from '$shared/what-if';
  import type { TabProps } from '../../compare/tabs';
  import Card from '../../components/Card.svelte';
  import Select from '../../components/Select.svelte';
  import { levelName } from '../../decisions/interval-chart';
  import Awaited from '../../diagnosis/Awaited.svelte';
  import AddToReport from '../../report/AddToReport.svelte';
  import { app, main } from '../../store.svelte';
  import { Answer } from '../../tree/studio/answer.svelte';
  import { chosenRow } from '../row.svelte';
  import RowPicker from '../RowPicker.svelte';
  import { rowChanges } from './changes.svelte';
  import { cellText, entriesOf, flagOf } from './entries';
  import { firstClass, modelOutcome, type Outcome } from './outcome';
  import Predictions from './Predictions.svelte';
  import RowImages from './RowImages.svelte';
  import Values from './Values.svelte';

  interface Question {
    ids: string[];
    /** Changes whenever the same ids would get another answer. */
    version: string;
    row: number;
    changes: Change[];
  }

  const { models, selected, study }: TabProps = $props();
  let wantedClass = $state<number | null>(null);
  let wantedLevel = $state(DEFAULT_INTERVAL_LEVEL);

  const version = $derived(
    JSON.stringify(
      models.map(({ result: { settings, decision } }) => [settings, decision?.threshold, decision?.costs]),
    ),
  );
  const answer: Answer<Question, WhatIf & { open: OpenRow }> = new Answer(
    () => ({ ids: models.map(({ id }) => id), version, row: chosenRow.row, changes: rowChanges.all }),
    async ({ ids, row, changes }) => {
      const [opened, moved] = await Promise.all([
        open?.row === row ? open : main.openRow(ids[0], row),
        main.whatIf(ids, row, changes),
      ]);
      return { ...moved, open: opened };
    },
  );
  // If main has gone, there is nothing left to free.
  onDestroy(() => void main.endWhatIf().catch(() => {}));

  const open: OpenRow | undefined = $derived(answer.last?.value.open);
  const summaries = $derived(app.data?.summary?.columns ?? []);
  const importance = $derived(
    [selected, ...models].map(({ result }) => result.details.importance).find((shares) => shares?.some(Boolean)),
  );
  const entries = $derived(open ? entriesOf(open, summaries, study.predictors, importance) : []);
  const named = $derived(new Map(entries.map((entry) => [entry.name, entry])));
  /** Null rather than a new empty list, so that an answer does not draw the values and images again. */
  const followed = $derived(answer.last?.value.followed.length ? answer.last.value.followed : null);
  const values = $derived(
    new Map([...(followed ?? []), ...rowChanges.all].map(({ column, value }) => [column, value])),
  );

  const classes = $derived(study.classes.slice(0, study.learnedClasses));
  const levels = $derived(
    INTERVAL_LEVELS.filter((level) =>
      models.some(({ result }) => result.intervals?.some(({ rule }) => rule.level === level)),
    ),
  );

  const outcome = $derived.by((): Outcome | null => {
    if (!answer.last || !open) return null;
    const { question, value } = answer.last;
    const { min = 0, max = 1 } =
      (classes.length === 0 && summaries.find(({ name }) => name === study.target)?.numbers) || {};
    const view = {
      shown: wantedClass ?? firstClass(study, open.actual),
      level: levels.includes(wantedLevel) ? wantedLevel : (levels.at(-1) ?? wantedLevel),
    };
    return {
      ...view,
      row: open.row,
      actual: open.actual,
      part: open.part,
      target: study.target,
      classes,
      span: [min, max],
      hasCosts: Boolean(study.costs),
      flag: flagOf(value.departures, open),
      changes: [...question.changes, ...value.followed].flatMap(({ column, value }) => {
        const entry = named.get(column);
        if (!entry || entry.own === value) return [];
        return [{ column, from: cellText(entry.summary, entry.own), to: cellText(entry.summary, value) }];
      }),
      models: models.flatMap((model) => {
        const place = question.ids.indexOf(model.id);
        return place < 0 ? [] : [modelOutcome(model, value.predictions[place], view)];
      }),
    };
  });
</script>

<RowPicker modelId={selected.id} />
{#if answer.error || !outcome}<Awaited {answer} />{/if}
{#if open && outcome && answer.last}
  <div class="panes">
    <div class="pane">
      <Values {entries} {values} departures={answer.last.value.departures} ranked={Boolean(importance)} />
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach whatever scrolls) -->
    <div class="pane" tabindex="0" aria-busy={!answer.value}>
      <Card title="Predictions">
        {#snippet actions()}
          <div class="choice">
            {#if classes.length > 0}
              <Select
                label="Class"
                value={outcome.shown}
                options={classes.map((name, code) => ({ value: code, label: `Probability of ${name}` }))}
                onchange={(code) => (wantedClass = code)}
              />
            {:else if levels.length > 0}
              <Select
                label="Interval"
                value={outcome.level}
                options={levels.map((level) => ({ value: level, label: `${levelName(level)} interval` }))}
                onchange={(level) => (wantedLevel = level)}
              />
            {/if}
          </div>
          <AddToReport
            view="whatIf"
            title="What if: row {formatNumber(open.row + 1)}"
            modelIds={outcome.models.map(({ id }) => id)}
            data={outcome}
            holdsRows
          />
        {/snippet}
        <RowImages {open} {values} />
        <Predictions {outcome} />
      </Card>
    </div>
  </div>
{/if}

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 5fr) minmax(0, 6fr);
    grid-template-rows: minmax(0, 1fr);
    gap: var(--space-4);
    min-height: 20rem;
  }

  .pane {
    overflow: hidden auto;
    border-radius: var(--radius-lg);
  }

  .choice {
    display: grid;
    max-width: 13rem;
  }
</style>
