<script lang="ts" module>
  /** Outlives the screen, so that a visit to another does not lose the place. */
  let wantedTab = $state('Overview');
</script>

<script lang="ts">
  import ChartScatter from '@lucide/svelte/icons/chart-scatter';
  import FileDown from '@lucide/svelte/icons/file-down';
  import Play from '@lucide/svelte/icons/play';
  import { counted } from '$shared/format';
  import { shapeNote } from '$shared/studio';
  import { listed } from '$shared/verdict';
  import CardGrid from '../charts/CardGrid.svelte';
  import LiveCurves from '../charts/LiveCurves.svelte';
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
  import { saveReport } from '../report/save';
  import SearchCard from '../search/SearchCard.svelte';
  import { app, attempt, main } from '../store.svelte';
  import ComparisonChart from './ComparisonChart.svelte';
  import ComparisonTable from './ComparisonTable.svelte';
  import Notices from './Notices.svelte';
  import Predictions from './Predictions.svelte';
  import SpreadChart from './SpreadChart.svelte';
  import { isCurrent } from './standing';
  import { TABS } from './tabs';
  import Verdict from './Verdict.svelte';

  const planned = $derived(app.plan && 'study' in app.plan ? app.plan.study : null);
  const refusal = $derived(app.plan && 'error' in app.plan ? app.plan.error : null);
  const hasResults = $derived(app.models.some(({ result }) => result));
  const study = $derived(hasResults ? app.study : planned);
  const running = $derived(app.models.some(({ progress }) => progress !== null) || Boolean(app.search?.jobId));
  const started = $derived(hasResults || running || app.models.some(({ error }) => error !== null));
  const current = $derived(study ? listed(app.models.filter(isCurrent), study) : []);
  const stale = $derived(app.models.filter(({ result, stale, progress }) => result && stale && progress === null));
  const selected = $derived(current.find(({ id }) => id === app.modelId) ?? current.at(0));
  const tab = $derived(selected && TABS.find(({ label }) => label === wantedTab));
  const listedModel = $derived(current.find(({ id }) => id === diagnosis.listed?.modelId));
  const canRun = $derived(planned !== null && !running && current.length < app.models.length);

  const staleMessage = $derived(
    current.length === 0
      ? 'These results are out of date: the data or settings have changed since they were made.'
      : `${stale.length === 1 ? `${stale[0].name} is` : `${stale.length} models are`} out of date, ` +
          'and left out of the verdict, the charts and the report.',
  );
  const run = (): Promise<void> => attempt(() => main.run());
</script>

<Screen
  title="Compare"
  subtitle={study ? `Predicting ${study.target} from ${counted(study.predictors.length, 'predictor')}` : undefined}
>
  {#snippet actions()}
    {#if selected}
      <Segmented
        label="View"
        options={['Overview', ...TABS.map(({ label }) => label)].map((label) => ({ value: label, label }))}
        bind:value={wantedTab}
      />
    {/if}
    <Button icon={FileDown} disabled={current.length === 0} onclick={saveReport}>Save report</Button>
  {/snippet}

  {#if study && started}
    {#if refusal}<Callout tone="danger" message={refusal} />{/if}
    <GraveFindings />
    {#if stale.length > 0}
      <Callout tone="warning" message={staleMessage}>
        <Button icon={Play} disabled={!canRun} onclick={run}>Run again</Button>
      </Callout>
    {/if}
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
</style>
