<script lang="ts">
  import ComparisonChart from '../../compare/ComparisonChart.svelte';
  import ComparisonTable from '../../compare/ComparisonTable.svelte';
  import SpreadChart from '../../compare/SpreadChart.svelte';
  import Card from '../../components/Card.svelte';
  import type { SectionProps } from '../contents/sections';

  const { content, study, preview }: SectionProps<'comparison'> = $props();
  const { models, search } = $derived(content);
  const entries = $derived(
    models.map((model, place) => ({ ...model, id: String(place), progress: null, stale: false, error: null })),
  );
</script>

<ComparisonTable {entries} {study} usual={preview} />
<ComparisonChart {models} {study} />
<SpreadChart {models} {study} />
{#if search.length > 0}<Card title="Search for the best model"><p>{search.join(' ')}</p></Card>{/if}
