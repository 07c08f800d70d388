<script lang="ts">
  import type { Snippet } from 'svelte';
  import { METRICS } from '$shared/metrics';
  import type { Study } from '$shared/results';
  import { schemeInWords } from '$shared/schemes';
  import { axisTitle, type NamedSweep } from '$shared/sweep/sweep';
  import ChartCard from '../charts/ChartCard.svelte';
  import { sweepChart } from './setting-chart';
  import { sweepRows } from './figures';
  import Reading from './Reading.svelte';

  const { sweep, study, children }: { sweep: NamedSweep; study: Study; children?: Snippet } = $props();
  const setting = $derived(axisTitle(sweep));
</script>

<ChartCard
  title="{sweep.name}: {setting}"
  caption="By {schemeInWords(study)} on the learning rows. The spread is one standard deviation across splits."
  description="Training and validation {METRICS[sweep.metric].noun} of {sweep.name} against {setting}."
  height={280}
  rows={() => sweepRows([sweep], setting)}
  drawing={(theme) => sweepChart(sweep, study, theme)}
>
  {#snippet beside()}
    <Reading {sweep} {study} />
    {@render children?.()}
  {/snippet}
</ChartCard>
