import { predictedClass } from '$shared/predicted-class';
import type { Figures, Measures, ModelResult, SplitFigures } from '$shared/results';
import { areaUnderCurve, type Area } from './figures/auc';
import { Confusion } from './figures/confusion';
import type { Overlap } from './figures/dependence';
import { Sample, type Sampling } from './figures/estimates';
import { numberMeasures, scatterOf } from './figures/numbers';

export { meanOf, rootOf, shareOf } from './figures/estimates';

/** A probability of zero for the true class costs this much rather than everything, as in scikit-learn. */
const SMALLEST_PROBABILITY = Number.EPSILON;

/** How rows are counted and labelled. */
interface Judging extends Pick<Sampling, 'weights' | 'groups'> {
  /** Those by which the model picks a class. */
  costs?: number[][];
  /** Those by which its picks are judged: the study's. */
  prices?: number[][];
}

export interface Scored extends Judging {
  actual: Float64Array;
  predictions: Float64Array;
}

/** What the figures need of each row's probabilities. `cells` is actual × classes + predicted. */
interface Outcomes {
  cells: Int32Array;
  logLosses: Float64Array;
  briers: Float64Array;
  area: Area | null;
}

export function brierOf(predictions: ArrayLike<number>, row: number, classes: number, truth: number): number {
  let squares = 0;
  for (let k = 0; k < classes; k++) squares += (predictions[row * classes + k] - +(k === truth)) ** 2;
  // Two classes miss by the same amount, which by custom is counted once.
  return classes === 2 ? squares / 2 : squares;
}

function outcomesOf({ actual, predictions, weights, costs }: Scored, classes: number): Outcomes {
  const cells = new Int32Array(actual.length);
  const logLosses = new Float64Array(actual.length);
  const briers = new Float64Array(actual.length);
  for (let row = 0; row < actual.length; row++) {
    const truth = actual[row] | 0;
    cells[row] = truth * classes + predictedClass(predictions, row, classes, costs);
    logLosses[row] = -Math.log(Math.max(predictions[row * classes + truth], SMALLEST_PROBABILITY));
    briers[row] = brierOf(predictions, row, classes, truth);
  }
  return { cells, logLosses, briers, area: areaUnderCurve(actual, predictions, classes, weights) };
}

function classFigures(outcomes: Outcomes, classes: number, sample: Sample, rows: number, prices?: number[][]): Figures {
  const { cells, logLosses, briers, area } = outcomes;
  const confusion = new Confusion(cells, classes, sample);
  const { metrics, byClass } = confusion.figures(prices);
  const ofProbabilities: Measures = {
    logLoss: sample.loss(sample.mean(logLosses)),
    brier: sample.loss(sample.mean(briers), classes === 2 ? 1 : 2),
    ...(area && {
      auc: sample.share({ value: area.value, standardError: sample.errorOfParts(area.parts) }, area.rarest),
    }),
  };
  return {
    rows,
    metrics: { ...metrics, ...ofProbabilities },
    ...(byClass && { byClass }),
    confusion: confusion.matrix(rows),
  };
}

const numberFigures = ({ actual, predictions }: Scored, sample: Sample, rows: number): Figures => ({
  rows,
  metrics: numberMeasures(actual, predictions, sample),
  scatter: scatterOf(actual, predictions),
});

const sampleOf = ({ actual, weights, groups }: Scored): Sample => new Sample({ rows: actual.length, weights, groups });

/** `predictions` holds, row by row, a number or a probability for each class. */
export function figuresOf(
  actual: Float64Array,
  predictions: Float64Array,
  classes: number,
  judging: Judging = {},
): Figures {
  const scored = { ...judging, actual, predictions };
  if (classes === 0) return numberFigures(scored, sampleOf(scored), actual.length);
  return classFigures(outcomesOf(scored, classes), classes, sampleOf(scored), actual.length, judging.prices);
}

export function joined<Numbers extends Float64Array | Int32Array>(parts: Numbers[]): Numbers {
  const Kind = parts[0].constructor as new (length: number) => Numbers;
  const whole = new Kind(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((start, part) => (whole.set(part, start), start + part.length), 0);
  return whole;
}

/** AUC is the mean over splits: their models' probabilities are not on one scale, and ranking them together would put even the baseline under 0.5. */
function joinedOutcomes(splits: Outcomes[]): Outcomes {
  const areas = splits.flatMap(({ area }) => area ?? []);
  const mean = (field: 'value' | 'rarest'): number => areas.reduce((sum, area) => sum + area[field], 0) / areas.length;
  const parts = joined(splits.map(({ area, cells }) => area?.parts ?? new Float64Array(cells.length)));
  for (let row = 0; row < parts.length; row++) parts[row] /= areas.length;
  return {
    cells: joined(splits.map(({ cells }) => cells)),
    logLosses: joined(splits.map(({ logLosses }) => logLosses)),
    briers: joined(splits.map(({ briers }) => briers)),
    area: areas.length > 0 ? { value: mean('value'), rarest: mean('rarest'), parts } : null,
  };
}

const bare = (measures: Measures): Measures =>
  Object.fromEntries(
    Object.entries(measures).map(([name, { value, standardError }]) => [name, { value, standardError }]),
  );

/** Figures over all held-out predictions together, and those of each split. */
export function crossValidated(
  folds: Scored[],
  classes: number,
  overlap?: Overlap,
): { cv: Figures } & Pick<ModelResult, 'splits'> {
  const [{ weights, groups, prices }] = folds;
  const count = folds.reduce((sum, { actual }) => sum + actual.length, 0);
  const rows = overlap?.rows ?? count;
  const whole = new Sample({
    rows: count,
    weights: weights && joined(folds.map((fold) => fold.weights!)),
    groups: groups && joined(folds.map((fold) => fold.groups!)),
    repeats: overlap?.repeats,
  });
  const samples = folds.map(sampleOf);
  const splitOf = (split: number, { metrics, byClass }: Pick<Figures, 'metrics' | 'byClass'>): SplitFigures => ({
    rows: folds[split].actual.length,
    share: samples[split].weight / whole.weight,
    metrics: bare(metrics),
    ...(byClass && { byClass: byClass.map(bare) }),
  });

  if (classes === 0) {
    const actual = joined(folds.map((fold) => fold.actual));
    const predictions = joined(folds.map((fold) => fold.predictions));
    return {
      cv: numberFigures({ actual, predictions }, whole, rows),
      splits: folds.map((fold, split) =>
        splitOf(split, { metrics: numberMeasures(fold.actual, fold.predictions, samples[split]) }),
      ),
    };
  }
  const outcomes = folds.map((fold) => outcomesOf(fold, classes));
  return {
    cv: classFigures(joinedOutcomes(outcomes), classes, whole, rows, prices),
    splits: outcomes.map((own, split) => splitOf(split, classFigures(own, classes, samples[split], 1, prices))),
  };
}
