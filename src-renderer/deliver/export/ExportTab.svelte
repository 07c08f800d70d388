<script lang="ts">
  import FileCode from '@lucide/svelte/icons/file-code';
  import NoResults from '../../compare/NoResults.svelte';
  import { delivery } from '../delivery.svelte';
  import Export from './Export.svelte';

  const { model } = $derived(delivery);
  const result = $derived(model?.result);
</script>

{#if model}
  <!-- A model that is run again keeps its id. -->
  {#key result}<Export id={model.id} name={model.name} />{/key}
{:else}
  <NoResults icon={FileCode} verb="export" done="exported" purpose="score with one in a database or another program" />
{/if}
