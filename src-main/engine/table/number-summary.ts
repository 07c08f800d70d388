import { EXACT_DISTINCT, type NumberSummary } from '$shared/table';
import { distinctValues, type Distinct } from './distinct';
import { DistinctCounter } from './distinct-counter';
import { BLOCK_ROWS, readBlock, type Block } from './table';

const HISTOGRAM_BINS = 20;

/** Goes through a column's numbers, a part at a time. A part may hold NaNs, and lasts until the next is handed over. */
type Parts = (visit: (part: Distinct) => void) => void;

const room = new Float64Array(BLOCK_ROWS);
const ones = new Int32Array(BLOCK_ROWS).fill(1);

export function eachBlock(blocks: Block[], visit: (cells: Float64Array, firstRow: number) => void): void {
  blocks.forEach((_, index) => visit(readBlock(blocks, index, room), index * BLOCK_ROWS));
}

interface Extent {
  min: number;
  max: number;
  whole: boolean;
  present: number;
}

function widen(extent: Extent, { values, counts }: Distinct): void {
  let { min, max, whole, present } = extent;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value !== value) continue;
    if (value < min) min = value;
    if (value > max) max = value;
    whole &&= Number.isInteger(value);
    present += counts[i];
  }
  Object.assign(extent, { min, max, whole, present });
}

/** Mean, spread and histogram. Sums are in units of a power of two near the largest value, which is exact and cannot overflow. */
function measure(parts: Parts, { min, max, whole, present }: Extent): Omit<NumberSummary, 'quartiles'> {
  const unit = 2 ** Math.min(1023, Math.floor(Math.log2(Math.max(-min, max) || 1)));
  const low = min / unit;
  const span = max / unit - low;
  // Bins of a fractional width would hold unequal numbers of whole values, and so draw a comb.
  const wholeWidth = whole && Number.isSafeInteger(max - min) && Math.ceil((max - min + 1) / HISTOGRAM_BINS);
  const binWidth = wholeWidth || (span / HISTOGRAM_BINS) * unit;
  const bins = span === 0 ? 1 : wholeWidth ? Math.ceil((max - min + 1) / wholeWidth) : HISTOGRAM_BINS;
  const step = binWidth / unit || 1;
  const histogram = new Int32Array(bins);
  const total = { rows: 0, mean: 0, squares: 0 };
  parts(({ values, counts }) => {
    let rows = 0;
    let sum = 0;
    for (let i = 0; i < values.length; i++) {
      const value = values[i] / unit;
      if (value !== value) continue;
      rows += counts[i];
      sum += value * counts[i];
      histogram[Math.min(bins - 1, Math.floor((value - low) / step))] += counts[i];
    }
    if (rows === 0) return;
    const mean = sum / rows;
    let squares = 0;
    for (let i = 0; i < values.length; i++) {
      const offset = values[i] / unit - mean;
      if (offset === offset) squares += offset * offset * counts[i];
    }
    // Parts are joined as by Chan, Golub and LeVeque (1979).
    const share = rows / (total.rows + rows);
    total.squares += squares + (mean - total.mean) ** 2 * total.rows * share;
    total.mean += (mean - total.mean) * share;
    total.rows += rows;
  });
  const deviation = Math.sqrt(total.squares / Math.max(1, present - 1)) * unit;
  return { min, max, mean: total.mean * unit, deviation, whole, binWidth, histogram: [...histogram] };
}

function totalOf(counts: Int32Array): number {
  let total = 0;
  for (let i = 0; i < counts.length; i++) total += counts[i];
  return total;
}

function placeOfRank(counts: Int32Array, rank: number): number {
  let place = 0;
  for (let seen = counts[0]; seen <= rank; seen += counts[place]) place++;
  return place;
}

/** Interpolated as in R's default and a spreadsheet's QUARTILE. */
function quartilesOf({ values, counts }: Distinct): NumberSummary['quartiles'] {
  const present = totalOf(counts);
  const ranked = (rank: number): number => values[placeOfRank(counts, rank)];
  const quantile = (share: number): number => {
    const rank = share * (present - 1);
    return ranked(Math.floor(rank)) * (1 - (rank % 1)) + ranked(Math.ceil(rank)) * (rank % 1);
  };
  return [quantile(0.25), quantile(0.5), quantile(0.75)];
}

/** Takes one row from each stretch of rows, at a place that keeps changing, so that no period in the rows is met in step. */
class Sample {
  private readonly cells: Float64Array;
  private taken = 0;

  constructor(private readonly rows: number) {
    this.cells = new Float64Array(Math.min(rows, 2 * EXACT_DISTINCT));
  }

  take(block: Float64Array, firstRow: number): void {
    const { cells, rows } = this;
    const stride = rows / cells.length;
    for (; this.taken < cells.length; this.taken++) {
      const within = (Math.imul(this.taken, 0x9e3779b1) >>> 0) / 2 ** 32;
      const row = Math.floor(this.taken * stride) + Math.floor(within * Math.floor(stride));
      if (row >= firstRow + block.length) return;
      cells[this.taken] = block[row - firstRow];
    }
  }

  distinct(): Distinct {
    return distinctValues(this.cells);
  }
}

interface Numbers {
  present: number;
  distinct: number;
  approximate: boolean;
  numbers?: NumberSummary;
}

/** A column with few enough different values is summed up from their counts. Any other is gone through again. */
export function summariseNumbers(blocks: Block[], rows: number): Numbers {
  const counter = blocks.length === 1 ? null : new DistinctCounter();
  if (counter) eachBlock(blocks, (cells) => counter.addAll(cells));
  const exact = counter ? counter.exact() : distinctValues(readBlock(blocks, 0, room));
  const extent = { min: Infinity, max: -Infinity, whole: true, present: 0 };
  if (exact) {
    widen(extent, exact);
    const { present } = extent;
    if (present === 0) return { present, distinct: 0, approximate: false };
    const numbers = { ...measure((visit) => visit(exact), extent), quartiles: quartilesOf(exact) };
    return { present, distinct: exact.values.length, approximate: false, numbers };
  }
  const sample = new Sample(rows);
  eachBlock(blocks, (values, firstRow) => {
    widen(extent, { values, counts: ones });
    sample.take(values, firstRow);
  });
  const parts: Parts = (visit) => eachBlock(blocks, (values) => visit({ values, counts: ones }));
  const numbers = { ...measure(parts, extent), quartiles: quartilesOf(sample.distinct()) };
  const distinct = Math.min(extent.present, Math.max(EXACT_DISTINCT + 1, counter!.count));
  return { present: extent.present, distinct, approximate: true, numbers };
}
