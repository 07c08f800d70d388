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
}

/** The parameters of one score. */
export const widthOf = ({ basis }: Problem): number => 1 + termCountOf(basis);

/** The reference class has none. */
export const scoresOf = ({ data, response }: Problem): number => (data.classes ? response.present.length - 1 : 1);

export const withRows = (problem: Problem, rows: Int32Array): Problem => ({
  ...problem,
  data: { ...problem.data, rows },
});

export const responseTask = defineTask('linear.response', (data: Dataset): Response => {
  const { rows, target, weights, classes } = data;
  const means = targetMean(data);
  const present = classes ? [...means.keys()].filter((code) => means[code] > 0) : [];
  let [total, farthest] = [0, 0];
  for (const row of rows) {
    total += weights ? cellAt(weights, row) : 1;
    farthest = Math.max(farthest, Math.abs(cellAt(target, row) - means[0]));
  }
  const shares = present.map((code) => means[code]);
  const scale = classes ? { centre: 0, spread: 1 } : { centre: means[0], spread: farthest || 1 };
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

export const BATCH_ROWS = 256;

/** The only way in which a fit reads its rows, so that it needs memory for one batch however many there are. */
export function* batchesOf(problem: Problem, context: TaskContext): Generator<Batch> {
  const { data, basis, response } = problem;
  const values = new Float64Array(widthOf(problem) * Math.min(BATCH_ROWS, data.rows.length));
  for (let first = 0; first < data.rows.length; first += BATCH_ROWS) {
    const rows = data.rows.subarray(first, first + BATCH_ROWS);
    const count = rows.length;
    values.fill(1, 0, count);
    writeTerms(basis, data.features, rows, values.subarray(count));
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

/** The multiplications that make a task worth its message. */
const WORK_FOR_A_PART = 1e7;
const MOST_PARTS = 8;
/** Partial sums may take this many numbers together, unless two alone need more. */
const MOST_CELLS = 2e7;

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
  const { rows } = input.problem.data;
  const wanted = Math.min(MOST_PARTS, (rows.length * work) / WORK_FOR_A_PART, Math.max(2, MOST_CELLS / cells));
  const parts = ranges(rows.length, 2 ** Math.floor(Math.log2(Math.max(1, wanted))));
  return settle(
    parts.map(([start, end]) =>
      run.spawn(
        task,
        { ...input, problem: withRows(input.problem, rows.subarray(start, end)) },
        'normal',
        1 / parts.length,
      ),
    ),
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
