<!-- @component The table's columns. In a very wide table all but the first few are folded away, on paper too. -->
<script lang="ts">
  import { counted, formatFixed } from '$shared/format';
  import Card from '../components/Card.svelte';
  import CopyTableButton from '../components/CopyTableButton.svelte';
  import type { SpreadsheetRows } from '../components/spreadsheet';
  import type { ColumnLine } from './contents/describe';

  const HEADER = ['Column', 'Role', 'Type', 'Missing', 'Distinct', 'Values'];
  const MOST_UNFOLDED = 150;

  const { lines }: { lines: ColumnLine[] } = $props();
  const shown = $derived(lines.length <= MOST_UNFOLDED ? lines.length : 20);
  const rows = (): SpreadsheetRows => [
    HEADER,
    ...lines.map(({ name, role, type, missing, distinct, values }) => [name, role, type, missing, distinct, values]),
  ];
</script>

{#snippet table(some: ColumnLine[])}
  <table class="table">
    <thead>
      <tr>
        {#each HEADER as label (label)}
          <th scope="col" class={{ number: label === 'Missing' || label === 'Distinct' }}>{label}</th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each some as { name, role, type, missing, distinct, values } (name)}
        <tr>
          <th scope="row">{name}</th>
          <td>{role}</td>
          <td>{type}</td>
          <td class="number">{formatFixed(missing, 0)}</td>
          <td class="number">{formatFixed(distinct, 0)}</td>
          <td>{values}</td>
        </tr>
      {/each}
    </tbody>
  </table>
{/snippet}

<Card title="Columns" flush long>
  {#snippet actions()}
    <div class="needs-script"><CopyTableButton {rows} label="Copy columns" /></div>
  {/snippet}
  {@render table(lines.slice(0, shown))}
  {#if lines.length > shown}
    <details>
      <summary class="link">{counted(lines.length - shown, 'more column')}</summary>
      {@render table(lines.slice(shown))}
    </details>
  {/if}
</Card>

<style>
  table {
    font-size: var(--text-sm);
    table-layout: fixed;
    overflow-wrap: anywhere;
  }

  th,
  td {
    padding-block: var(--space-1);
  }

  td {
    color: var(--text-muted);
  }

  thead th {
    width: 10%;

    &:first-child {
      width: 20%;
    }

    &:nth-child(3) {
      width: 11%;
    }

    &:last-child {
      width: auto;
    }
  }

  summary {
    padding: var(--space-2) var(--space-4);
    border-top: 1px solid var(--border);
  }
</style>
