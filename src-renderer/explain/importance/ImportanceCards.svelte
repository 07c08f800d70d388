<!-- @component Draws the Importance view, in the window and in a report. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Study } from '$shared/results';
  import CardGrid from '../../charts/CardGrid.svelte';
  import { measuresOf } from '../../charts/importance-measures';
  import MeasureCard from '../../charts/MeasureCard.svelte';
  import Card from '../../components/Card.svelte';
  import ImportanceChart from '../../learners/common/ImportanceChart.svelte';
  import AcrossModels from './AcrossModels.svelte';
  import { byShuffling, type ImportanceData } from './measures';

  interface Props {
    data: ImportanceData;
    study: Study;
    /** Stands in for the selected model's figures until they come. */
    awaited?: Snippet;
    permute?: () => Promise<unknown>;
  }

  const { data, study, awaited, permute }: Props = $props();
  const { name, shuffled, view, grid, own, models } = $derived(data);
  const measure = $derived(shuffled && byShuffling(shuffled, view, study));
  const details = $derived({ facts: [], ...own });
  const hasOwn = $derived(measuresOf(details, study).length > 0);
  const title = 'Permutation importance';
</script>

<p class="muted">
  A predictor is important to a model if its predictions of unseen rows get worse when that column is shuffled. Columns
  that carry the same information can stand in for each other, and each then looks less important. This shows what the
  model leans on, not what causes {study.target}.
</p>
<CardGrid>
  {#if shuffled?.judgedRows && measure?.ranked.length}
    <MeasureCard {title} {measure} predictors={study.predictors} {grid} />
  {:else}
    <Card {title}>
      {#if !measure}
        {@render awaited?.()}
      {:else if measure.ranked.length === 0}
        <p class="muted">{name} uses no predictor: it gives every row the same prediction.</p>
      {:else}
        <p class="muted">None of the rows that have been measured is of that class.</p>
      {/if}
    </Card>
  {/if}
  {#if hasOwn}<ImportanceChart title="Own measure" {details} {study} {grid} {permute} />{/if}
</CardGrid>
{#if !hasOwn && measure?.ranked.length}<p class="help">{name} has no measure of importance of its own.</p>{/if}
{#if models.length > 1}<AcrossModels {data} {study} />{/if}
