<!-- @component The top of the scored file, with what was added in front, where it is seen without scrolling. -->
<script lang="ts">
  import { counted, decimalsFor, formatFixed, formatNumber } from '$shared/format';
  import type { AddedCell, Scoring } from '$shared/scoring';
  import Card from '../../components/Card.svelte';
  import CopyTableButton from '../../components/CopyTableButton.svelte';

  const { input, added }: Scoring['preview'] = $props();

  const names = $derived([...added.names, ...input.names]);
  const rows = $derived(added.rows.map((cells, row) => [...cells, ...input.rows[row]]));
  const numeric = $derived(names.map((_, place) => rows.some((row) => typeof row[place] === 'number')));

  function textOf(cell: AddedCell, place: number): string {
    if (typeof cell !== 'number') return cell ?? '';
    if (names[place].endsWith('_value')) return formatNumber(cell);
    const largest = Math.max(...rows.map((row) => Math.abs(Number(row[place]))));
    return formatFixed(cell, names[place].startsWith('probability_') ? 3 : decimalsFor(largest, 3));
  }
</script>

<Card
  title="The first {rows.length > 1 ? counted(rows.length, 'row') : 'row'}"
  subtitle="In the file, the added columns come last and are not rounded."
  flush
>
  {#snippet actions()}<CopyTableButton rows={() => [names, ...rows]} />{/snippet}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach whatever scrolls) -->
  <section aria-label="Scored rows" tabindex="0">
    <table class="table">
      <thead>
        <tr>
          {#each names as name, place (place)}
            <th scope="col" class={['truncate', { number: numeric[place] }]} title={name}>{name}</th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as row, line (line)}
          <tr>
            {#each row as cell, place (place)}
              <td
                class={['truncate', { number: numeric[place], first: place === added.names.length }]}
                title={String(cell ?? '')}
              >
                {textOf(cell, place)}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </section>
</Card>

<style>
  section {
    max-height: 16rem;
    overflow: auto;
    border-radius: 0 0 var(--radius-lg) var(--radius-lg);
    outline-offset: -2px;
  }

  table {
    border-collapse: separate;
    border-spacing: 0;
  }

  th,
  td {
    max-width: 16rem;
    padding-block: var(--space-1);
  }

  tr > :first-child {
    padding-left: var(--space-4);
  }

  th {
    position: sticky;
    top: 0;
    background: var(--surface);
  }

  td:first-child {
    background: var(--accent-soft);
    font-weight: 500;
  }

  .first {
    border-left: 1px solid var(--border-strong);
  }
</style>
