<script lang="ts">
  import { formatFixed, formatPercent } from '$shared/format';
  import type { Cell } from '../charts/confusion';
  import { shortened } from '../charts/style';
  import CopyTableButton from '../components/CopyTableButton.svelte';
  import type { SpreadsheetRows } from '../components/spreadsheet';
  import { headTables } from '../components/table-register';
  import { classColour } from '../styles/palette';

  const { mistakes, classes }: { mistakes: Cell[]; classes: string[] } = $props();
  headTables(() => 'Commonest mistakes');
  const rows = (): SpreadsheetRows => [
    ['Actual', 'Predicted', 'Rows', 'Share of the actual class'],
    ...mistakes.map((cell) => [classes[cell.actual], classes[cell.predicted], cell.rows, cell.share]),
  ];
</script>

<header>
  <h3>Commonest mistakes</h3>
  <span class="needs-script"><CopyTableButton {rows} label="Copy commonest mistakes" /></span>
</header>
<table class="table" aria-label="Commonest mistakes">
  <thead>
    <tr>
      <th scope="col">Actual</th>
      <th scope="col">Predicted</th>
      <th scope="col" class="number">Rows</th>
      <th scope="col" class="number" title="Of the rows of the actual class">Share</th>
    </tr>
  </thead>
  <tbody>
    {#each mistakes as cell (cell)}
      <tr>
        {#each [cell.actual, cell.predicted] as index (index)}
          <td>
            <span class="swatch" style:background={classColour(index)}></span>
            <span title={classes[index]}>{shortened(classes[index], 24)}</span>
          </td>
        {/each}
        <td class="number">{formatFixed(cell.rows, 0)}</td>
        <td class="number">{formatPercent(cell.share)}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    font-size: var(--text-sm);
    table-layout: fixed;
    overflow-wrap: anywhere;
  }

  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin-right: calc(-1 * var(--space-2));
  }

  th,
  td {
    padding: var(--space-1) var(--space-1) var(--space-1) 0;
  }

  .number {
    width: 3rem;
  }
</style>
