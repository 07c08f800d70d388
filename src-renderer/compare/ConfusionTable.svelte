<script lang="ts">
  import { formatFixed, formatPercent } from '$shared/format';
  import { describeCell, shade, type Cell } from '../charts/confusion';
  import { shortened } from '../charts/style';
  import { classColour } from '../styles/palette';

  const { cells, classes, onchoose }: { cells: Cell[][]; classes: string[]; onchoose?: (cell: Cell) => void } =
    $props();
  const few = $derived(classes.length <= 4);
  const upright = $derived(!few && classes.some((name) => name.length * classes.length > 40));
  const short = (name: string): string => (few ? name : shortened(name, 12));
</script>

<table class={{ few, upright }} aria-label="Confusion matrix" style:--classes={classes.length}>
  <colgroup><col class="names" /><col span={classes.length} /><col class="correct" /></colgroup>
  <thead>
    <tr>
      <td></td>
      <th colspan={classes.length} scope="colgroup" class="help">Predicted</th>
      <td></td>
    </tr>
    <tr>
      <th scope="col" class="help actual">Actual</th>
      {#each classes as name, index (index)}<th scope="col" class="truncate" title={name}>
          <span class="truncate">{short(name)}</span>
        </th>{/each}
      <th scope="col" class="help number">Correct</th>
    </tr>
  </thead>
  <tbody>
    {#each cells as row, actual (actual)}
      <tr>
        <th scope="row" class="truncate" title={classes[actual]}>
          <span class="swatch" style:background={classColour(actual)}></span>
          {short(classes[actual])}
        </th>
        {#each row as cell (cell.predicted)}
          <td
            class={['cell', { hit: cell.predicted === actual, empty: cell.rows === 0 }]}
            style:--shade="{Math.round(100 * shade(cell))}%"
            title={describeCell(cell, classes)}
          >
            {#if onchoose && cell.rows > 0}
              <button type="button" onclick={() => onchoose(cell)}>{formatFixed(cell.rows, 0)}</button>
            {:else}
              {formatFixed(cell.rows, 0)}
            {/if}
          </td>
        {/each}
        <td class="number muted">{row.some(({ rows }) => rows > 0) ? formatPercent(row[actual].share) : '–'}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    flex: 1;
    width: 100%;
    max-width: calc(10rem + var(--classes) * 11rem);
    max-height: calc(3rem + var(--classes) * 8rem);
    margin: auto;
    border-spacing: 2px;
    font-size: var(--text-xs);
    table-layout: fixed;
  }

  th,
  td {
    padding: 0;
  }

  th {
    font-weight: 500;
  }

  thead tr {
    height: 1.125rem;
  }

  .help {
    font-size: var(--text-xs);
  }

  .names {
    width: var(--names, 3.5rem);
  }

  .correct {
    width: 3.25rem;
  }

  .actual,
  tbody th {
    text-align: left;
  }

  .swatch {
    width: 0.5rem;
    height: 0.5rem;
    margin-right: 2px;
  }

  button {
    padding: 0;
    border: 0;
    outline: none;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;

    &::after {
      position: absolute;
      inset: 0;
      border-radius: 3px;
      content: '';
    }

    &:is(:hover, :focus-visible)::after {
      outline: 2px solid var(--accent);
    }
  }

  .cell {
    position: relative;
    height: 1.125rem;
    border-radius: 3px;
    background: color-mix(in srgb, var(--danger) var(--shade), var(--surface));
    font-variant-numeric: tabular-nums;
    letter-spacing: -0.02em;
    text-align: center;

    &.hit {
      background: color-mix(in srgb, var(--accent) var(--shade), var(--surface));
    }

    &.empty {
      background: var(--background);
      color: var(--text-faint);
    }
  }

  .upright {
    --names: 6rem;

    thead th {
      vertical-align: bottom;
    }

    thead span {
      display: inline-block;
      max-height: 5rem;
      rotate: 180deg;
      writing-mode: vertical-rl;
    }
  }

  .few {
    --names: 5.5rem;
    font-size: var(--text-sm);

    .cell {
      height: 3rem;
      font-size: var(--text-lg);
      font-weight: 500;
    }
  }
</style>
