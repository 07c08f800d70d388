<!-- @component The models' permutation importances in one picture and, for pixels, as a heat map each. -->
<script lang="ts">
  import { counted } from '$shared/format';
  import type { Study } from '$shared/results';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { heatOf, SHOWN } from '../../charts/importance-measures';
  import PixelImage from '../../charts/PixelImage.svelte';
  import Card from '../../components/Card.svelte';
  import { acrossChart, byLargestRise } from './across-chart';
  import { byShuffling, scaleOf, type ImportanceData } from './measures';

  const { data, study }: { data: ImportanceData; study: Study } = $props();
  const { models, view, grid } = $derived(data);
  const { predictors } = $derived(study);
  const scale = $derived(scaleOf(view, study));
  const ranked = $derived(byLargestRise(models));
  const shown = $derived(ranked.slice(0, SHOWN));
  const [fewest, most] = $derived(
    [Math.min, Math.max].map((end) => end(...models.map(({ shuffled }) => shuffled.judgedRows))),
  );
  const rows = $derived(
    fewest === most
      ? `All on the same ${counted(most, 'row')}.`
      : `Slower models are on fewer rows: ${fewest} at least, ${counted(most, 'row')} at most.`,
  );
</script>

{#if grid}
  <Card title="Heat maps across models" subtitle="{scale.title}, each on its own scale.">
    <div class="maps">
      {#each models as { id, name, shuffled } (id)}
        <figure>
          <figcaption class="truncate" title={name}>{name}</figcaption>
          <PixelImage
            {...heatOf(byShuffling(shuffled, view, study), predictors, grid)}
            description="A heat map of the permutation importance of {name}."
            height={168}
          />
        </figure>
      {/each}
    </div>
  </Card>
{/if}
<ChartCard
  title="Across models"
  caption="Where the marks of a row lie together, the models lean on that predictor alike. Lines are ± one standard error. {rows}"
  description="{scale.title} for {models.map(({ name }) => name).join(', ')}. Most important first: {shown
    .map((place) => predictors[place])
    .join(', ')}."
  rows={() => [
    ['Predictor', ...models.flatMap(({ name }) => [name, `${name}: standard error`])],
    ...ranked.map((place) => [
      predictors[place],
      ...models.flatMap(({ shuffled }) => {
        const { value = 0, standardError = 0 } = shuffled.byPredictor[place] ?? {};
        return [value, standardError];
      }),
    ]),
  ]}
  drawing={(theme) => acrossChart(models, shown, predictors, scale, theme)}
  height={80 + Math.max(4, shown.length) * Math.min(60, 8 + 6 * models.length)}
/>

<style>
  .maps {
    display: grid;
    grid-template-columns: repeat(auto-fill, 15.25rem);
    gap: var(--space-4);
  }

  figure {
    display: flex;
    flex-direction: column;
    gap: var(--space-1);
  }
</style>
