<script lang="ts">
  import { app } from '../store.svelte';
  import { chosenMember } from './members/choice.svelte';
  import MemberTree from './members/MemberTree.svelte';
  import SingleTree from './SingleTree.svelte';

  const ensemble = $derived(app.models.find(({ id }) => id === chosenMember.modelId));
</script>

{#if ensemble?.result?.members}
  {#key ensemble.id}<MemberTree model={ensemble} members={ensemble.result.members} />{/key}
{:else}
  <SingleTree />
{/if}
