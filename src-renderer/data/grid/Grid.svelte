<!-- @component The table's cells. Only those in view exist; they sit in a layer that stays put while the box scrolls. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { formatFixed } from '$shared/format';
  import { clamp } from '$shared/numbers';
  import type { TableSummary } from '$shared/table';
  import { inView, revealing, scrollScale } from '../../components/scroll';
  import { spreadsheetText } from '../../components/spreadsheet';
  import { onShortcut } from '../../frame/shortcuts';
  import { app, attempt, main, showError } from '../../store.svelte';
  import type { ColumnRole } from '../columns';
  import { exactValue, formatCell } from '../values';
  import { view } from '../view.svelte';
  import ColumnHeader from './ColumnHeader.svelte';
  import { Tiles } from './tiles.svelte';

  const ROW = 26;
  const COLUMN = { least: 136, most: 260 };

  interface Props {
    summary: TableSummary;
    roles: ColumnRole[];
    selected: number;
    /** Without this, the column becomes the Data screen's selected one. */
    onselect?: (place: number) => void;
    /** Only some of the table's rows. `placeOf` tells where one is in the table, once its page has come. */
    part?: { label: string; rows: number; page: Tiles['fetchPage']; placeOf(row: number): number | undefined };
  }

  const { summary, roles, selected, onselect = (place) => (view.column = columns[place].name), part }: Props = $props();
  /** The headers describe the whole table, so over a part they give only the names. */
  const HEADER = $derived(part ? 32 : 104);
  const id = $props.id();
  let box: HTMLElement;
  let width = $state(0);
  let height = $state(0);
  let left = $state(0);
  let offset = $state(0);
  let activeRow = $state(0);
  /** Where `scrollTo` left the scroll bar. Its echo is ignored, as the bar is coarser than the offset. */
  let barPosition = 0;

  const { columns } = $derived(summary);
  const { rows } = $derived(part ?? summary);
  const tiles = $derived(new Tiles({ ...summary, rows }, part?.page ?? ((range) => main.page(range))));
  const gutter = $derived(24 + 7 * formatFixed(summary.rows, 0).length);
  /** Columns are all one width, which makes their places a product. It is enough for half of the names at least. */
  const nameWidth = $derived(
    40 + 7 * columns.map(({ name }) => name.length).sort((a, b) => a - b)[columns.length >> 1],
  );
  const columnWidth = $derived(
    clamp(Math.max(nameWidth, Math.floor((width - gutter) / columns.length)), COLUMN.least, COLUMN.most),
  );
  const bodyHeight = $derived(height - HEADER);
  const scale = $derived(scrollScale(rows * ROW, bodyHeight));
  const top = $derived(Math.min(offset, scale.greatestOffset));
  const shownRows = $derived(inView(top, bodyHeight, ROW, rows));
  const shownColumns = $derived(inView(left, width - gutter, columnWidth, columns.length));
  const shift = $derived(`${-(left % columnWidth)}px`);
  const activeShown = $derived(shownRows.includes(activeRow) && shownColumns.includes(selected));

  $effect(() => {
    if (shownRows.length === 0 || shownColumns.length === 0) return;
    const source = tiles;
    const range = {
      rowStart: shownRows[0] - shownRows.length,
      rowEnd: shownRows[0] + 2 * shownRows.length,
      columnStart: shownColumns[0] - 2,
      columnEnd: shownColumns[0] + shownColumns.length + 2,
    };
    // A page of a table that has been replaced since is not missed, and a banner tells of one that has gone.
    untrack(() => source.want(range)).catch(
      (error) => app.data?.summary?.columns === source.summary.columns && !app.project?.trouble && showError(error),
    );
    return () => void untrack(() => source.want(null));
  });

  const measured = $derived(width > 0);
  $effect(() => {
    const place = selected;
    if (measured) untrack(() => revealColumn(place));
  });

  function revealColumn(place: number): void {
    box.scrollLeft = revealing(left, width - gutter, columnWidth, place);
    left = box.scrollLeft;
  }

  function scrollTo(wanted: number): void {
    offset = clamp(Math.round(wanted), 0, scale.greatestOffset);
    box.scrollTop = offset / scale.ratio;
    barPosition = box.scrollTop;
  }

  function followScrollBar(): void {
    left = box.scrollLeft;
    if (box.scrollTop === barPosition) return;
    barPosition = box.scrollTop;
    offset = Math.round(barPosition * scale.ratio);
  }

  /** Left to the browser, one notch of the wheel would pass hundreds of rows of a very tall table. */
  function wheel(event: WheelEvent): void {
    if (scale.ratio === 1 || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    box.scrollLeft += event.deltaX;
    scrollTo(top + event.deltaY);
  }

  function activate(row: number, column: number): void {
    const place = clamp(column, 0, columns.length - 1);
    activeRow = clamp(row, 0, rows - 1);
    onselect(place);
    scrollTo(revealing(top, bodyHeight, ROW, activeRow));
    revealColumn(place);
  }

  const copyCell = onShortcut('C', () => {
    const value = exactValue(columns[selected], tiles.cell(activeRow, selected) ?? null);
    void attempt(navigator.clipboard.writeText(spreadsheetText([[value]])));
  });

  function keydown(event: KeyboardEvent): void {
    copyCell(event);
    const far = event.ctrlKey || event.metaKey;
    const step = far ? Infinity : 1;
    const page = Math.floor(bodyHeight / ROW);
    const moves: Partial<Record<string, [number, number]>> = {
      ArrowUp: [-step, 0],
      ArrowDown: [step, 0],
      ArrowLeft: [0, -step],
      ArrowRight: [0, step],
      PageUp: [-page, 0],
      PageDown: [page, 0],
      Home: [far ? -Infinity : 0, -Infinity],
      End: [far ? Infinity : 0, Infinity],
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    activate(activeRow + move[0], selected + move[1]);
  }
</script>

<div
  class="box"
  role="grid"
  tabindex="0"
  aria-label={part?.label ?? 'Rows of the table'}
  aria-readonly="true"
  aria-rowcount={rows + 1}
  aria-colcount={columns.length + 1}
  aria-activedescendant={activeShown ? id : undefined}
  bind:this={box}
  bind:clientWidth={width}
  bind:clientHeight={height}
  onscroll={followScrollBar}
  onwheel={wheel}
  onkeydown={keydown}
  style:--row="{ROW}px"
  style:--gutter="{gutter}px"
  style:--column="{columnWidth}px"
>
  <div style:width="{gutter + columns.length * columnWidth}px" style:height="{HEADER + scale.height}px">
    <div class="layer" style:width="{width}px" style:height="{height}px">
      <div class="header" role="row" aria-rowindex="1" style:height="{HEADER}px">
        <div class="gutter" role="columnheader" aria-colindex="1" style:margin-right={shift}>
          <span class="visually-hidden">Row</span>
        </div>
        {#each shownColumns as place (place)}
          <ColumnHeader
            column={columns[place]}
            role={roles[place]}
            {place}
            {rows}
            selected={place === selected}
            brief={Boolean(part)}
            onselect={() => onselect(place)}
          />
        {/each}
      </div>
      <div role="rowgroup" style:margin-top="{-(top % ROW)}px">
        <!-- Rows are not keyed by their place, so that scrolling rewrites text and builds no elements. -->
        {#each shownRows as row, slot (slot)}
          <div class="row" role="row" aria-rowindex={row + 2}>
            <div class="gutter number" role="rowheader" aria-colindex="1" style:margin-right={shift}>
              {const inTable = $derived(part ? part.placeOf(row) : row)}
              {inTable === undefined ? '…' : formatFixed(inTable + 1, 0)}
            </div>
            {#each shownColumns as place (place)}
              {const column = $derived(columns[place])}
              {const value = $derived(tiles.cell(row, place))}
              {const active = $derived(row === activeRow && place === selected)}
              <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the grid has the focus and the keys) -->
              <div
                role="gridcell"
                id={active ? id : undefined}
                aria-colindex={place + 2}
                class={[
                  'cell truncate',
                  roles[place],
                  { active, selected: place === selected, number: column.type === 'numeric' || column.type === 'date' },
                ]}
                title={String(exactValue(column, value ?? null) ?? '')}
                onclick={() => activate(row, place)}
              >
                {#if value === null}
                  <span class="missing">missing</span>
                {:else}
                  {typeof value === 'number' ? formatCell(column, value, tiles.decimals.get(place) ?? 0) : value}
                {/if}
              </div>
            {/each}
          </div>
        {/each}
      </div>
    </div>
  </div>
</div>

<style>
  .box {
    flex: 1;
    overflow: auto;
    outline: none;
    background: var(--surface);
    contain: strict;
    overflow-anchor: none;
  }

  .layer {
    position: sticky;
    top: 0;
    left: 0;
    overflow: clip;
    user-select: none;
  }

  .header,
  .row {
    display: flex;
  }

  .header {
    position: relative;
    z-index: 2;
    border-bottom: 1px solid var(--border-strong);
    background: var(--background);
  }

  .gutter,
  .cell {
    flex: none;
    padding: 0 10px;
    border-right: 1px solid var(--border);
    line-height: calc(var(--row) - 1px);
  }

  .row > div {
    height: var(--row);
    border-bottom: 1px solid var(--border);
  }

  .gutter {
    z-index: 1;
    width: var(--gutter);
    background: var(--background);
    color: var(--text-faint);
    font-size: var(--text-xs);
  }

  .cell {
    width: var(--column);
  }

  .ignored {
    color: var(--text-faint);
  }

  .target {
    font-weight: 500;
  }

  .selected {
    background: color-mix(in srgb, var(--accent-soft) 40%, transparent);
  }

  .box:focus .active {
    box-shadow: inset 0 0 0 2px var(--accent);
  }

  .missing {
    padding: 0 var(--space-1);
    border-radius: var(--space-1);
    background: var(--warning-soft);
    color: var(--warning);
    font-size: var(--text-xs);
  }
</style>
