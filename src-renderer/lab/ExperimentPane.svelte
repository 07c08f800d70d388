<script lang="ts">
  import type { Experiment, ExperimentName } from '$shared/lab/lab';
  import { main } from '../store.svelte';
  import { choices } from './choices.svelte';
  import { Errand } from './errand.svelte';
  import ExperimentCharts from './ExperimentCharts.svelte';
  import { EXPERIMENTS } from './experiments';
  import Stage from './Stage.svelte';

  const { name }: { name: ExperimentName } = $props();
  let experiment = $state.raw<Experiment | null>(null);
  let step = $state(1);

  const errand = new Errand(
    () => `${name} ${choices.seed}`,
    async (wanted) => {
      experiment = null;
      const answer = await main.labExperiment(name, choices.seed);
      if (wanted()) experiment = answer;
    },
  );
  const view = $derived(experiment && { experiment, step });
</script>

<Stage
  name="labExperiment"
  {view}
  {errand}
  fraction={view ? 1 : 0}
  titleOf={({ experiment }) => EXPERIMENTS[experiment.name].title}
>
  {#snippet children(data)}<ExperimentCharts {data} onstep={(chosen) => (step = chosen)} />{/snippet}
</Stage>
