<script lang="ts">
  import CardGrid from '../../charts/CardGrid.svelte';
  import ImportanceChart from '../../learners/common/ImportanceChart.svelte';
  import type { SectionProps } from '../contents/sections';

  const { content, study }: SectionProps<'importance'> = $props();
</script>

<CardGrid>
  {#each content as { name, details }, place (place)}<ImportanceChart
      title="{name}: importance"
      {details}
      {study}
    />{/each}
</CardGrid>
