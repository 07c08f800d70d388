import { sharedArray } from '../../memory';
import { termCountOf, writeTerms, type Basis } from '../../model/expansion';
import type { Linear } from '../../model/linear';
import { defineTask, ranges, settle, type Run, type TaskContext, type ThreadTask } from '../../run';
import type { Dataset } from '../../table/dataset';
import { cellAt, gather } from '../../table/table';
import { targetMean } from '../../table/target';

/** How the target and the weights are put on a standard scale. */
export interface Response {
  /** The classes that have rows, and their shares by weight. The first is the reference. Empty for regression. */
  present: number[];
  shares: number[];
  /** A number becomes (value − centre) / spread. */
  centre: number;
  spread: number;
  /** Weights are divided by this, so that they add up to the number of rows. */
  meanWeight: number;
}

/** A linear model to be fitted. Its parameters are held by score: the intercept, and then a coefficient for each term. */
export interface Problem {
  data: Dataset;
  basis: Basis;
  response: Response;
  /** Batch after batch, the values that an earlier pass worked out. A batch that is still to come begins with 0. */
  kept?: Float64Array;
  /** Whether there is no memory to keep them in. */
  streamed?: boolean;
}

/** The parameters of one score. */
export const widthOf = ({ basis }: Problem): number => 1 + termCountOf(basis);

/** The reference class has none. */
export const scoresOf = ({ data, response }: Problem): number => (data.classes ? response.present.length - 1 : 1);

export const withRows = ({ data, basis, response, streamed }: Problem, rows: Int32Array): Problem => ({
  data: { ...data, rows },
  basis,
  response,
  streamed,
});

export const MOST_KEPT_CELLS = 1e7;

/** For a fit of many passes. Coding the rows is half the cost of each, so a small enough table is coded only once. */
export function keepingValues(problem: Problem): Problem {
  const cells = problem.data.rows.length * widthOf(problem);
  return problem.streamed || cells > MOST_KEPT_CELLS ? problem : { ...problem, kept: sharedArray('f64', cells) };
}

export const responseTask = defineTask('linear.response', (data: Dataset): Response => {
  const { rows, target, weights, classes } = data;
  const means = targetMean(data);
  const present = classes ? [...means.keys()].filter((code) => means[code] > 0) : [];
  let [total, spread] = [0, 0];
  for (let place = 0; place < rows.length; place++) {
    const row = rows[place];
    total += weights ? cellAt(weights, row) : 1;
    spread += Math.abs(cellAt(target, row) - means[0]) / rows.length;
  }
  const shares = present.map((code) => means[code]);
  const scale = classes ? { centre: 0, spread: 1 } : { centre: means[0], spread: spread || 1 };
  return { present, shares, ...scale, meanWeight: total / rows.length };
});

export interface Batch {
  count: number;
  /** Term after term, beginning with the intercept's ones. */
  values: Float64Array;
  /** The standardised number, or the place of the class among those present. */
  target: Float64Array;
  weights: Float64Array;
}

/** Not a power of two, at which the cells of a row would all compete for one set of the cache. */
export const BATCH_ROWS = 264;

/** The only way in which a fit reads its rows, so that it needs memory for one batch however many there are. */
export function* batchesOf(problem: Problem, context: TaskContext): Generator<Batch> {
  const { data, basis, response, kept } = problem;
  const width = widthOf(problem);
  const room = kept ?? new Float64Array(width * Math.min(BATCH_ROWS, data.rows.length));
  for (let first = 0; first < data.rows.length; first += BATCH_ROWS) {
    const rows = data.rows.subarray(first, first + BATCH_ROWS);
    const count = rows.length;
    const values = room.subarray(kept ? first * width : 0);
    if (!kept || values[0] === 0) {
      writeTerms(basis, data.features, rows, values.subarray(count));
      values.fill(1, 0, count);
    }
    const target = gather(data.target, rows);
    const weights = data.weights ? gather(data.weights, rows) : new Float64Array(count).fill(1);
    for (let row = 0; row < count; row++) {
      target[row] = data.classes
        ? response.present.indexOf(target[row])
        : (target[row] - response.centre) / response.spread;
      weights[row] /= response.meanWeight;
    }
    yield { count, values, target, weights };
    context.advance(count / data.rows.length);
  }
}

/** Some of the batches. Once their values are kept, the columns need not travel, which for thousands takes longer than the pass. */
function partFor(problem: Problem, first: number, end: number): Problem {
  const { data, basis } = problem;
  const rows = data.rows.subarray(first * BATCH_ROWS, end * BATCH_ROWS);
  const cells = BATCH_ROWS * widthOf(problem);
  const kept = problem.kept?.subarray(first * cells);
  if (!kept?.[(end - first - 1) * cells]) return { ...withRows(problem, rows), kept };
  const preparation = { ...basis.preparation, codings: [] };
  return { ...problem, data: { ...data, rows, features: [] }, basis: { ...basis, preparation }, kept };
}

/** The multiplications that make a task worth its message. */
const WORK_FOR_A_PART = 1e7;
export const MOST_PARTS = 8;
/** Partial sums may take this many numbers together, unless two alone need more. */
export const MOST_CELLS = 2e7;

/**
 * Runs a pass over the rows in parts, whose number does not depend on the threads, so that neither do their sums.
 * `work` is the multiplications for a row, and `cells` the size of one part's answer.
 */
export function inParts<Input extends { problem: Problem }, Output>(
  run: Run,
  task: ThreadTask<Input, Output>,
  input: Input,
  { work, cells = 1 }: { work: number; cells?: number },
): Promise<Output[]> {
  const { problem } = input;
  const { rows } = problem.data;
  const wanted = Math.min(MOST_PARTS, (rows.length * work) / WORK_FOR_A_PART, Math.max(2, MOST_CELLS / cells));
  const parts = ranges(Math.ceil(rows.length / BATCH_ROWS), 2 ** Math.floor(Math.log2(Math.max(1, wanted))));
  return settle(
    parts.map(([first, end]) => {
      const part = partFor(problem, first, end);
      return run.spawn(task, { ...input, problem: part }, 'normal', 1 / parts.length);
    }),
  );
}

/** The score of a class that has no rows, where the reference class's is 0. */
const ABSENT = -30;

export function predictorOf(problem: Problem, point: Float64Array): Linear {
  const { data, basis, response } = problem;
  const { present, centre, spread } = response;
  const width = widthOf(problem);
  const outputs = data.classes || 1;
  const intercepts = new Float64Array(outputs).fill(ABSENT);
  const coefficients = new Float64Array(outputs * (width - 1));
  if (data.classes) intercepts[present[0]] = 0;
  (data.classes ? present.slice(1) : [0]).forEach((output, score) => {
    const own = point.subarray(score * width, (score + 1) * width).map((value) => spread * value);
    intercepts[output] = centre + own[0];
    coefficients.set(own.subarray(1), output * (width - 1));
  });
  const model = { form: 'linear', ...basis, outputs } as const;
  if (outputs !== 2) return { ...model, link: data.classes ? 'softmax' : 'identity', intercepts, coefficients };
  const logOdds = Float64Array.of(intercepts[1] - intercepts[0]);
  return { ...model, link: 'logistic', intercepts: logOdds, coefficients: coefficients.slice(width - 1) };
}
