import { roundUp } from '$shared/numbers';
import { layOut, newMemory } from '../kernels/arena';
import { quartetBytes, radialForm, radialKernels, type RadialKernels } from '../kernels/svm';
import { encode } from '../prepare/encode';
import type { Preparation } from '../prepare/preparation';
import type { TaskContext } from '../run';
import type { Feature } from '../table/dataset';
import { Coupling } from './coupling';

interface LinearBasis {
  kernel: 'linear';
  /** By machine, then by column of the prepared matrix. */
  weights: Float64Array;
}

interface RadialBasis {
  kernel: 'radial';
  gamma: number;
  /** The prepared rows that any machine uses, one after another, each followed by its sum of squares. */
  vectors: Float32Array;
  /** Machine `m` has the entries from `ends[m - 1]`, or 0, up to `ends[m]`: each a vector and its coefficient. */
  ends: Int32Array;
  members: Int32Array;
  coefficients: Float64Array;
}

/** A machine for each pair of classes, in the order of `pairsOf`, or one for a number. */
export interface SupportVectorMachine {
  form: 'svm';
  outputs: number;
  preparation: Preparation;
  /** The codes of those that had rows. Empty for a number. */
  classes: number[];
  basis: LinearBasis | RadialBasis;
  /** By machine. */
  intercepts: Float64Array;
  /** By machine: slope × decision + offset is the log odds of its second class, or the number. */
  slopes: Float64Array;
  offsets: Float64Array;
}

/** Rows are prepared in batches, and meet the support vectors in smaller groups, whose kernel values stay in the cache. */
const BATCH_ROWS = 256;
const GROUP_ROWS = 32;
const LEAST_BYTES = 2 ** 26;

/** Gives the decision values of up to `capacity` rows without their intercepts, by machine and then by row. */
type Decide = (rows: Int32Array, sums: Float64Array) => void;

function linearDecider(
  { preparation }: SupportVectorMachine,
  { weights }: LinearBasis,
  features: Feature[],
  capacity: number,
): Decide {
  const { width } = preparation;
  const points = new Float64Array(capacity * width);
  return (rows, sums) => {
    encode(preparation, features, rows, points, 'byRow');
    for (let machine = 0; machine * capacity < sums.length; machine++) {
      for (let row = 0; row < rows.length; row++) {
        let sum = 0;
        for (let term = 0; term < width; term++) sum += weights[machine * width + term] * points[row * width + term];
        sums[machine * capacity + row] = sum;
      }
    }
  };
}

/** Each thread has one memory for scoring, and replaces it when a model needs a larger one. */
let own: { buffer: SharedArrayBuffer; kernels: RadialKernels } | undefined;

function radialDecider(
  { preparation }: SupportVectorMachine,
  basis: RadialBasis,
  features: Feature[],
  capacity: number,
): Decide {
  const { width } = preparation;
  const { gamma, vectors, ends, members, coefficients } = basis;
  const count = vectors.length / (width + 1);
  const pointBytes = 4 * (width + 1);
  const rowBytes = 4 * Math.min(GROUP_ROWS, roundUp(capacity, 8));
  const entries = members.length + 3 * ends.length;
  const { at, bytes } = layOut({
    vectors: count * pointBytes,
    centres: 4 * roundUp(count, 4),
    quartets: quartetBytes(count, width),
    rows: 4 * roundUp(count, 4),
    values: count * rowBytes,
    points: BATCH_ROWS * pointBytes,
    panels: GROUP_ROWS * pointBytes,
    entries: 4 * entries,
    amounts: 8 * entries,
    sums: 8 * GROUP_ROWS,
  });
  if (!own || own.buffer.byteLength < bytes) {
    const memory = newMemory(Math.max(LEAST_BYTES, 2 ** Math.ceil(Math.log2(bytes))));
    own = { buffer: memory.buffer, kernels: radialKernels(memory) };
  }
  const { buffer, kernels } = own;
  const [words, cells] = [new Uint32Array(buffer), new Float32Array(buffer)];
  const amounts = new Float64Array(buffer, at.amounts, entries);
  const groupSums = new Float64Array(buffer, at.sums, GROUP_ROWS);

  cells.set(vectors, at.vectors / 4);
  let longest = 0;
  for (let place = 0; place < roundUp(count, 4); place++) {
    const vector = Math.min(place, count - 1);
    words[at.centres / 4 + place] = at.vectors + vector * pointBytes;
    words[at.rows / 4 + place] = at.values + vector * rowBytes;
    longest = Math.max(longest, vectors[vector * (width + 1) + width]);
  }
  const [rate, direct] = radialForm(gamma, longest);
  kernels.toQuartets(at.centres, count, width, at.quartets, direct);
  // Each machine's list is filled up to a multiple of four with entries that add nothing.
  const starts = new Int32Array(ends.length + 1);
  for (let machine = 0, entry = 0, place = 0; machine < ends.length; starts[++machine] = place) {
    for (const end = ends[machine]; entry < end || place % 4; place++) {
      words[at.entries / 4 + place] = at.values + (entry < end ? members[entry] * rowBytes : 0);
      amounts[place] = entry < end ? coefficients[entry++] : 0;
    }
  }

  return (rows, sums) => {
    encode(preparation, features, rows, cells.subarray(at.points / 4), 'byRow', width + 1);
    kernels.squareLengths(at.points, rows.length, width);
    for (let first = 0; first < rows.length; first += GROUP_ROWS) {
      const size = Math.min(GROUP_ROWS, rows.length - first);
      kernels.toPanels(at.points + first * pointBytes, size, width, at.panels);
      kernels.radialRows(at.quartets, at.rows, count, at.panels, width, 0, size, rate, direct);
      for (let machine = 0; machine < ends.length; machine++) {
        const start = starts[machine];
        groupSums.fill(0);
        kernels.addRows(at.entries + 4 * start, at.amounts + 8 * start, starts[machine + 1] - start, at.sums, 0, size);
        for (let row = 0; row < size; row++) sums[machine * capacity + first + row] = groupSums[row];
      }
    }
  };
}

export function predictSvm(
  model: SupportVectorMachine,
  features: Feature[],
  rows: Int32Array,
  out: Float64Array,
  context?: TaskContext,
): void {
  const { outputs, classes, basis, intercepts, slopes, offsets } = model;
  const capacity = Math.min(BATCH_ROWS, rows.length);
  const decide =
    basis.kernel === 'linear'
      ? linearDecider(model, basis, features, capacity)
      : radialDecider(model, basis, features, capacity);
  const values = new Float64Array(intercepts.length * capacity);
  const coupling = new Coupling(classes.length);
  out.fill(0, 0, rows.length * outputs);
  for (let first = 0; first < rows.length; first += capacity) {
    const batch = rows.subarray(first, first + capacity);
    decide(batch, values);
    for (let machine = 0; machine < intercepts.length; machine++)
      for (let at = machine * capacity, end = at + batch.length; at < end; at++)
        values[at] = slopes[machine] * (values[at] + intercepts[machine]) + offsets[machine];
    if (classes.length === 0) out.set(values.subarray(0, batch.length), first);
    for (let row = 0; classes.length && row < batch.length; row++) {
      const chances = coupling.couple(values, row, capacity);
      for (let k = 0; k < classes.length; k++) out[(first + row) * outputs + classes[k]] = chances[k];
    }
    context?.advance(0);
  }
}
