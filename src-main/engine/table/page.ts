import type { GridPage, GridRange } from '$shared/table';
import { cellAt, type Table } from './table';

/** The part of the range that lies within the table. */
export function gridPage(table: Table, range: GridRange): GridPage {
  const columns = table.columns.slice(Math.max(0, range.columnStart), Math.max(0, range.columnEnd));
  const page: GridPage = [];
  for (let row = Math.max(0, range.rowStart); row < Math.min(table.rows, range.rowEnd); row++) {
    page.push(
      columns.map(({ blocks, levels }) => {
        const cell = cellAt(blocks, row);
        return Number.isNaN(cell) ? null : levels.length > 0 ? levels[cell] : cell;
      }),
    );
  }
  return page;
}
