import { sharesOf } from '$shared/numbers';
import { sharedArray } from '../memory';
import type { Random } from '../random';
import { defineTask, ranges, settle, type Run } from '../run';
import type { Feature } from '../table/dataset';
import { distinctValues, midpoint, type Distinct } from '../table/distinct';
import { gather } from '../table/table';
import { MISSING, type Link, type TreesBuilder } from './tree';

/** Bin 0 holds the missing cells, so a byte has room for 255 levels. */
const LEVELS_PER_COLUMN = 255;
/** A feature with more levels is spread over several columns, commonest first; beyond these its levels count as missing. */
const COLUMNS_PER_FEATURE = 16;

/** The columns that an ensemble learns from. All arrays are shared. */
export interface Bins {
  /** By column: its feature; that feature's number of levels, or 0; its number of bins, bin 0 included. */
  feature: Int32Array;
  levels: Int32Array;
  count: Int32Array;
  /** By column: 1 unless all its learning rows are in one bin. */
  varies: Int32Array;
  /** `stride` places for each column. By bin: the threshold at its upper end, or its level. */
  meaning: Float64Array;
  stride: number;
}

export interface BinningRequest {
  features: Feature[];
  /** The rows to code. Bins are learned from the first `learningRows` alone. */
  rows: Int32Array;
  learningRows: number;
  /** Thresholds are placed on a sample of this many. */
  sampleRows: number;
  /** A bin with fewer rows is joined to its neighbour. */
  fewestRows: number;
  /** Receives each row's bin, in an equal part for each column: a byte where the column `fitsByte`, and otherwise two. */
  codes: Uint8Array;
}

export const fitsByte = ({ count }: Bins, column: number): boolean => count[column] <= 256;

/** A few values too many for a byte, as pixels have, are not worth twice the memory. */
const binsFor = ({ values }: Distinct): number => (values.length <= 300 ? 255 : Infinity);

const columnsFor = ({ levels }: Feature): number =>
  Math.min(COLUMNS_PER_FEATURE, Math.ceil(levels / LEVELS_PER_COLUMN) || 1);

export const columnCount = (features: Feature[]): number => features.reduce((sum, own) => sum + columnsFor(own), 0);

/** Lays out the columns, each with room for `stride` bins, for `fillBins`. */
export function emptyBins(features: Feature[], stride: number): Bins {
  const featureOfColumn = features.flatMap((own, feature) => Array<number>(columnsFor(own)).fill(feature));
  const columns = featureOfColumn.length;
  const [feature, levels, count, varies] = [0, 1, 2, 3].map(() => sharedArray('i32', columns));
  feature.set(featureOfColumn);
  levels.set(featureOfColumn.map((index) => features[index].levels));
  return { feature, levels, count, varies, meaning: sharedArray('f64', columns * stride), stride };
}

/** At most `limit` upper ends for bins of about equal size. A value that would fill a bin gets one to itself. */
export function placeThresholds({ values, counts }: Distinct, limit: number, fewestRows: number): Float64Array {
  let rowsLeft = 0;
  let binsLeft = limit;
  for (let i = 0; i < counts.length; i++) rowsLeft += counts[i];
  const common = rowsLeft / limit;
  for (let i = 0; i < counts.length; i++) {
    if (counts[i] < common) continue;
    rowsLeft -= counts[i];
    binsLeft--;
  }
  const thresholds = new Float64Array(Math.min(limit, values.length + 1));
  let placed = 0;
  for (let i = 0, held = 0; i < values.length - 1 && placed < limit - 1; i++) {
    held += counts[i];
    const roomForAll = values.length - i <= limit - placed;
    const full = roomForAll || counts[i] >= common || counts[i + 1] >= common || held * binsLeft >= rowsLeft;
    if (!full || held < fewestRows) continue;
    thresholds[placed++] = midpoint(values[i], values[i + 1]);
    if (counts[i] < common) {
      rowsLeft -= held;
      binsLeft = Math.max(1, binsLeft - 1);
    }
    held = 0;
  }
  thresholds[placed] = Number.MAX_VALUE;
  return thresholds.subarray(0, placed + 1);
}

function stepOf(cell: number, low: number, scale: number, steps: number): number {
  const step = (cell / 2 - low) * scale + 1;
  return step > steps ? steps + 1 : step > 0 ? step | 0 : 0;
}

/** An even grid over the thresholds' range leaves few, and mostly none, of them to be searched for a cell. */
function codeNumbers(cells: Float64Array, thresholds: Float64Array, codes: Uint8Array | Uint16Array): void {
  const last = thresholds.length - 1;
  const steps = Math.min(32 * last, cells.length, 1 << 15);
  // Halved, so that no difference overflows.
  const low = thresholds[0] / 2;
  const scale = last > 1 ? steps / (thresholds[last - 1] / 2 - low) : 0;
  const firstIn = new Uint16Array(steps + 3);
  for (let i = 0; i < last; i++) firstIn[stepOf(thresholds[i], low, scale, steps) + 1]++;
  for (let step = 1; step < firstIn.length; step++) firstIn[step] += firstIn[step - 1];

  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    const step = stepOf(cell, low, scale, steps);
    let from = firstIn[step];
    for (let to = firstIn[step + 1]; from < to;) {
      const middle = (from + to) >> 1;
      const above = +(cell > thresholds[middle]);
      from += above * (middle + 1 - from);
      to = middle + above * (to - middle);
    }
    codes[i] = cell === cell ? from + 1 : 0;
  }
}

function commonestLevels({ values, counts }: Distinct, part: number): Float64Array {
  const byCount = Array.from(values.keys()).sort((a, b) => counts[b] - counts[a]);
  return Float64Array.from(
    byCount.slice(part * LEVELS_PER_COLUMN, (part + 1) * LEVELS_PER_COLUMN),
    (place) => values[place],
  );
}

function codeLevels(
  cells: Float64Array,
  levels: Float64Array,
  levelCount: number,
  codes: Uint8Array | Uint16Array,
): void {
  const binOf = new Uint8Array(levelCount);
  levels.forEach((level, place) => (binOf[level] = place + 1));
  for (let i = 0; i < cells.length; i++) codes[i] = cells[i] === cells[i] ? binOf[cells[i] | 0] : 0;
}

/** The extremes keep a column whose few other values the sample has missed from looking constant. */
function sampledWithExtremes(cells: Float64Array, sample: Int32Array): Float64Array {
  const sampled = new Float64Array(sample.length + 2);
  for (let i = 0; i < sample.length; i++) sampled[i] = cells[sample[i]];
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < cells.length; i++) {
    if (cells[i] < min) min = cells[i];
    if (cells[i] > max) max = cells[i];
  }
  sampled.set(min <= max ? [min, max] : [NaN, NaN], sample.length);
  return sampled;
}

export const binningTask = defineTask(
  'binning',
  (input: BinningRequest & { bins: Bins; sample: Int32Array | null; columns: [number, number] }, context) => {
    const { features, rows, learningRows, bins, sample, columns } = input;
    const { buffer, byteOffset, length } = input.codes;
    const cells = new Float64Array(rows.length);
    const learning = cells.subarray(0, learningRows);
    const fewestRows = (input.fewestRows * (sample ?? learning).length) / learningRows;
    for (let column = columns[0]; column < columns[1]; column++) {
      const feature = bins.feature[column];
      const { blocks, levels } = features[feature - bins.feature[columns[0]]];
      gather(blocks, rows, cells);
      const distinct = distinctValues(sample && !levels ? sampledWithExtremes(learning, sample) : learning);
      const meaning = levels
        ? commonestLevels(distinct, column - bins.feature.indexOf(feature))
        : placeThresholds(distinct, Math.min(bins.stride - 1, binsFor(distinct)), fewestRows);
      bins.meaning.set(meaning, column * bins.stride + 1);
      bins.count[column] = meaning.length + 1;
      const Codes = fitsByte(bins, column) ? Uint8Array : Uint16Array;
      const codes = new Codes(buffer as ArrayBuffer, byteOffset + (column * length) / bins.count.length, rows.length);
      if (levels) codeLevels(cells, meaning, levels, codes);
      else codeNumbers(cells, meaning, codes);
      bins.varies[column] = +codes.subarray(0, learningRows).some((code) => code !== codes[0]);
      context.advance(0);
    }
  },
);

/** One row from each of `size` even stretches; null where there are not many more rows than that. */
function sampleOf(rows: number, size: number, random: Random): Int32Array | null {
  if (rows < 1.5 * size) return null;
  const sample = sharedArray('i32', size);
  for (let i = 0; i < size; i++) sample[i] = ((i + random.next()) * rows) / size;
  return sample;
}

export async function fillBins(bins: Bins, request: BinningRequest, random: Random, run: Run): Promise<void> {
  const sample = sampleOf(request.learningRows, request.sampleRows, random);
  const parts = Math.min(2 * run.threads, request.codes.length / 100_000);
  await settle(
    ranges(bins.count.length, parts).map((columns) => {
      const features = request.features.slice(bins.feature[columns[0]], bins.feature[columns[1] - 1] + 1);
      return run.spawn(binningTask, { ...request, features, bins, sample, columns });
    }),
  );
}

export const varyingColumns = ({ varies }: Bins): Int32Array =>
  varies.map((_, column) => column).filter((column) => varies[column]);

/** The split that sends a column's bins up to `lastLeft` to the left. */
export function addBinSplit(builder: TreesBuilder, bins: Bins, column: number, lastLeft: number): Link {
  return builder.addThresholdSplit(bins.feature[column], bins.meaning[column * bins.stride + lastLeft]);
}

/** The split that sends each of a column's levels the way of its bin. */
export function addBinSubsetSplit(builder: TreesBuilder, bins: Bins, column: number, wayOfBin: Uint8Array): Link {
  const split = builder.addBlankLevelSplit(bins.feature[column], bins.levels[column]);
  for (let bin = 1, count = bins.count[column]; bin < count; bin++)
    if (wayOfBin[bin] !== MISSING) builder.sendLevel(bins.meaning[column * bins.stride + bin], wayOfBin[bin]);
  return split;
}

/** Adds up amounts that are by column. */
export function byFeature(bins: Bins, parts: ArrayLike<number>[]): number[] {
  const sums = Array<number>(bins.feature.at(-1)! + 1).fill(0);
  for (const part of parts) bins.feature.forEach((feature, column) => (sums[feature] += part[column]));
  return sums;
}

/** Each feature's share of the gains. */
export const importanceOf = (bins: Bins, gains: ArrayLike<number>[]): number[] => sharesOf(byFeature(bins, gains));
