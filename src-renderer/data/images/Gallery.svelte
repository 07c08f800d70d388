<!-- @component Rows whose columns are pixels, as pictures, a page at a time. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { formatFixed } from '$shared/format';
  import type { PixelGrid } from '$shared/pixel-grid';
  import type { NodePage } from '$shared/studio';
  import type { ColumnSummary, GridPage, GridRange } from '$shared/table';
  import Button from '../../components/Button.svelte';
  import Awaited from '../../diagnosis/Awaited.svelte';
  import { Answer } from '../../tree/studio/answer.svelte';
  import RowImage from './RowImage.svelte';

  interface Props {
    columns: ColumnSummary[];
    /** Of `columns`. */
    grid: PixelGrid;
    rows: number;
    page: (range: GridRange) => Promise<NodePage>;
    captionOf: (cells: GridPage[number]) => string;
  }

  const MOST = { pictures: 60, cells: 100_000 };

  const { columns, grid, rows, page, captionOf }: Props = $props();
  let start = $state(0);

  const size = $derived(Math.min(MOST.pictures, Math.ceil(MOST.cells / columns.length)));
  const end = $derived(Math.min(rows, start + size));
  const range = $derived(
    columns.reduce<[number, number]>(
      ([low, high], { numbers }, place) =>
        numbers && grid.cells[place] >= 0 ? [Math.min(low, numbers.min), Math.max(high, numbers.max)] : [low, high],
      [Infinity, -Infinity],
    ),
  );
  const answer = new Answer(
    () => ({ rowStart: start, rowEnd: end, columnStart: 0, columnEnd: columns.length }),
    (wanted) => page(wanted),
  );
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach whatever scrolls) -->
<div class="box" tabindex="0">
  {#if answer.last && !answer.error}
    {const { rows: places, cells } = $derived(answer.last.value)}
    <ul class="plain-list" aria-label="Rows as pictures" aria-busy={!answer.value}>
      {#each cells as own, place (place)}
        {const caption = $derived(captionOf(own))}
        <li>
          <div><RowImage {grid} cells={own} {range} /></div>
          <b class="truncate" title={caption}>{caption}</b>
          <span class="help truncate">Row {formatFixed(places[place] + 1, 0)}</span>
        </li>
      {/each}
    </ul>
  {:else}
    <Awaited {answer} />
  {/if}
</div>
{#if rows > size}
  <div class="pages">
    <Button
      variant="ghost"
      icon={ChevronLeft}
      label="Earlier rows"
      disabled={start === 0}
      onclick={() => (start -= size)}
    />
    <span class="help">{formatFixed(start + 1, 0)} to {formatFixed(end, 0)} of {formatFixed(rows, 0)}</span>
    <Button
      variant="ghost"
      icon={ChevronRight}
      label="Later rows"
      disabled={end === rows}
      onclick={() => (start = end)}
    />
  </div>
{/if}

<style>
  .box {
    min-height: 0;
    flex: 1;
    padding: var(--space-3) var(--space-4);
    overflow: auto;
    outline-offset: -2px;
  }

  ul {
    display: grid;
    gap: var(--space-3);
    grid-template-columns: repeat(auto-fill, 5.25rem);
    justify-content: space-between;
  }

  li {
    display: grid;
    font-size: var(--text-sm);
    grid-template-columns: minmax(0, 1fr);
    text-align: center;
  }

  li div {
    margin-bottom: var(--space-1);
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }

  .pages {
    display: flex;
    align-items: center;
    justify-content: center;
    padding: var(--space-1);
    border-top: 1px solid var(--border);
    gap: var(--space-2);
  }
</style>
