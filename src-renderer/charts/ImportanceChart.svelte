<script lang="ts">
  import type { FitDetails, Study } from '$shared/results';
  import Segmented from '../components/Segmented.svelte';
  import ChartCard from './ChartCard.svelte';
  import { describeImportance, importanceChart } from './importance';
  import { measuresOf, PERMUTATION } from './importance-measures';

  interface Props {
    details: FitDetails;
    study: Study;
    /** Adds permutation importance to the details, where that can be done. It settles however that ends. */
    permute?: () => Promise<unknown>;
  }

  const { details, study, permute }: Props = $props();
  let chosen = $state('');
  let permuting = $state(false);

  const measures = $derived(measuresOf(details, study));
  const { label, scale, ranked, shown, caption } = $derived(
    measures.find(({ label }) => label === chosen) ?? measures[0],
  );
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
  <p class="muted" role="status" style:min-height="{48 + 15 * Math.max(5, shown.length)}px">
    Shuffling each predictor in each tree…
  </p>
{/snippet}

{#if measures.length > 0}
  <ChartCard
    title="Importance"
    caption={waiting ? 'Progress and Cancel are at the foot of the window.' : caption}
    description="Most important first: {shown.map((predictor) => describeImportance(predictor, scale)).join(', ')}."
    rows={() => [
      ['Predictor', scale.title, ...(label === PERMUTATION ? ['Standard error'] : [])],
      ...ranked.map(({ name, value, standardError }) => [
        name,
        value,
        ...(standardError === undefined ? [] : [standardError]),
      ]),
    ]}
    drawing={(theme) => importanceChart(shown, theme, scale)}
    height={48 + 15 * Math.max(5, shown.length)}
    instead={waiting ? wait : undefined}
  >
    {#snippet controls()}
      {#if labels.length > 1}
        <Segmented
          label="Measure of importance"
          value={waiting ? PERMUTATION : label}
          options={labels.map((label) => ({ value: label, label }))}
          onchange={choose}
        />
      {/if}
    {/snippet}
  </ChartCard>
{/if}

<style>
  p {
    display: grid;
    flex: 1;
    place-items: center;
  }
</style>
