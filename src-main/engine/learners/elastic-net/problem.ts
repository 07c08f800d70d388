import type { elasticNet } from '$shared/learners/elastic-net';
import { sumOf } from '$shared/numbers';
import type { SettingsOf } from '$shared/settings';
import { sequence } from '../../memory';
import { learnPreparation, type PreparationOptions } from '../../prepare';
import type { Preparation } from '../../prepare/preparation';
import type { TaskContext } from '../../run';
import type { Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import { targetMean } from '../../table/target';
import type { RowSplit } from '../../validation/folds';
import { encoded, standardised, type Matrix } from './design';
import { penaltyOf } from './penalty';
import { Solver } from './solver';
import { Tiles } from './tiles';
import { withWorkspace, type Family } from './workspace';

export type Settings = SettingsOf<typeof elasticNet>;

export const preparationFor = (settings: Settings): PreparationOptions => ({
  ...settings,
  scale: true,
  use: 'coefficients',
});

export const familyOf = ({ classes }: Dataset): Family =>
  classes === 0 ? 'gaussian' : classes === 2 ? 'binomial' : 'multinomial';

export const scoresOf = (data: Dataset): number => (familyOf(data) === 'multinomial' ? data.classes : 1);

/** The columns come from the `matrix` if there is one, or else by the `preparation`, which is learned if there is none. */
export interface Source {
  data: Dataset;
  settings: Settings;
  matrix?: Matrix | null;
  preparation?: Preparation;
}

/** The solution at one penalty. */
export interface Step {
  /** The share of the null loss that it leaves. */
  unexplained: number;
  converged: boolean;
  /** By score; and by score, then by prepared column. In the target's units. */
  read(): { intercepts: Float64Array; coefficients: Float64Array };
  /** The mean squared error or log loss. */
  heldOutLoss(): number;
}

export interface Problem {
  /** Before any solving, the least lasso penalty that keeps every coefficient at zero. */
  steepest(): number;
  /** Quickest from one penalty to a slightly lower one. */
  solve(penalty: number): Step;
}

/** What a class without rows starts from. */
const LEAST_SHARE = 1e-12;

function sharesOf({ weights }: Dataset, rows: Int32Array): Float64Array {
  if (!weights) return new Float64Array(rows.length).fill(1 / rows.length);
  const own = gather(weights, rows);
  const total = sumOf(own);
  return own.map((weight) => weight / total);
}

function deviationOf(target: Float64Array, shares: Float64Array, mean: number): number {
  let variance = 0;
  for (let i = 0; i < target.length; i++) variance += shares[i] * (target[i] - mean) ** 2;
  return Math.sqrt(variance);
}

/** Sets out the rows for the solver; a `split` parts their places. As in glmnet, a numeric target is standardised, and the penalty with it. */
export function withProblem<T>(
  { data, settings, matrix, preparation, split }: Source & { split?: RowSplit },
  context: TaskContext,
  work: (problem: Problem) => T,
): Promise<T> {
  const { kept, heldOut } = split ?? { kept: sequence(data.rows.length), heldOut: new Int32Array(0) };
  const [learning, held] = [kept, heldOut].map((places) => {
    const rows = places.map((place) => data.rows[place]);
    return { places, rows, target: gather(data.target, rows), weights: sharesOf(data, rows) };
  });
  const own = { ...data, rows: learning.rows };
  const design = matrix
    ? standardised(matrix, kept, learning.weights)
    : encoded(data, preparation ?? learnPreparation(own, preparationFor(settings), context));
  const { width } = design;
  const [family, outputs, mean] = [familyOf(data), scoresOf(data), targetMean(own)];
  const centre = data.classes ? 0 : mean[0];
  const unit = data.classes ? 1 : deviationOf(learning.target, learning.weights, centre) || 1;
  for (const { target } of [learning, held])
    for (let i = 0; i < target.length; i++) target[i] = (target[i] - centre) / unit;

  const shape = { family, outputs, columns: width + 1, rows: kept.length, heldOutRows: heldOut.length };
  return withWorkspace(shape, (space) => {
    const { span } = space;
    const start = new Float64Array(outputs * span);
    const logs = mean.map((share) => Math.log(Math.max(share, LEAST_SHARE)));
    if (family === 'binomial') start[0] = logs[1] - logs[0];
    if (family === 'multinomial') logs.forEach((log, k) => (start[k * span] = log));
    const solver = new Solver(
      space,
      new Tiles(space, 'learning', design, learning, context),
      start,
      settings.tolerance,
      context,
    );
    const heldTiles = new Tiles(space, 'heldOut', design, held, context);

    const read = (solved: Float64Array): ReturnType<Step['read']> => {
      const coefficients = new Float64Array(outputs * width);
      for (let k = 0; k < outputs; k++)
        for (let column = 0; column < width; column++)
          coefficients[k * width + column] = unit * solved[k * span + 1 + column];
      return {
        intercepts: Float64Array.from({ length: outputs }, (_, k) => centre + unit * solved[k * span]),
        coefficients,
      };
    };
    return work({
      steepest: () =>
        unit *
        solver.point.gradient.reduce((most, slope, i) => (i % span ? Math.max(most, Math.abs(slope)) : most), 1e-6),
      solve(penalty) {
        const { coefficients, loss, converged } = solver.solve(penaltyOf(penalty / unit, settings.mixing));
        return {
          unexplained: solver.nullLoss > 0 ? loss / solver.nullLoss : 0,
          converged,
          read: () => read(coefficients),
          heldOutLoss: () => heldTiles.loss(coefficients) * (data.classes ? 1 : 2 * unit ** 2),
        };
      },
    });
  });
}
