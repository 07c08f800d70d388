import { LISTED_LEVELS, type ColumnSummary, type NumberSummary } from '$shared/table';
import { distinctValues, type Distinct } from './distinct';
import { BLOCK_ROWS, readBlock, type Column } from './table';

const HISTOGRAM_BINS = 20;
const LISTED_TEXTS = 10;

/** "id", "Customer ID", "customerId", "order_no", "Unnamed: 0"; not "paid", "grid" or "lipid". */
const IDENTIFIER_NAMES = [
  /(^|[^\p{L}])(id|uuid|guid|key|nr|no\.?)$/iu,
  /\p{Ll}(Id|ID)$/u,
  /^(id[_ .].*|#|idx|index|obs|(row|case|record|serial)[_ .]?(id|num|number|names?)?|unnamed: 0)$/iu,
];

function summariseNumbers({ values, counts }: Distinct, present: number): NumberSummary {
  const [min, max] = [values[0], values[values.length - 1]];
  // Sums are taken in units of a power of two near the largest value, which is exact and cannot overflow.
  const unit = 2 ** Math.min(1023, Math.floor(Math.log2(Math.max(-min, max) || 1)));
  let whole = true;
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    sum += (values[i] / unit) * counts[i];
    whole &&= Number.isInteger(values[i]);
  }
  const mean = sum / present;
  const span = max / unit - min / unit;
  // Bins of a fractional width would hold unequal numbers of whole values, and so draw a comb.
  const wholeWidth = whole && Number.isSafeInteger(max - min) && Math.ceil((max - min + 1) / HISTOGRAM_BINS);
  const binWidth = wholeWidth || (span / HISTOGRAM_BINS) * unit;
  const bins = span === 0 ? 1 : wholeWidth ? Math.ceil((max - min + 1) / wholeWidth) : HISTOGRAM_BINS;
  const histogram = new Array<number>(bins).fill(0);
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    squares += (values[i] / unit - mean) ** 2 * counts[i];
    histogram[Math.min(bins - 1, Math.floor((values[i] / unit - min / unit) / (binWidth / unit || 1)))] += counts[i];
  }
  const ranked = (rank: number): number => {
    let i = 0;
    for (let seen = counts[0]; seen <= rank; seen += counts[i]) i++;
    return values[i];
  };
  /** Interpolated as in R's default and a spreadsheet's QUARTILE. */
  const quantile = (share: number): number => {
    const rank = share * (present - 1);
    return ranked(Math.floor(rank)) * (1 - (rank % 1)) + ranked(Math.ceil(rank)) * (rank % 1);
  };
  const deviation = Math.sqrt(squares / Math.max(1, present - 1)) * unit;
  const quartiles: NumberSummary['quartiles'] = [quantile(0.25), quantile(0.5), quantile(0.75)];
  return { min, max, mean: mean * unit, deviation, quartiles, whole, binWidth, histogram };
}

function listLevels({ type, levels }: Column, { values, counts }: Distinct): ColumnSummary['levels'] {
  const rows = new Int32Array(levels.length);
  values.forEach((level, i) => (rows[level] = counts[i]));
  const most = type === 'text' ? LISTED_TEXTS : LISTED_LEVELS;
  const codes = levels.map((_, code) => code);
  const listed = codes.length > most ? codes.sort((a, b) => rows[b] - rows[a]).slice(0, most) : codes;
  return listed.sort((a, b) => a - b).map((code) => ({ name: levels[code], rows: rows[code] }));
}

/**
 * Being different in every row is not enough, since prices and weights often are. The name has to say so too, or the
 * column has to be an unnamed one that counts the rows, as R and pandas write it.
 */
function isIdentifier({ name, type }: Column, cells: Float64Array, summary: ColumnSummary): boolean {
  const { distinct, missing, numbers } = summary;
  if (type === 'date' || distinct < 3 || distinct < 0.99 * (cells.length - missing)) return false;
  if (type === 'text') return true;
  if (numbers && !numbers.whole) return false;
  if (IDENTIFIER_NAMES.some((pattern) => pattern.test(name))) return true;
  const countsRows = cells[0] <= 1 && cells.every((cell, row) => cell === cells[0] + row);
  return type === 'numeric' && /^(Column 1|X|\.\.\.1)$/.test(name) && countsRows && cells.length >= 20;
}

/** `cells` is room for one number in each row. */
export function summariseColumn(column: Column, cells: Float64Array): ColumnSummary {
  column.blocks.forEach((_, index) => readBlock(column.blocks, index, cells.subarray(index * BLOCK_ROWS)));
  const distinct = distinctValues(cells);
  let present = 0;
  for (let i = 0; i < distinct.counts.length; i++) present += distinct.counts[i];
  const { name, type } = column;
  const summary: ColumnSummary = {
    name,
    type,
    missing: cells.length - present,
    distinct: distinct.values.length,
    identifier: false,
  };
  if (type !== 'numeric' && type !== 'date') summary.levels = listLevels(column, distinct);
  else if (present > 0) summary.numbers = summariseNumbers(distinct, present);
  return { ...summary, identifier: isIdentifier(column, cells, summary) };
}
