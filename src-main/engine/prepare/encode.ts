import type { Feature } from '../table/dataset';
import { gather } from '../table/table';
import { termCount, type LevelCoding, type NumberCoding, type Preparation } from './preparation';

export type Matrix = Float64Array | Float32Array | Uint8Array;

/** Few enough that the cache lines of a batch, written a term at a time, stay in the first-level cache. */
const BATCH_ROWS = 256;

export const logOf = (cell: number, { least, shift }: NonNullable<NumberCoding['log']>): number =>
  Math.log(Math.max(cell, least) + shift);

/** The values of one of a coding's terms, before they are centred and scaled. */
function termValues({ fill, log }: NumberCoding, term: number, cells: Float64Array, values: Float64Array): void {
  if (term > 0 || fill === null) {
    for (let i = 0; i < cells.length; i++) values[i] = +(cells[i] !== cells[i]);
  } else {
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      values[i] = cell !== cell ? fill : log ? logOf(cell, log) : cell;
    }
  }
}

/** A row has at most one of a category's terms, which begin at `first`, so its level is looked up only once. */
function writeLevels(
  { centres, scales }: Preparation,
  { termOf, terms }: LevelCoding,
  first: number,
  cells: Float64Array,
  out: Matrix,
  [start, rowStep, termStep]: number[],
): void {
  for (let term = first; term < first + terms; term++) {
    const absent = (0 - centres[term]) * (1 / scales[term]);
    const from = start + term * termStep;
    if (rowStep === 1) out.fill(absent, from, from + cells.length);
    else for (let i = 0, at = from; i < cells.length; i++, at += rowStep) out[at] = absent;
  }
  const missing = termOf.length - 1;
  for (let i = 0; i < cells.length; i++) {
    const term = first + termOf[cells[i] < missing ? cells[i] : missing];
    if (term >= first) out[start + i * rowStep + term * termStep] = (1 - centres[term]) * (1 / scales[term]);
  }
}

/** Term `t` of row `i` goes to `out[start + i * rowStep + t * termStep]`. */
function writeTerms(
  preparation: Preparation,
  features: Feature[],
  rows: Int32Array,
  out: Matrix,
  steps: number[],
): void {
  const { codings, centres, scales } = preparation;
  const [start, rowStep, termStep] = steps;
  const cells = new Float64Array(rows.length);
  const values = new Float64Array(rows.length);
  let term = 0;
  for (const coding of codings) {
    gather(features[coding.feature].blocks, rows, cells);
    if (coding.kind === 'levels') {
      writeLevels(preparation, coding, term, cells, out, steps);
      term += coding.terms;
      continue;
    }
    for (let own = 0, count = termCount(coding); own < count; own++, term++) {
      termValues(coding, own, cells, values);
      const centre = centres[term];
      const factor = 1 / scales[term];
      for (let i = 0, at = start + term * termStep; i < values.length; i++, at += rowStep)
        out[at] = (values[i] - centre) * factor;
    }
  }
}

function writeComponents(
  preparation: Preparation,
  features: Feature[],
  rows: Int32Array,
  out: Matrix,
  [start, rowStep, componentStep]: number[],
): void {
  const { loadings, width, centres } = preparation as Required<Preparation>;
  const count = centres.length;
  const terms = new Float64Array(rows.length * count);
  writeTerms(preparation, features, rows, terms, [0, count, 1]);
  for (let i = 0; i < rows.length; i++) {
    for (let k = 0; k < width; k++) {
      let sum = 0;
      for (let term = 0; term < count; term++) sum += terms[i * count + term] * loadings[k * count + term];
      out[start + i * rowStep + k * componentStep] = sum;
    }
  }
}

/** Writes the matrix of `rows`. `stride` is the distance between its rows, or its columns, where they are padded. */
export function encode<Out extends Matrix>(
  preparation: Preparation,
  features: Feature[],
  rows: Int32Array,
  out: Out,
  layout: 'byRow' | 'byColumn',
  stride = layout === 'byRow' ? preparation.width : rows.length,
): Out {
  const [rowStep, columnStep] = layout === 'byRow' ? [stride, 1] : [1, stride];
  const write = preparation.loadings ? writeComponents : writeTerms;
  for (let first = 0; first < rows.length; first += BATCH_ROWS)
    write(preparation, features, rows.subarray(first, first + BATCH_ROWS), out, [first * rowStep, rowStep, columnStep]);
  return out;
}
