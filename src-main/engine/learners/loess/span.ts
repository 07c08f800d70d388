import { counted } from '$shared/format';
import type { Estimate, Tuning } from '$shared/results';
import { sharedCopy } from '../../memory';
import { Random } from '../../random';
import { defineTask, inLanes, partOf, type Run } from '../../run';
import { termCount } from '../../smoother/local-fit';
import type { Dataset } from '../../table/dataset';
import { spacedRows } from '../../table/sample';
import { gather } from '../../table/table';
import { predictOnThreads } from '../../model/predict';
import { assignFolds, foldsWithin, splitOffFold, type RowSplit } from '../../validation/folds';
import { figuresOf } from '../../validation/metrics';
import { cloudTask } from './points';
import { smooth, takesWork, type Method } from './smooth';

/** Widest first, so that a tie goes to the smoother. */
const SPANS = [2, 1, 0.75, 0.5, 0.35, 0.25, 0.15, 0.1, 0.06, 0.04, 0.02, 0.01];
/** By the number of predictors. With more of them, a smaller share of the rows is hardly any nearer. */
const LEAST_SPAN = [0, 0.01, 0.02, 0.04, 0.04];
const FOLDS = 5;
/** No more folds are scored once this many rows have been. */
const ENOUGH_HELD_OUT = 4000;
const MOST_ROWS = 50_000;

/** Those that leave a local fit three rows for each of its terms. */
export function spansFor({ rows, features }: Dataset, { degree }: Method): number[] {
  const fewest = 3 * termCount({ axes: features.length, degree });
  const kept = rows.length * (1 - 1 / FOLDS);
  return SPANS.filter((span) => Math.min(1, span) * kept >= fewest && span >= LEAST_SPAN[features.length]);
}

const foldsTask = defineTask('loess.folds', ({ data, seed }: { data: Dataset; seed: number }): RowSplit[] => {
  const rows = spacedRows(data.rows, MOST_ROWS);
  const folds = foldsWithin({ ...data, rows }, FOLDS);
  const foldOf = assignFolds({ ...data, rows }, folds, new Random(seed, 'span'));
  const scored = Math.min(folds, Math.ceil((ENOUGH_HELD_OUT * folds) / rows.length));
  return Array.from({ length: scored }, (_, fold) => splitOffFold(rows, foldOf, fold));
});

const lossTask = defineTask(
  'loess.loss',
  (input: { data: Dataset; predictions: Float64Array[]; metric: 'mae' | 'rmse' }, context): Estimate => {
    const { target, weights, rows } = input.data;
    const predictions = Float64Array.from(input.predictions.flatMap((fold) => [...fold]));
    const { metrics } = figuresOf(gather(target, rows), predictions, 0, { weights: weights && gather(weights, rows) });
    context.advance(1);
    return metrics[input.metric]!;
  },
);

export const SPAN_TASKS = [foldsTask, lossTask];

/** Tries each span as it would be fitted. A robust fit is judged by its absolute errors, or the outliers would choose. */
export async function chooseSpan(
  data: Dataset,
  spans: number[],
  method: Method,
  seed: number,
  run: Run,
): Promise<Tuning> {
  const folds = await run.spawn(foldsTask, { data, seed });
  const parts = folds.map(({ kept }) => ({ ...data, rows: kept }));
  const clouds = await Promise.all(parts.map((part) => run.spawn(cloudTask, part, 'normal', 0)));
  const heldOut = sharedCopy(
    'i32',
    folds.flatMap((fold) => [...fold.heldOut]),
  );
  const metric = method.robustness > 0 ? 'mae' : 'rmse';
  const fitting = takesWork(method) ? 0.9 : 0;
  const foldRun = partOf(run, fitting / (spans.length * folds.length));
  const points = await inLanes(spans.length, run.threads, async (place) => {
    const predictions: Float64Array[] = [];
    for (const [fold, part] of parts.entries()) {
      const loess = await smooth(part, clouds[fold], spans[place], method, foldRun);
      predictions.push(await predictOnThreads(loess, data.features, folds[fold].heldOut, run));
    }
    const input = { data: { ...data, rows: heldOut }, predictions, metric } as const;
    return { at: spans[place], loss: await run.spawn(lossTask, input, 'normal', (1 - fitting) / spans.length) };
  });
  const best = points.reduce((least, point) => (point.loss.value < least.loss.value ? point : least));
  return {
    setting: 'Span',
    loss: metric.toUpperCase(),
    logScale: true,
    series: [{ label: 'Cross-validated', points: points.reverse() }],
    chosen: { series: 0, at: best.at },
    note:
      heldOut.length === parts[0].rows.length + folds[0].heldOut.length
        ? `By ${folds.length}-fold cross-validation within the learning rows.`
        : `On ${counted(heldOut.length, 'learning row')}, held out of fits to ${counted(parts[0].rows.length, 'other')}.`,
  };
}
