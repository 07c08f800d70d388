<script lang="ts">
  import { counted, formatPercent } from '$shared/format';
  import ChartCard from './ChartCard.svelte';
  import { importanceChart, rankedImportance } from './importance';

  const SHOWN = 15;

  const { importance, predictors }: { importance: number[]; predictors: string[] } = $props();
  const used = $derived(rankedImportance(importance, predictors));
  const shown = $derived(used.slice(0, SHOWN));
  const caption = $derived(
    used.length > SHOWN
      ? `On the learning rows. These ${SHOWN} of ${counted(predictors.length, 'predictor')} hold ` +
          `${formatPercent(
            shown.reduce((sum, { share }) => sum + share, 0),
            0,
          )}.`
      : `On the learning rows. The model uses ${used.length} of ${counted(predictors.length, 'predictor')}.`,
  );
</script>

{#if used.length > 0}
  <ChartCard
    title="Importance"
    {caption}
    description="Most important first: {shown
      .map(({ name, share }) => `${name} (${formatPercent(share)})`)
      .join(', ')}."
    rows={() => [['Predictor', 'Share of importance'], ...used.map(({ name, share }) => [name, share])]}
    drawing={(theme) => importanceChart(shown, theme)}
    height={48 + 15 * Math.max(5, shown.length)}
  />
{/if}
