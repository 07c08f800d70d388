<script lang="ts">
  import { ROWS } from '$shared/sweep/sweep';
  import LearningChart from '../../sweeps/LearningChart.svelte';
  import SweepChart from '../../sweeps/SweepChart.svelte';
  import type { SectionProps } from '../contents/sections';

  const { content, study }: SectionProps<'complexity'> = $props();
  const { sweeps, models } = $derived(content);
  const curves = $derived(sweeps.filter(({ over }) => over === ROWS));
</script>

{#each sweeps.filter(({ over }) => over !== ROWS) as sweep (sweep)}<SweepChart {sweep} {study} />{/each}
{#if curves.length > 0}<LearningChart sweeps={curves} {models} {study} />{/if}
