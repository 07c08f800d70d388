import type { Tuning } from '$shared/results';
import { Random } from '../../random';
import { defineTask, settle, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { holdOut, type RowSplit } from '../../validation/folds';
import { rootOf } from '../../validation/metrics';
import { lossAt } from './passes';
import { withRows } from './problem';
import type { Solver } from './solver';

/** A normal prior with a standard deviation of 2.5, the scale that Gelman and others (2008) propose for log-odds. */
export const WEAK_RIDGE = 0.16;

const HELD_OUT = 0.2;
/** Small tables are split again and again, until about this many rows have been held out. */
const ENOUGH_ROWS = 400;
const MOST_SPLITS = 5;
const TOLERANCE = 2e-4;

export const splitsTask = defineTask('linear.splits', ({ data, seed }: { data: Dataset; seed: number }): RowSplit[] => {
  // The latest rows would be the same each time.
  const most = data.grouping?.by === 'time' ? 1 : MOST_SPLITS;
  const count = Math.min(most, Math.ceil(ENOUGH_ROWS / (HELD_OUT * data.rows.length)));
  const splits = Array.from({ length: count }, (_, split) => holdOut(data, HELD_OUT, new Random(seed, 'ridge', split)));
  return splits.filter(({ heldOut }) => heldOut.length > 0);
});

export interface Choice {
  ridge: number;
  /** Near the answer. */
  point: Float64Array;
  tuning?: Tuning;
}

/** Lowers the penalty from a heavy one, each fit starting from the last, until the loss on held-out rows turns up. */
export async function chooseRidge(whole: Solver, seed: number, run: Run): Promise<Choice> {
  const { problem, pace } = whole;
  const { data, response } = problem;
  const splits = await run.spawn(splitsTask, { data: { ...data, features: [] }, seed });
  let best = { ridge: 1, point: whole.start(), loss: Infinity };
  if (splits.length === 0) return best;

  const solvers = splits.map(({ kept }) => whole.on(kept));
  const points = splits.map(() => whole.start());
  const scale = data.classes ? 1 : 2 * response.spread ** 2;
  const curve: Tuning['series'][0]['points'] = [];
  const heaviest = Math.round(2 * Math.log10(Math.max(data.rows.length, whole.width) * (data.classes ? 0.3 : 10)));
  for (let level = heaviest, rises = 0; level >= -2 && rises < 2; level--) {
    const ridge = Number((10 ** (level / 2)).toPrecision(1));
    const losses = await settle(
      solvers.map(async (solver, split) => {
        points[split] = (await solver.withoutCurvature(ridge, points[split], TOLERANCE)).point;
        return lossAt(withRows(problem, splits[split].heldOut), points[split], pace.next());
      }),
    );
    const sum = (part: 'value' | 'squares' | 'weight'): number => losses.reduce((sum, own) => sum + own[part], 0);
    const loss = sum('value') / sum('weight');
    const error = Math.sqrt(
      Math.max(0, sum('squares') / sum('weight') - loss ** 2) / (splits.length * splits[0].heldOut.length),
    );
    const estimate = { value: scale * loss, standardError: scale * error };
    curve.unshift({ at: ridge, loss: data.classes ? estimate : rootOf(estimate) });
    if (loss < best.loss) [best, rises] = [{ ridge, point: points[0], loss }, 0];
    else rises += loss > 1.02 * best.loss ? 2 : 1;
  }
  const tuning: Tuning = {
    setting: 'Ridge penalty',
    logScale: true,
    loss: data.classes ? 'Log loss' : 'RMSE',
    series: [{ label: 'Held out', points: curve }],
    chosen: { series: 0, at: best.ridge },
    note: `On a fifth of the learning rows, held out${splits.length > 1 ? ` ${splits.length} times over` : ''}.`,
  };
  return { ...best, tuning };
}
