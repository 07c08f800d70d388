<script lang="ts">
  import type { Study } from '$shared/results';
  import { ROWS, type NamedSweep } from '$shared/sweep/sweep';
  import LearningChart from './LearningChart.svelte';
  import SweepChart from './SweepChart.svelte';

  const { sweeps, study }: { sweeps: NamedSweep[]; study: Study } = $props();
  const curves = $derived(sweeps.filter(({ over }) => over === ROWS));
</script>

{#each sweeps.filter(({ over }) => over !== ROWS) as sweep (sweep)}<SweepChart {sweep} {study} />{/each}
{#if curves.length > 0}<LearningChart sweeps={curves} {study} />{/if}
