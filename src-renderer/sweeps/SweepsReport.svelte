<script lang="ts">
  import type { ReportData } from '$shared/report';
  import { ROWS } from '$shared/sweep/sweep';
  import LearningChart from './LearningChart.svelte';
  import SweepChart from './SweepChart.svelte';

  const { data }: { data: ReportData } = $props();
  const { sweeps = [], models, study } = $derived(data);
  const curves = $derived(sweeps.filter(({ over }) => over === ROWS));
</script>

{#each sweeps.filter(({ over }) => over !== ROWS) as sweep (sweep)}<SweepChart {sweep} {study} />{/each}
{#if curves.length > 0}<LearningChart sweeps={curves} {models} {study} />{/if}
