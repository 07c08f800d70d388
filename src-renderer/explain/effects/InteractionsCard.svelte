<!-- @component The pairs of columns whose joint pattern is least like the sum of their separate ones. -->
<script lang="ts" module>
  import type { Interactions } from '$shared/effects';

  export interface InteractionsView {
    interactions: Interactions;
    model: string;
    outcome: string;
  }
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import { counted, formatFixed, formatPercent } from '$shared/format';
  import Card from '../../components/Card.svelte';
  import CopyTableButton from '../../components/CopyTableButton.svelte';

  interface Props {
    data: InteractionsView;
    /** The pair whose map is open. */
    chosen?: string[];
    onchoose?: (columns: [string, string]) => void;
    controls?: Snippet;
  }

  const SHOWN = 10;
  /** Bars are full only from this strength, so that weak pairs look weak. */
  const STRONG = 0.25;
  const SCALES = {
    prediction: '',
    'log-odds': ' It is measured on log-odds.',
    logarithm: ' It is measured on logarithms.',
  };

  const { data, chosen = [], onchoose, controls }: Props = $props();
  const { pairs, columns, rows, scale } = $derived(data.interactions);
  const shown = $derived(pairs.filter(({ strength }) => strength > 0).slice(0, SHOWN));
  const full = $derived(Math.max(STRONG, pairs.at(0)?.strength ?? 0));
</script>

<Card title="Strongest interactions">
  {#snippet actions()}
    <div class="actions needs-script">
      {@render controls?.()}
      <CopyTableButton
        label="Copy figures: Strongest interactions"
        rows={() => [
          ['Column', 'With', 'Strength', 'H'],
          ...pairs.map(({ columns, strength, h }) => [...columns, strength, h]),
        ]}
      />
    </div>
  {/snippet}
  <div class="content">
    {#if shown.length > 0}
      <table aria-label="Interactions">
        <thead>
          <tr>
            <th scope="col">Pair</th><th scope="col" class="number">Strength</th><th scope="col" class="number">H</th>
          </tr>
        </thead>
        <tbody>
          {#each shown as pair (pair)}
            {const name = $derived(pair.columns.join(' × '))}
            {const open = $derived(pair.columns.every((column) => chosen.includes(column)))}
            <tr class={{ open }}>
              <th scope="row" title={name}>
                {#if onchoose}
                  <button class="truncate" aria-pressed={open} onclick={() => onchoose(pair.columns)}>{name}</button>
                {:else}<span class="truncate">{name}</span>{/if}
                <span class="bar" style:width="{(100 * pair.strength) / full}%"></span>
              </th>
              <td class="number">{formatPercent(pair.strength)}</td>
              <td class="number muted">{formatFixed(pair.h, 2)}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    {:else}
      <p>None was found: the patterns of these columns simply add up.</p>
    {/if}
    <p class="help">
      {data.outcome}, by {data.model}. Strength is the spread of what a pair adds to its two separate patterns, as a
      share of the predictions’ spread.{SCALES[scale]} Friedman’s H compares it with the pair’s own pattern instead, so it
      can be large for a pair that hardly matters. Among the {columns} leading columns, on {counted(
        rows,
        'learning row',
      )}, so the order of close pairs is uncertain.
      {#if onchoose && shown.length > 0}Choose a pair to see its map.{/if}
    </p>
  </div>
</Card>

<style>
  .actions {
    display: flex;
    align-items: center;
  }

  .content {
    display: flex;
    height: 100%;
    flex-direction: column;
    justify-content: space-between;
    gap: var(--space-2);
  }

  table {
    width: 100%;
    border-collapse: collapse;
  }

  th,
  td {
    padding: var(--space-1) var(--space-2);
  }

  thead th {
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
  }

  th:first-child {
    width: 100%;
    max-width: 0;
    text-align: left;
  }

  tbody th {
    font-weight: 400;
  }

  .number {
    text-align: right;
  }

  .truncate {
    display: block;
    width: 100%;
    padding: 0;
    border: 0;
    background: none;
    line-height: 1.5rem;
    text-align: left;
  }

  button {
    cursor: pointer;
  }

  tr:has(button:hover) {
    background: var(--hover);
  }

  tr.open {
    background: var(--accent-soft);
  }

  .bar {
    display: block;
    min-width: 2px;
    height: 4px;
    border-radius: 2px;
    background: var(--accent);
    print-color-adjust: exact;
  }
</style>
