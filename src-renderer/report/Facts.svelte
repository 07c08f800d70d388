<script lang="ts">
  import Card from '../components/Card.svelte';
  import CopyTableButton from '../components/CopyTableButton.svelte';
  import type { Fact } from './describe';

  const { title, facts }: { title: string; facts: Fact[] } = $props();
</script>

<Card {title}>
  {#snippet actions()}
    <div class="needs-script"><CopyTableButton rows={() => facts} label="Copy: {title}" /></div>
  {/snippet}
  <dl class="facts">
    {#each facts as [label, value] (label)}
      <dt>{label}</dt>
      <dd>{value}</dd>
    {/each}
  </dl>
</Card>

<style>
  dl dd {
    font-variant-numeric: normal;
    overflow-wrap: anywhere;
  }
</style>
