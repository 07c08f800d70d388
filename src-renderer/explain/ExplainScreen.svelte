<script lang="ts" module>
  /** Outlives the screen, so that a visit to another does not lose the place. */
  let wantedTab = $state('');
</script>

<script lang="ts">
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import Play from '@lucide/svelte/icons/play';
  import { results } from '../compare/results.svelte';
  import StaleResults from '../compare/StaleResults.svelte';
  import Button from '../components/Button.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import NoTable from '../components/NoTable.svelte';
  import Screen from '../components/Screen.svelte';
  import Segmented from '../components/Segmented.svelte';
  import Select from '../components/Select.svelte';
  import GraveFindings from '../health/GraveFindings.svelte';
  import AddedViews from '../report/AddedViews.svelte';
  import { app } from '../store.svelte';
  import { TABS } from './tabs';

  const { study, current, selected, stale, running } = $derived(results);
  const tab = $derived(TABS.find(({ label }) => label === wantedTab) ?? TABS.at(0));
</script>

<Screen title="Explain" subtitle={study ? `What goes with the predictions of ${study.target}` : undefined}>
  {#snippet actions()}
    {#if selected && tab}
      {#if !tab.ofAllModels}
        <div class="model">
          <Select
            label="Model"
            value={selected.id}
            options={current.map(({ id, name }) => ({ value: id, label: name }))}
            onchange={(id) => (app.modelId = id)}
          />
        </div>
      {/if}
      <Segmented
        label="View"
        value={tab.label}
        options={TABS.map(({ label }) => ({ value: label, label }))}
        onchange={(label) => (wantedTab = label)}
      />
    {/if}
    <AddedViews />
  {/snippet}

  {#if study && selected && tab}
    <GraveFindings />
    <StaleResults leftOutOf="these views" />
    <tab.view models={current} {selected} {study} />
  {:else if !app.data}
    <NoTable />
  {:else if !app.design.target || app.planError}
    <EmptyState
      icon={Lightbulb}
      title={app.planError ? 'The models cannot run yet' : 'Nothing to explain yet'}
      message={app.planError ?? 'Pick the column to predict, then run the models.'}
    >
      <Button variant="primary" onclick={() => (app.screen = 'data')}>Go to the data</Button>
    </EmptyState>
  {:else if running}
    <EmptyState icon={Lightbulb} title="Running the models" message="Each can be explained as soon as it finishes." />
  {:else}
    <EmptyState
      icon={Lightbulb}
      title={stale.length > 0 ? 'The results are out of date' : 'No model to explain yet'}
      message={stale.length > 0
        ? 'The data or settings have changed since the models were run.'
        : `Run the models to see what their predictions of ${app.design.target} rest on.`}
    >
      <Button variant="primary" icon={Play} disabled={!results.canRun} onclick={results.run}>Run the models</Button>
    </EmptyState>
  {/if}
</Screen>

<style>
  .model {
    display: grid;
    min-width: 7rem;
    max-width: 13rem;
  }
</style>
