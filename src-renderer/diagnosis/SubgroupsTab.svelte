<script lang="ts">
  import { counted } from '$shared/format';
  import ChartCard from '../charts/ChartCard.svelte';
  import { rankedImportance } from '../charts/importance';
  import type { TabProps } from '../compare/tabs';
  import Callout from '../components/Callout.svelte';
  import Select from '../components/Select.svelte';
  import { app, main } from '../store.svelte';
  import { Answer } from '../tree/studio/answer.svelte';
  import Awaited from './Awaited.svelte';
  import { rowsNote } from './series';
  import { finding, groupName, measureOf, subgroupChart } from './subgroups';
  import SubgroupTable from './SubgroupTable.svelte';
  import Toolbar from './Toolbar.svelte';
  import { diagnosis, judgedOn } from './view.svelte';

  const { models, selected, study }: TabProps = $props();
  const { overlay } = diagnosis;
  const columns = $derived(app.data?.summary?.columns ?? []);
  const set = $derived(overlay.setIn(study));
  const judged = $derived(judgedOn(set, models));
  const leading = $derived(rankedImportance(models[0].result.details.importance ?? [], study.predictors).at(0));
  const name = $derived(
    columns.find(({ name }) => name === diagnosis.column)?.name ?? leading?.name ?? study.predictors[0],
  );
  const column = $derived(columns.find((candidate) => candidate.name === name));
  const answer = new Answer(
    () => (judged.length > 0 ? { judged, set, name } : null),
    ({ judged, set, name }) =>
      main.subgroups(
        judged.map(({ id }) => id),
        set,
        name,
      ),
  );
  const shown = $derived(
    answer.value && overlay.shown(judged.map((model, place) => ({ ...model, ...answer.value![place] }))),
  );
</script>

<Toolbar {overlay} models={judged} {study}>
  <Select
    label="Group by"
    value={name}
    options={columns.map(({ name }) => ({ value: name, label: `By ${name}` }))}
    onchange={(chosen) => (diagnosis.column = chosen)}
  />
</Toolbar>
{#if judged.length === 0}
  <Callout message="No current model has been cross-validated." />
{:else if shown && column}
  {const { groups } = $derived(shown[0])}
  {const sentence = $derived(finding(shown.find(({ id }) => id === selected.id) ?? shown[0], column, study))}
  <div>
    <p class="finding" role="status">{sentence}</p>
    <p class="muted">
      This allows for looking at {counted(groups.length, 'group')} at once, but not for trying many columns.
      {#if name === study.target && study.task === 'regression'}Any model does worst at the ends of its target.{/if}
    </p>
  </div>
  <ChartCard
    title="{measureOf(study)} by {name}"
    caption="Lines are 90% intervals; small groups have long ones. Click a point to see its rows, worst first. {rowsNote(
      set,
      study,
    )}"
    description={sentence}
    drawing={(theme) => subgroupChart(shown, column, study, theme)}
    rows={() => [
      ['Model', name, 'Rows', measureOf(study), 'Low', 'High'],
      ...shown.flatMap((model) =>
        model.errors.map(({ value, low, high }, place) => [
          model.name,
          groupName(groups[place], column),
          groups[place].rows,
          value,
          low,
          high,
        ]),
      ),
    ]}
    height={80 + groups.length * (14 + 9 * shown.length)}
    onchoose={(mark) => diagnosis.list(mark, set)}
  />
  <SubgroupTable models={shown} {column} {study} />
{:else}
  <Awaited {answer} />
{/if}

<style>
  .finding {
    font-size: var(--text-lg);
    font-weight: 600;
    overflow-wrap: anywhere;
  }
</style>
