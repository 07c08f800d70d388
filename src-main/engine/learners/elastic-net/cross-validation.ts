import type { Estimate } from '$shared/results';
import { learnPreparation } from '../../prepare';
import { Random } from '../../random';
import { defineTask, settle, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import { assignFolds, splitOffFold } from '../../validation/folds';
import { walk, type Walk } from './path';
import { preparationFor, withProblem, type Settings } from './problem';

export interface Folds {
  data: Dataset;
  settings: Settings;
  penalties: number[];
  foldOf: Uint8Array;
  folds: number;
  share: number;
}

interface FoldCurve {
  losses: number[];
  weight: number;
  /** Whether it was given up because its loss had turned. */
  cut: boolean;
}

/** A fold's loss has clearly turned when it has risen at so many steps in a row, and is this far above its lowest. */
const RISING_STEPS = 8;
const CLEAR_RISE = 1.03;
/** Fewer held-out rows turn by chance. */
const LEAST_ROWS_TO_CUT = 500;
/** The mean loss must have its lowest at least this many steps before a cut. */
const CONFIRMING_STEPS = 5;

export const foldsTask = defineTask(
  'elasticNet.folds',
  ({ data, folds, seed }: { data: Dataset; folds: number; seed: number }) =>
    assignFolds(data, folds, new Random(seed, 'penalty')),
);

function hasTurned(losses: number[]): boolean {
  const recent = losses.slice(-RISING_STEPS - 1);
  const rising = recent.length > RISING_STEPS && recent.every((loss, i) => i === 0 || loss > recent[i - 1]);
  return rising && losses.at(-1)! > CLEAR_RISE * Math.min(...losses);
}

export const foldTask = defineTask(
  'elasticNet.fold',
  (input: Folds & Walk & { fold: number; mayCut: boolean }, context) => {
    const { kept, heldOut } = splitOffFold(input.data.rows, input.foldOf, input.fold);
    const data = { ...input.data, rows: kept };
    const preparation = learnPreparation(data, preparationFor(input.settings), context);
    const weight = data.weights ? gather(data.weights, heldOut).reduce((sum, own) => sum + own) : heldOut.length;
    return withProblem({ data, preparation, settings: input.settings, heldOut }, context, (problem) => {
      const curve: FoldCurve = { losses: [], weight, cut: false };
      walk(problem, input, context, (step) => {
        curve.losses.push(step.heldOutLoss());
        curve.cut = input.mayCut && heldOut.length >= LEAST_ROWS_TO_CUT && hasTurned(curve.losses);
        return !curve.cut;
      });
      return curve;
    });
  },
);

/** The weighted mean of the folds as far as all are known. One that levelled off stays at its last loss. */
function meanOf(curves: FoldCurve[]): Estimate[] {
  const longest = Math.max(...curves.map(({ losses }) => losses.length));
  const length = Math.min(...curves.map(({ losses, cut }) => (cut ? losses.length : longest)));
  const total = curves.reduce((sum, { weight }) => sum + weight, 0);
  return Array.from({ length }, (_, step) => {
    const average = (of: (loss: number) => number): number =>
      curves.reduce((sum, { losses, weight }) => sum + (weight / total) * of(losses[step] ?? losses.at(-1)), 0);
    const value = average((loss) => loss);
    return { value, standardError: Math.sqrt(average((loss) => (loss - value) ** 2) / (curves.length - 1)) };
  });
}

/** The step that a rule picks. Ties go to the larger penalty. */
export function choose(losses: Estimate[], rule: Settings['rule']): number {
  const lowest = losses.reduce((best, loss) => (loss.value < best.value ? loss : best));
  const bar = lowest.value + (rule === '1se' ? lowest.standardError : 0);
  return losses.findIndex(({ value }) => value <= bar);
}

/** The held-out loss at each penalty, from the first. The low penalties cost most, and are left out once they clearly do harm. */
export async function crossValidate(input: Folds, run: Run): Promise<Estimate[]> {
  const curveOf = (fold: number, mayCut: boolean): Promise<FoldCurve> =>
    run.spawn(foldTask, { ...input, fold, mayCut, least: 1, share: mayCut ? input.share / input.folds : 0 });
  const curves = await settle(Array.from({ length: input.folds }, (_, fold) => curveOf(fold, true)));
  const losses = meanOf(curves);
  if (choose(losses, 'min') + CONFIRMING_STEPS < losses.length) return losses;
  // One wild row can turn its own fold while the mean still falls.
  return meanOf(await settle(curves.map(async (curve, fold) => (curve.cut ? curveOf(fold, false) : curve))));
}
