import { sumOf } from '$shared/numbers';
import { LISTED_LEVELS, type ColumnSummary } from '$shared/table';
import { eachBlock, summariseNumbers } from './number-summary';
import { cellAt, type Column } from './table';

const LISTED_TEXTS = 10;

/** "id", "Customer ID", "customerId", "order_no", "Unnamed: 0"; not "paid", "grid" or "lipid". */
const IDENTIFIER_NAMES = [
  /(^|[^\p{L}])(id|uuid|guid|key|nr|no\.?)$/iu,
  /\p{Ll}(Id|ID)$/u,
  /^(id[_ .].*|#|idx|index|obs|(row|case|record|serial)[_ .]?(id|num|number|names?)?|unnamed: 0)$/iu,
];

function summariseLevels(
  { type, levels, blocks }: Column,
  unkept: number,
): Pick<ColumnSummary, 'distinct' | 'levels'> & { present: number; approximate: boolean } {
  const rows = new Int32Array(levels.length);
  eachBlock(blocks, (cells) => {
    for (let i = 0; i < cells.length; i++) if (cells[i] === cells[i]) rows[cells[i] | 0]++;
  });
  const most = type === 'text' ? LISTED_TEXTS : LISTED_LEVELS;
  const codes = levels.map((_, code) => code);
  const listed = codes.length > most ? codes.sort((a, b) => rows[b] - rows[a]).slice(0, most) : codes;
  const present = sumOf(rows);
  const used = rows.reduce((sum, count) => sum + Math.sign(count), 0);
  return {
    present,
    distinct: unkept > 0 ? Math.min(present, used - 1 + unkept) : used,
    approximate: unkept > 0,
    levels: listed.sort((a, b) => a - b).map((code) => ({ name: levels[code], rows: rows[code] })),
  };
}

function countsRows({ blocks }: Column): boolean {
  const first = cellAt(blocks, 0);
  let counts = first <= 1;
  eachBlock(blocks, (cells, firstRow) => (counts &&= cells.every((cell, row) => cell === first + firstRow + row)));
  return counts;
}

/**
 * Being different in every row is not enough, since prices and weights often are. The name has to say so too, or the
 * column has to be an unnamed one that counts the rows, as R and pandas write it.
 */
function isIdentifier(column: Column, rows: number, summary: ColumnSummary): boolean {
  const { name, type, distinct, missing, numbers, approximate } = summary;
  if (type === 'date' || distinct < 3 || distinct < (approximate ? 0.97 : 0.99) * (rows - missing)) return false;
  if (type === 'text') return true;
  if (numbers && !numbers.whole) return false;
  if (IDENTIFIER_NAMES.some((pattern) => pattern.test(name))) return true;
  return type === 'numeric' && /^(Column 1|X|\.\.\.1)$/.test(name) && rows >= 20 && countsRows(column);
}

/** Takes memory by the level, but not by the row. `unkept` is about how many different texts the last level stands for. */
export function summariseColumn(column: Column, { unkept = 0 }: { unkept?: number } = {}): ColumnSummary {
  const { name, type, blocks } = column;
  const rows = blocks.reduce((sum, { length }) => sum + length, 0);
  const { present, approximate, ...found } =
    type === 'numeric' || type === 'date' ? summariseNumbers(blocks, rows) : summariseLevels(column, unkept);
  const summary: ColumnSummary = { name, type, missing: rows - present, identifier: false, ...found };
  if (approximate) summary.approximate = true;
  return { ...summary, identifier: isIdentifier(column, rows, summary) };
}
