<!-- @component One measure of importance: bars, or where the predictors are pixels, a heat map as well. -->
<script lang="ts">
  import ChartBar from '@lucide/svelte/icons/chart-bar';
  import Grid from '@lucide/svelte/icons/grid-3x3';
  import type { Snippet } from 'svelte';
  import type { PixelGrid } from '$shared/pixel-grid';
  import Button from '../components/Button.svelte';
  import ChartCard from './ChartCard.svelte';
  import { describeImportance, importanceChart } from './importance';
  import { heatOf, type Measure } from './importance-measures';
  import { pixelChart } from './pixels';

  interface Props {
    title: string;
    measure: Measure;
    predictors: string[];
    grid: PixelGrid | null;
    choices?: Snippet;
    instead?: Snippet;
  }

  const { title, measure, predictors, grid, choices, instead }: Props = $props();
  const { scale, ranked, shown, caption, reach } = $derived(measure);
  let wantsBars = $state(false);

  const heat = $derived(grid && !wantsBars ? heatOf(measure, predictors, grid) : null);
  const hasErrors = $derived(ranked.some(({ standardError }) => standardError !== undefined));
  const repeats = $derived(ranked[0]?.repeats ?? []);
</script>

<ChartCard
  {title}
  caption="{caption} {heat
    ? 'Each predictor is drawn at its place in the picture; the brighter, the more important.'
    : reach}"
  description="{heat ? 'A heat map. ' : ''}Most important first: {shown
    .map((predictor) => describeImportance(predictor, scale))
    .join(', ')}."
  rows={() => [
    ['Predictor', scale.title, ...(hasErrors ? ['Standard error'] : []), ...repeats.map((_, k) => `Repeat ${k + 1}`)],
    ...ranked.map(({ name, value, standardError, repeats = [] }) => [
      name,
      value,
      ...(standardError === undefined ? [] : [standardError]),
      ...repeats,
    ]),
  ]}
  drawing={(theme) => (heat ? pixelChart(heat, theme) : importanceChart(shown, theme, scale))}
  height={48 + 15 * Math.max(5, shown.length)}
  {instead}
>
  {#snippet controls()}
    {@render choices?.()}
    {#if grid}
      <Button
        variant="ghost"
        icon={heat ? ChartBar : Grid}
        label="Show as {heat ? 'bars' : 'a heat map'}: {title}"
        onclick={() => (wantsBars = !wantsBars)}
      />
    {/if}
  {/snippet}
</ChartCard>
