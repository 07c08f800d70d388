<script lang="ts">
  import { pixelGrid, type PixelGrid } from '$shared/pixel-grid';
  import type { FitDetails, Study } from '$shared/results';
  import { measuresOf, PERMUTATION } from '../../charts/importance-measures';
  import MeasureCard from '../../charts/MeasureCard.svelte';
  import Segmented from '../../components/Segmented.svelte';

  interface Props {
    details: FitDetails;
    study: Study;
    title?: string;
    grid?: PixelGrid | null;
    /** Adds permutation importance to the details, where that can be done. It settles however that ends. */
    permute?: () => Promise<unknown>;
  }

  const { details, study, title = 'Importance', grid = pixelGrid(study.predictors), permute }: Props = $props();
  let chosen = $state('');
  let permuting = $state(false);

  const measures = $derived(measuresOf(details, study));
  const measure = $derived(measures.find(({ label }) => label === chosen) ?? measures[0]);
  const labels = $derived([
    ...measures.map(({ label }) => label),
    ...(permute && !details.permutation ? [PERMUTATION] : []),
  ]);
  const waiting = $derived(permuting && chosen === PERMUTATION && !details.permutation);

  async function choose(wanted: string): Promise<void> {
    chosen = wanted;
    if (wanted !== PERMUTATION || details.permutation || permuting) return;
    permuting = true;
    await permute?.();
    permuting = false;
  }
</script>

{#snippet wait()}
  <p class="muted" role="status" style:min-height="{48 + 15 * Math.max(5, measure.shown.length)}px">
    Shuffling each predictor in each tree…
  </p>
{/snippet}

{#if measures.length > 0}
  <MeasureCard
    {title}
    measure={waiting
      ? { ...measure, caption: 'Progress and Cancel are at the foot of the window.', reach: '' }
      : measure}
    predictors={study.predictors}
    grid={waiting ? null : grid}
    instead={waiting ? wait : undefined}
  >
    {#snippet choices()}
      {#if labels.length > 1}
        <Segmented
          label="Measure of importance"
          value={waiting ? PERMUTATION : measure.label}
          options={labels.map((label) => ({ value: label, label }))}
          onchange={choose}
        />
      {/if}
    {/snippet}
  </MeasureCard>
{/if}

<style>
  p {
    display: grid;
    flex: 1;
    place-items: center;
  }
</style>
