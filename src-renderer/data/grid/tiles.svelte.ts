import { SvelteMap } from 'svelte/reactivity';
import type { GridPage, GridRange, TableSummary } from '$shared/table';
import { decimalsNeeded } from '../values';

const TILE_ROWS = 128;
const TILE_COLUMNS = 16;
const KEPT_TILES = 96;

const keyOf = (row: number, column: number): string =>
  `${Math.floor(row / TILE_ROWS)} ${Math.floor(column / TILE_COLUMNS)}`;

/** The cells around the view, fetched in tiles. One request is out at a time, so a long drag leaves no backlog. */
export class Tiles {
  /** By column. It only grows, so that figures do not change their form back and forth under scrolling. */
  readonly decimals = new SvelteMap<number, number>();
  readonly #pages = new SvelteMap<string, GridPage>();
  #wanted: GridRange | null = null;
  #fetching = false;

  constructor(
    readonly summary: TableSummary,
    readonly fetchPage: (range: GridRange) => Promise<GridPage>,
  ) {}

  /** Undefined until it has arrived. */
  cell(row: number, column: number): GridPage[number][number] | undefined {
    return this.#pages.get(keyOf(row, column))?.[row % TILE_ROWS][column % TILE_COLUMNS];
  }

  /** Fetches what is lacking of the range, in place of any range wanted before. */
  async want(range: GridRange | null): Promise<void> {
    this.#wanted = range;
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      for (let tile = this.#nextTile(); tile; tile = this.#nextTile()) this.#keep(tile, await this.fetchPage(tile));
    } finally {
      this.#fetching = false;
    }
  }

  #nextTile(): GridRange | undefined {
    if (!this.#wanted) return;
    const { rows, columns } = this.summary;
    const { rowStart, rowEnd, columnStart, columnEnd } = this.#wanted;
    const tileStart = (place: number, size: number): number => Math.max(0, Math.floor(place / size) * size);
    for (let row = tileStart(rowStart, TILE_ROWS); row < Math.min(rowEnd, rows); row += TILE_ROWS) {
      const end = Math.min(columnEnd, columns.length);
      for (let column = tileStart(columnStart, TILE_COLUMNS); column < end; column += TILE_COLUMNS) {
        if (this.#pages.has(keyOf(row, column))) continue;
        return {
          rowStart: row,
          rowEnd: Math.min(row + TILE_ROWS, rows),
          columnStart: column,
          columnEnd: Math.min(column + TILE_COLUMNS, columns.length),
        };
      }
    }
  }

  #keep({ rowStart, columnStart, columnEnd }: GridRange, page: GridPage): void {
    for (let column = columnStart; column < columnEnd; column++) {
      const values = page.map((row) => row[column - columnStart]).filter((value) => typeof value === 'number');
      const needed = decimalsNeeded(this.summary.columns[column], values);
      this.decimals.set(column, Math.max(needed, this.decimals.get(column) ?? 0));
    }
    this.#pages.set(keyOf(rowStart, columnStart), page);
    const [oldest] = this.#pages.keys();
    if (this.#pages.size > KEPT_TILES) this.#pages.delete(oldest);
  }
}
