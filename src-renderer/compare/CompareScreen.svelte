<script lang="ts" module>
  import { app, attempt, main } from '../store.svelte';

  /** Outlives the screen, so that a visit to another does not lose the place. Another project starts afresh. */
  let wanted = $state.raw<{ project?: string; tab: string }>({ tab: 'Overview' });
  export const shownTab = (): string => (wanted.project === app.project?.id ? wanted.tab : 'Overview');
</script>

<script lang="ts">
  import ChartScatter from '@lucide/svelte/icons/chart-scatter';
  import FileDown from '@lucide/svelte/icons/file-down';
  import Play from '@lucide/svelte/icons/play';
  import { counted } from '$shared/format';
  import { shapeNote } from '$shared/studio';
  import CardGrid from '../charts/CardGrid.svelte';
  import CopyCommand from '../command/CopyCommand.svelte';
  import Button from '../components/Button.svelte';
  import Callout from '../components/Callout.svelte';
  import Card from '../components/Card.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import NoTable from '../components/NoTable.svelte';
  import Screen from '../components/Screen.svelte';
  import Segmented from '../components/Segmented.svelte';
  import RowsDialog from '../diagnosis/RowsDialog.svelte';
  import { diagnosis } from '../diagnosis/view.svelte';
  import GraveFindings from '../health/GraveFindings.svelte';
  import LiveCurves from '../learners/common/LiveCurves.svelte';
  import { saveReport } from '../report/save';
  import SearchCard from '../search/SearchCard.svelte';
  import ComparisonChart from './ComparisonChart.svelte';
  import ComparisonTable from './ComparisonTable.svelte';
  import Notices from './Notices.svelte';
  import Predictions from './Predictions.svelte';
  import { results } from './results.svelte';
  import SpreadChart from './SpreadChart.svelte';
  import StaleResults from './StaleResults.svelte';
  import { TABS } from './tabs';
  import Verdict from './Verdict.svelte';

  const { study, running, current, selected, canRun, run } = $derived(results);
  const refusal = $derived(app.planError);
  const started = $derived(results.exist || running || app.models.some(({ error }) => error !== null));
  const wantedTab = $derived(shownTab());
  const tab = $derived(selected && TABS.find(({ label }) => label === wantedTab));
  const views = $derived([
    { value: 'Overview', label: 'Overview' },
    ...TABS.map(({ label, forNumbers = label }) => ({
      value: label,
      label: study?.task === 'regression' ? forNumbers : label,
    })),
  ]);
  const listedModel = $derived(current.find(({ id }) => id === diagnosis.listed?.modelId));
</script>

<Screen
  title="Compare"
  view={wantedTab}
  subtitle={study ? `Predicting ${study.target} from ${counted(study.predictors.length, 'predictor')}` : undefined}
>
  {#snippet actions()}
    {#if selected}
      <Segmented
        label="View"
        options={views}
        value={wantedTab}
        onchange={(tab) => (wanted = { project: app.project?.id, tab })}
      />
    {/if}
    <CopyCommand modelId={null} disabled={current.length === 0} />
    <Button icon={FileDown} disabled={current.length === 0} onclick={saveReport}>Save report</Button>
  {/snippet}

  {#if study && started}
    {#if refusal}<Callout tone="danger" message={refusal} />{/if}
    <GraveFindings />
    <StaleResults leftOutOf="the verdict, the charts and the report" />
    {#if tab && selected}
      <tab.view models={current} {selected} {study} />
    {:else}
      {#if selected}<Verdict models={current} {study} pending={running} />{/if}
      {#if app.search}
        {const { jobId } = $derived(app.search)}
        {#snippet stop()}<Button onclick={() => attempt(main.endJob(jobId!))}>Stop and keep these</Button>{/snippet}
        <SearchCard search={app.search} models={current} {study} stop={jobId ? stop : undefined} />
      {/if}
      <ComparisonTable
        entries={app.models}
        {study}
        selected={selected?.id}
        onselect={(id) => (app.modelId = id)}
        onpositive={(name) => attempt(() => main.setPositive(name))}
      />
      <LiveCurves models={app.models} />
      {#if selected}
        {#if selected.shape}<Callout message={shapeNote(selected.shape)} />{/if}
        <div class="charts">
          <CardGrid>
            <ComparisonChart models={current} {study} />
            <Predictions
              result={selected.result}
              name={selected.name}
              {study}
              onchoose={(picked) => (diagnosis.listed = { ...picked, modelId: selected.id })}
            />
            <SpreadChart models={current} {study} />
          </CardGrid>
        </div>
        {#if study.notices.length > 0}
          <Card title="Notes on these rows"><Notices notices={study.notices} /></Card>
        {/if}
      {/if}
    {/if}
  {:else if !app.data}
    <NoTable />
  {:else if !app.design.target || refusal}
    <EmptyState
      icon={ChartScatter}
      title={refusal ? 'The models cannot run yet' : 'Nothing to compare yet'}
      message={refusal ?? 'Pick the column to predict, then run the models.'}
    >
      <Button variant="primary" onclick={() => (app.screen = 'data')}>Go to the data</Button>
    </EmptyState>
  {:else if running}
    <EmptyState icon={ChartScatter} title="Dividing the rows" message="Results will appear here as models finish." />
  {:else}
    <EmptyState
      icon={ChartScatter}
      title="No results yet"
      message="Run the models to see how well each predicts {app.design.target}. All are judged on the same rows."
    >
      <Button variant="primary" icon={Play} disabled={!canRun} onclick={run}>Run the models</Button>
    </EmptyState>
  {/if}
</Screen>
{#if study && diagnosis.listed && listedModel}<RowsDialog
    listed={diagnosis.listed}
    name={listedModel.name}
    {study}
  />{/if}

<style>
  .charts {
    display: grid;
    flex: 1 0 auto;
  }

  /* Filling so tall a window would only stretch the charts. */
  @media (min-height: 1300px) {
    .charts {
      flex-grow: 0;
      min-height: 36rem;
    }
  }
</style>
