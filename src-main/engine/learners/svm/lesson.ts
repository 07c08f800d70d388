import type { svm } from '$shared/learners/svm';
import { sumOf } from '$shared/numbers';
import type { SettingsOf } from '$shared/settings';
import { sequence, sharedArray, sharedCopy } from '../../memory';
import { pairsOf } from '../../model/coupling';
import { learnPreparation } from '../../prepare';
import { encode } from '../../prepare/encode';
import type { Preparation } from '../../prepare/preparation';
import { Random } from '../../random';
import { defineTask, type TaskContext } from '../../run';
import type { Dataset } from '../../table/dataset';
import { spacedRows } from '../../table/sample';
import { gather } from '../../table/table';
import { targetMean } from '../../table/target';
import { assignFolds, foldsWithin } from '../../validation/folds';
import type { Bounds, Problem } from './dual';

export type Settings = SettingsOf<typeof svm>;

/** Settings with nothing left to choose. */
export interface Choice {
  scale: boolean;
  cost: number;
  /** Of the radial kernel only. */
  gamma?: number;
}

/** A dataset as the solvers want it. Arrays are by place in its rows. */
export interface Lesson {
  preparation: Preparation;
  points: Float32Array;
  /** By column of the points. */
  variances: Float64Array;
  /** The codes of the classes that have rows; empty for a number. */
  classes: number[];
  /** Class codes, or the number less its `mean`, over its `deviation`. */
  target: Float64Array;
  mean: number;
  deviation: number;
  /** Their mean is 1, so that the cost means the same whatever their unit. */
  weights: Float64Array;
  folds: number;
  foldOf: Uint8Array;
  /** By class code: the places of its rows. A number has one list of all. */
  placesOf: Int32Array[];
  /** The rows of the largest machine. */
  mostRows: number;
}

const MEASURED_ROWS = 4000;
const MEASURED_CELLS = 1e7;
const ENCODED_AT_ONCE = 8192;

/**
 * No machine depends on where the origin is, but single precision and coordinate descent both want it amid the rows.
 * The radial kernel skips zeros, so for it a column that is often zero stays so.
 */
function centred(
  preparation: Preparation,
  { features, rows }: Dataset,
  { kernel }: Settings,
): Pick<Lesson, 'preparation' | 'variances'> {
  const { width, loadings, centres, scales } = preparation;
  const sample = spacedRows(rows, Math.min(MEASURED_ROWS, Math.ceil(MEASURED_CELLS / (width + 1))));
  const cells = encode(preparation, features, sample, new Float64Array(sample.length * width), 'byColumn');
  const [means, variances] = [new Float64Array(width), sharedArray('f64', width)];
  for (let term = 0; term < width; term++) {
    const column = cells.subarray(term * sample.length, (term + 1) * sample.length);
    let [sum, squares, zeros] = [0, 0, 0];
    for (let row = 0; row < column.length; row++) {
      sum += column[row];
      zeros += +(column[row] === 0);
    }
    const mean = sum / column.length;
    means[term] = kernel === 'radial' && zeros >= column.length / 3 ? 0 : mean;
    for (let row = 0; row < column.length; row++) squares += (column[row] - mean) ** 2;
    variances[term] = squares / column.length;
  }
  if (loadings) return { preparation, variances };
  const moved = centres.map((centre, term) => centre + means[term] * scales[term]);
  return { preparation: { ...preparation, centres: sharedCopy('f64', moved) }, variances };
}

function standardised(data: Dataset, weights: Float64Array): Pick<Lesson, 'target' | 'mean' | 'deviation'> {
  const target = gather(data.target, data.rows, sharedArray('f64', data.rows.length));
  if (data.classes) return { target, mean: 0, deviation: 1 };
  const [mean] = targetMean(data);
  const squares = target.reduce((sum, value, place) => sum + weights[place] * (value - mean) ** 2, 0);
  const deviation = Math.sqrt(squares / Math.max(1, target.length - 1));
  target.forEach((value, place) => (target[place] = deviation && (value - mean) / deviation));
  return { target, mean, deviation };
}

function groupByClass(target: Float64Array, classes: number): Int32Array[] {
  if (classes === 0) return [sequence(target.length)];
  const groups = Array.from({ length: classes }, (): number[] => []);
  for (let place = 0; place < target.length; place++) groups[target[place]].push(place);
  return groups.map((places) => sharedCopy('i32', places));
}

interface LessonInput {
  data: Dataset;
  settings: Settings;
  scale: boolean;
  folds: number;
  seed: number;
}

function lessonOf({ data, settings, scale, folds: wanted, seed }: LessonInput, context: TaskContext): Lesson {
  const folds = foldsWithin(data, wanted);
  const { features, rows } = data;
  const coded = centred(learnPreparation(data, { ...settings, scale, use: 'distances' }, context), data, settings);
  const { width } = coded.preparation;
  const points = sharedArray('f32', rows.length * width);
  for (let first = 0; first < rows.length; first += ENCODED_AT_ONCE) {
    context.advance(0);
    const batch = rows.subarray(first, first + ENCODED_AT_ONCE);
    encode(coded.preparation, features, batch, points.subarray(first * width), 'byRow');
  }
  const weights = sharedArray('f64', rows.length).fill(1);
  if (data.weights) {
    const mean = sumOf(gather(data.weights, rows, weights)) / rows.length;
    weights.forEach((weight, place) => (weights[place] = weight / mean));
  }
  const answers = standardised(data, weights);
  const placesOf = groupByClass(answers.target, data.classes);
  const sizes = placesOf.map(({ length }) => length);
  const [largest, next = 0] = sizes.toSorted((a, b) => b - a);
  return {
    ...coded,
    ...answers,
    points,
    weights,
    classes: data.classes ? [...sizes.keys()].filter((code) => sizes[code] > 0) : [],
    placesOf,
    folds,
    foldOf: assignFolds(data, folds, new Random(seed, 'svm folds')),
    mostRows: largest + next,
  };
}

export const lessonTask = defineTask('svm.lesson', lessonOf);

/** The two classes of a machine; null for a number. */
export type Pair = [number, number] | null;

export const machinesOf = ({ classes }: Lesson): Pair[] => (classes.length ? pairsOf(classes) : [null]);

export function problemOf({ points, preparation, target, placesOf }: Lesson, pair: Pair, epsilon: number): Problem {
  const { width } = preparation;
  if (!pair) return { points, width, places: placesOf[0], target, epsilon };
  const [first, second] = pair.map((code) => placesOf[code]);
  const places = new Int32Array(first.length + second.length);
  places.set(first);
  places.set(second, first.length);
  return {
    points,
    width,
    places,
    target: new Float64Array(places.length).fill(1).fill(-1, 0, first.length),
    epsilon: 0,
  };
}

export function boundsOf(
  { classes, weights, foldOf }: Lesson,
  { places, target }: Problem,
  cost: number,
  heldOut = -1,
): Bounds {
  const [low, high] = [new Float64Array(places.length), new Float64Array(places.length)];
  for (let row = 0; row < places.length; row++) {
    if (foldOf[places[row]] === heldOut) continue;
    const limit = cost * weights[places[row]];
    if (classes.length === 0 || target[row] < 0) low[row] = -limit;
    if (classes.length === 0 || target[row] > 0) high[row] = limit;
  }
  return { low, high };
}
