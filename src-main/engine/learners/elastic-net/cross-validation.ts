import { sumOf } from '$shared/numbers';
import type { Estimate } from '$shared/results';
import { sequence } from '../../memory';
import { Random } from '../../random';
import { defineTask, inLanes, settle, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import { assignFolds, splitOffFold } from '../../validation/folds';
import { walk, type Walk } from './path';
import { withProblem, type Settings, type Source } from './problem';

interface Folds extends Omit<Source, 'preparation'> {
  /** Whether to leave out the penalties that clearly do harm. */
  hurried: boolean;
  penalties: number[];
  foldOf: Uint8Array;
  folds: number;
  share: number;
}

interface FoldCurve {
  losses: number[];
  rows: number;
  weight: number;
  /** Whether it was given up, rather than followed to its end or until it levelled off. */
  cut: boolean;
}

/** A loss has turned when it has risen at so many steps in a row, and is clearly above its lowest. */
const RISING_STEPS = 6;
const LEAST_RISE = 0.02;
/** A fold is given up on this much more evidence, so that it seldom has to be done again. */
const CAUTION = 1.5;
/** And only on the evidence of this many folds or held-out rows. */
const LEAST_FOLDS = 3;
const LEAST_ROWS = 1000;

export const foldsTask = defineTask(
  'elasticNet.folds',
  ({ data, folds, seed }: { data: Dataset; folds: number; seed: number }) =>
    assignFolds(data, folds, new Random(seed, 'penalty')),
);

/** The folds' losses at one step, averaged by weight. A fold that has levelled off stays at its last. */
function lossAt(curves: FoldCurve[], step: number): Estimate {
  const total = curves.reduce((sum, { weight }) => sum + weight, 0);
  const average = (of: (loss: number) => number): number =>
    curves.reduce((sum, { losses, weight }) => sum + (weight / total) * of(losses[step] ?? losses.at(-1)), 0);
  const value = average((loss) => loss);
  return { value, standardError: Math.sqrt(average((loss) => (loss - value) ** 2) / (curves.length - 1)) };
}

const rowsOf = (curves: FoldCurve[]): number => curves.reduce((sum, { rows }) => sum + rows, 0);

const endsAt = (curves: FoldCurve[], steps: number): boolean =>
  curves.some(({ cut, losses }) => cut && losses.length <= steps);

const allRise = (curves: FoldCurve[], step: number): boolean =>
  curves.every(({ losses }) => losses[step] > losses[step - 1]);

function hasTurned(means: Estimate[], rows: number, caution = 1): boolean {
  const losses = means.map(({ value }) => value);
  const steps = caution * RISING_STEPS;
  const rising =
    losses.length > steps && losses.slice(-steps - 1).every((loss, i, recent) => i === 0 || loss > recent[i - 1]);
  return rising && losses.at(-1)! > (1 + caution * Math.max(LEAST_RISE, 1 / Math.sqrt(rows))) * Math.min(...losses);
}

/** With `others`, the folds that are done, it gives up where they and it together have turned. */
export const foldTask = defineTask(
  'elasticNet.fold',
  (input: Folds & Walk & { fold: number; others: FoldCurve[] | null }, context) => {
    const { data, others } = input;
    const split = splitOffFold(sequence(data.rows.length), input.foldOf, input.fold);
    const heldOut = split.heldOut.map((place) => data.rows[place]);
    const weight = data.weights ? sumOf(gather(data.weights, heldOut)) : heldOut.length;
    const curve: FoldCurve = { losses: [], rows: heldOut.length, weight, cut: false };
    const known = [...(others ?? []), curve];
    const mayCut = input.hurried && others !== null && (known.length >= LEAST_FOLDS || rowsOf(known) >= LEAST_ROWS);
    const means: Estimate[] = [];
    return withProblem({ ...input, split }, context, (problem) => {
      walk(problem, input, context, (step) => {
        curve.losses.push(step.heldOutLoss());
        means.push(lossAt(known, means.length));
        curve.cut =
          mayCut &&
          means.length < input.penalties.length &&
          (endsAt(known, means.length) ||
            (allRise(known, means.length - 1) && hasTurned(means, rowsOf(known), CAUTION)));
        return !curve.cut;
      });
      return curve;
    });
  },
);

/** The mean of all folds, up to its end or to where it has turned; null if a fold was given up before that. */
function meanOf(curves: FoldCurve[], hurried: boolean): Estimate[] | null {
  const means: Estimate[] = [];
  while (!(hurried && hasTurned(means, rowsOf(curves)))) {
    if (endsAt(curves, means.length)) return null;
    if (curves.every(({ losses }) => losses.length <= means.length)) break;
    means.push(lossAt(curves, means.length));
  }
  return means;
}

/** The step that a rule picks. Ties go to the larger penalty. */
export function choose(losses: Estimate[], rule: Settings['rule']): number {
  const lowest = losses.reduce((best, loss) => (loss.value < best.value ? loss : best));
  const bar = lowest.value + (rule === '1se' ? lowest.standardError : 0);
  return losses.findIndex(({ value }) => value <= bar);
}

/**
 * The held-out loss at each penalty, from the first. The low penalties cost most, and are left out once they clearly do
 * harm. Where a fold is given up depends on which others happen to be done, but the answer does not.
 */
export async function crossValidate(input: Folds, run: Run): Promise<Estimate[]> {
  const done: FoldCurve[] = [];
  const curves = await inLanes(input.folds, run.threads, async (fold) => {
    const curve = await run.spawn(foldTask, {
      ...input,
      fold,
      others: [...done],
      least: 1,
      share: input.share / input.folds,
    });
    done.push(curve);
    return curve;
  });
  // One wild row can turn its own fold while the mean still falls.
  const finish = async (curve: FoldCurve, fold: number): Promise<FoldCurve> =>
    curve.cut ? run.spawn(foldTask, { ...input, fold, others: null, least: 1, share: 0 }) : curve;
  return meanOf(curves, input.hurried) ?? meanOf(await settle(curves.map(finish)), input.hurried)!;
}
