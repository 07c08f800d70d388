import { InputError } from '$shared/errors';
import { foldName } from '../../columns/names';
import { listed, quoted } from '../../columns/words';
import { filledCells } from '../../csv/shape';
import type { Book } from './book';
import { RowReader, type Row } from './cells';

const HEAD = { rows: 1000, fewestRows: 120, cells: 2 ** 15 };

type Worksheet = Book['sheets'][number];

/** The first rows that hold something, below `skipLines`. */
export async function topOf(rows: AsyncIterable<Row>, skipLines = 0): Promise<Row[]> {
  const top: Row[] = [];
  let cells = 0;
  for await (const row of rows) {
    if (row.line <= skipLines) continue;
    cells += row.cells.length;
    if (top.push(row) >= (cells < HEAD.cells ? HEAD.rows : HEAD.fewestRows)) break;
  }
  return top;
}

/** The sheet that is named, or else the first on show that has the expected columns, or a table, or anything. */
export async function chooseSheet(book: Book, wanted: string | undefined, expected: string[]): Promise<Worksheet> {
  const { sheets, archive } = book;
  const named = sheets.find(({ name }) => wanted !== undefined && foldName(name) === foldName(wanted));
  if (named) return named;
  // A file to score may be read with the options of the learning file, whose sheet it need not have.
  if (sheets.length === 1 && (wanted === undefined || expected.length > 0)) return sheets[0];
  if (wanted !== undefined) {
    const names = sheets.map(({ name }) => name);
    throw new InputError(`${archive.fileName} has no sheet ${quoted(wanted)}. Its sheets are ${listed(names, 15)}.`);
  }
  let best: { sheet?: Worksheet; rank: number } = { rank: 0 };
  for (const sheet of sheets.toSorted((a, b) => +a.hidden - +b.hidden)) {
    const top = await topOf(new RowReader(book).rows(sheet.part, () => {}));
    const isTable = top.filter(({ cells }) => filledCells(cells) > 1).length > 1 || top.length >= 30;
    const texts = new Set(top.flatMap(({ cells }) => cells).map(foldName));
    if (isTable && expected.every((name) => texts.has(foldName(name)))) return sheet;
    const rank = Number(top.length > 0) + Number(isTable);
    if (rank > best.rank) best = { sheet, rank };
  }
  if (!best.sheet) throw new InputError(`${archive.fileName} is empty.`);
  return best.sheet;
}
