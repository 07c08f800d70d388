<script lang="ts" module>
  /** Outlives the screen, so that a visit to another does not lose the place. */
  let wantedTab = $state('');
  export const shownTab = (): string => wantedTab;
</script>

<script lang="ts">
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import NoResults from '../compare/NoResults.svelte';
  import { results } from '../compare/results.svelte';
  import StaleResults from '../compare/StaleResults.svelte';
  import Screen from '../components/Screen.svelte';
  import Segmented from '../components/Segmented.svelte';
  import Select from '../components/Select.svelte';
  import GraveFindings from '../health/GraveFindings.svelte';
  import AddedViews from '../report/AddedViews.svelte';
  import { app } from '../store.svelte';
  import { TABS } from './tabs';

  const { study, current, selected } = $derived(results);
  const tab = $derived(TABS.find(({ label }) => label === wantedTab) ?? TABS.at(0));
</script>

<Screen
  title="Explain"
  view={tab?.label}
  subtitle={study ? `What goes with the predictions of ${study.target}` : undefined}
>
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
  {:else}
    <NoResults
      icon={Lightbulb}
      verb="explain"
      done="explained"
      purpose="see what their predictions of {app.design.target} rest on"
    />
  {/if}
</Screen>

<style>
  .model {
    display: grid;
    min-width: 7rem;
    max-width: 13rem;
  }
</style>
