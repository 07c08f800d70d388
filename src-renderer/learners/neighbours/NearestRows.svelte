<!-- @component The neighbours of any row under a nearest-neighbours model, and how they vote. -->
<script lang="ts">
  import { decimalsFor, formatFixed, formatNumber, formatPercent } from '$shared/format';
  import type { Neighbours as Found } from '$shared/neighbours';
  import type { Study } from '$shared/results';
  import { main } from '../../store.svelte';
  import { Answer } from '../../tree/studio/answer.svelte';
  import Neighbours from './Neighbours.svelte';

  const { id, study }: { id: string; study: Study } = $props();
  let row = $state<number | null>(null);
  let neighbours = $state<Neighbours>();

  const near = new Answer(
    () => row,
    (row) => main.neighbours(id, row),
  );

  const decimals = $derived(decimalsFor(near.last?.value.rows.at(-1)?.measure || 1000, 4));

  function choose(chosen: number): void {
    if (near.error) near.retry();
    row = chosen;
    neighbours?.reveal();
  }

  function outcome({ prediction }: NonNullable<Found['vote']>): string {
    if (study.task === 'regression') return formatNumber(prediction[0]);
    const voted = [...prediction.keys()].filter((code) => prediction[code] > 0);
    return voted
      .sort((a, b) => prediction[b] - prediction[a])
      .map((code) => `${study.classes[code]} ${formatPercent(prediction[code])}`)
      .join(', ');
  }
</script>

<Neighbours
  bind:this={neighbours}
  {row}
  {near}
  {study}
  measure={{ label: 'Distance', format: (distance) => formatFixed(distance, decimals) }}
  invitation="Type the number of any row in the table to see its neighbours and what they predict."
  onchoose={choose}
>
  {#snippet summary({ rows, vote })}
    {const { k } = $derived(vote!)}
    {k === 1 ? 'Its nearest neighbour predicts' : `Its ${formatNumber(k)} neighbours predict`}
    <strong>{outcome(vote!)}</strong>.
    {rows.length - 1 < k ? `The nearest ${rows.length - 1} are listed.` : ''}
  {/snippet}
  {#snippet note()}
    Distances are between the rows as the model prepared them. A learning row is not counted as its own neighbour here.
  {/snippet}
</Neighbours>
