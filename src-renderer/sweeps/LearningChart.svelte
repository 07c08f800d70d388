<script lang="ts">
  import { allOf } from '$shared/format';
  import { METRICS } from '$shared/metrics';
  import type { Study } from '$shared/results';
  import { schemeInWords } from '$shared/schemes';
  import type { NamedSweep } from '$shared/sweep/sweep';
  import ChartCard from '../charts/ChartCard.svelte';
  import { sweepRows } from './figures';
  import { learningChart } from './learning-chart';
  import Reading from './Reading.svelte';

  interface Props {
    sweeps: NamedSweep[];
    /** All of the project's, which settles their colours. */
    models: Pick<NamedSweep, 'name' | 'kind'>[];
    study: Study;
  }

  const { sweeps, models, study }: Props = $props();
  const names = $derived(allOf(sweeps.map(({ name }) => name)));
</script>

<ChartCard
  title={sweeps.length > 1 ? 'Learning curves' : `${names}: learning curve`}
  caption="By {schemeInWords(
    study,
  )}. Solid lines are validation, dashed lines training. A band is one standard deviation across splits."
  description="Training and validation {METRICS[sweeps[0].metric].noun} of {names} against the rows learned from."
  height={280}
  rows={() => sweepRows(sweeps, 'Share of the rows')}
  drawing={(theme) => learningChart(sweeps, models, study, theme)}
>
  {#snippet beside()}
    {#each sweeps as sweep (sweep.name)}
      <Reading {sweep} {study} name={sweeps.length > 1 ? sweep.name : undefined} />
    {/each}
  {/snippet}
</ChartCard>
