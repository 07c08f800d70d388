import { counted } from '$shared/format';
import type { Notice } from '$shared/table';
import { filledCells } from '../../csv/shape';
import type { Book } from './book';
import { columnLetters, RowReader, type ExcelTable, type Range, type Row } from './cells';

/** A cell that is merged down over several rows holds for each of them. */
export async function* filledDown(rows: AsyncIterable<Row>, merged: Range[]): AsyncGenerator<Row> {
  const waiting = merged.toSorted((a, b) => b.top - a.top);
  const spans = new Map<number, { bottom: number; text: string }>();
  for await (const row of rows) {
    while (waiting.length > 0 && waiting.at(-1)!.top <= row.line) {
      const { top, bottom, left } = waiting.pop()!;
      if (top === row.line && row.cells[left]) spans.set(left, { bottom, text: row.cells[left] });
    }
    for (const [column, { bottom, text }] of spans) {
      if (row.line > bottom) spans.delete(column);
      else row.cells[column] ??= text;
    }
    yield row;
  }
}

/**
 * An Excel table states where it is, which is better than any guess. Rows that were typed right below it without
 * extending it still count, for as long as they are mostly filled.
 */
export async function* within(
  rows: AsyncIterable<Row>,
  table: ExcelTable,
  leftOut: (row: Row) => void,
): AsyncGenerator<Row> {
  let { bottom } = table;
  for await (const row of rows) {
    const filled = row.line === bottom + 1 ? filledCells(row.cells.slice(table.left, table.right + 1)) : 0;
    if (filled > (table.right + 1 - table.left) / 2 && !table.totals) bottom++;
    if (row.line >= table.top && row.line <= bottom) yield row;
    else leftOut(row);
  }
}

/** One reading of a sheet, and what it has left out. */
export class Account {
  readonly reader: RowReader;
  aboutBody: Notice[] = [];
  private outside = 0;
  private first = '';

  constructor(book: Book) {
    this.reader = new RowReader(book);
  }

  /** Counts the row's cells, but for those in the columns from `start` up to `end`. */
  readonly leaveOut = (cells: string[], line: number, start = 0, end = 0): void => {
    cells.forEach((_, column) => {
      if (column >= start && column < end) return;
      this.outside++;
      this.first ||= columnLetters(column) + line;
    });
  };

  notices(): Notice[] {
    const { uncalculated } = this.reader;
    const messages: string[] = [];
    if (this.outside > 0)
      messages.push(`Left out ${counted(this.outside, 'cell')} outside the table, starting with ${this.first}.`);
    if (uncalculated)
      messages.push(
        `Formulas such as the one in ${uncalculated} were saved without their values, and are missing. Open and save the workbook in a spreadsheet.`,
      );
    return [...this.aboutBody, ...messages.map((message) => ({ message }))];
  }
}
