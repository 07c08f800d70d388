<script lang="ts">
  import type { SectionProps } from '../contents/sections';
  import Subpart from '../Subpart.svelte';
  import TreeCard from '../TreeCard.svelte';

  const { content, study }: SectionProps<'trees'> = $props();
</script>

{#each content as { name, tree, note }, place (place)}
  <Subpart title={name} owner={name} lead={note}><TreeCard {name} {tree} {study} /></Subpart>
{/each}
