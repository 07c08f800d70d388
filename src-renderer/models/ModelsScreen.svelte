<script lang="ts">
  import NoTable from '../components/NoTable.svelte';
  import Screen from '../components/Screen.svelte';
  import { app } from '../store.svelte';
  import ModelList from './ModelList.svelte';
  import ModelPage from './ModelPage.svelte';

  // The baseline has nothing to set, so it is a poor first page.
  const model = $derived(
    app.models.find(({ id }) => id === app.modelId) ??
      app.models.find(({ kind }) => kind !== 'baseline') ??
      app.models.at(0),
  );
</script>

{#if app.data && model}
  <ModelList selected={model.id} />
  {#key model.id}<ModelPage {model} />{/key}
{:else}
  <Screen title="Models"><NoTable /></Screen>
{/if}
