<!-- @component A ready-made experiment: what to see, and its charts. -->
<script lang="ts">
  import type { Experiment } from '$shared/lab/lab';
  import CardGrid from '../charts/CardGrid.svelte';
  import { EXPERIMENTS, figuresOf } from './experiments';
  import FigureCard from './FigureCard.svelte';
  import Slider from './Slider.svelte';

  interface Props {
    data: { experiment: Experiment; step: number };
    /** Without it, the step that is moved to is this component's own. */
    onstep?: (step: number) => void;
  }

  const { data, onstep }: Props = $props();
  const experiment = $derived(data.experiment);
  let step = $derived(data.step);
  const steps = $derived(experiment.name === 'residuals' ? [...experiment.result.stages.keys()].slice(1) : null);
  const figures = $derived(figuresOf(experiment, step));
</script>

<p>{EXPERIMENTS[experiment.name].lesson}</p>
{#if steps}
  <div class="step needs-script">
    <Slider label="Step" values={steps} value={step} onchange={onstep ?? ((chosen) => (step = chosen))} />
  </div>
{/if}
<div class={['cards', { stacked: experiment.name === 'dots' }]}>
  <CardGrid even={figures.length > 2}>
    {#each figures as figure, place (place)}<FigureCard {figure} height={figures.length > 2 ? 220 : 340} />{/each}
  </CardGrid>
</div>

<style>
  p {
    max-width: 50rem;
    line-height: 1.5;
  }

  .step {
    --slider-width: 20rem;

    width: fit-content;
  }

  .cards {
    --card-width: 20rem;
  }

  .stacked {
    --card-width: 100%;
  }
</style>
