import type { Combination } from '$shared/stack';
import { predictOnThreads } from '../../model/predict';
import { deriveSeed, Random } from '../../random';
import { defineTask, inLanes, partOf, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import { assignFolds, splitOffFold, type RowSplit } from '../../validation/folds';
import { joined, figuresOf } from '../../validation/metrics';
import type { Member } from '../bagging/members';
import type { FitRequest } from '../learner';
import { meanProducts, missesOf, stackWeights, type OutOfFold } from './weights';

export interface Stacking {
  weights: number[];
  outOfFold?: Combination['outOfFold'];
}

interface Answers {
  data: Dataset;
  heldOut: Int32Array[];
  /** By member, then by fold. */
  predictions: Float64Array[][];
  /** By member. Absent where nothing but the weights is wanted. */
  costs?: (number[][] | undefined)[];
}

const foldsTask = defineTask('stack.folds', (input: { data: Dataset; folds: number; seed: number }): RowSplit[] => {
  const { data, folds, seed } = input;
  const foldOf = assignFolds(data, folds, new Random(seed, 'stack'));
  return Array.from({ length: folds }, (_, fold) => splitOffFold(data.rows, foldOf, fold));
});

function likenessOf(outOfFold: OutOfFold): (number | null)[][] {
  const ones = outOfFold.actual.map(() => 1);
  const [means, ...products] = meanProducts([ones, ...missesOf(outOfFold)], outOfFold.weights).map((row) =>
    row.slice(1),
  );
  const covariances = products.map((row, a) => row.map((product, b) => product - means[a] * means[b]));
  const spreads = covariances.map((row, a) => (row[a] > 1e-12 * products[a][a] ? Math.sqrt(row[a]) : 0));
  return covariances.map((row, a) =>
    row.map((covariance, b) => (spreads[a] && spreads[b] ? covariance / spreads[a] / spreads[b] : null)),
  );
}

const weighTask = defineTask('stack.weigh', ({ data, heldOut, predictions, costs }: Answers, context): Stacking => {
  const { target, weights: rowWeights, classes } = data;
  const outOfFold: OutOfFold = {
    classes,
    actual: joined(heldOut.map((rows) => gather(target, rows))),
    weights: rowWeights && joined(heldOut.map((rows) => gather(rowWeights, rows))),
    predictions: predictions.map(joined),
  };
  const weights = stackWeights(outOfFold, () => context.advance(0));
  if (!costs) return { weights };
  const metrics = outOfFold.predictions.map((own, member) => {
    context.advance(0);
    return figuresOf(outOfFold.actual, own, classes, { weights: outOfFold.weights, costs: costs[member] }).metrics;
  });
  return { weights, outOfFold: { folds: heldOut.length, metrics, likeness: likenessOf(outOfFold) } };
});

export const STACKING_TASKS = [foldsTask, weighTask];

/** Cross-validates each member within the request's rows, and weighs them. `shares` is each one's part of the progress. */
export async function stackMembers(
  { data, columns, seed, purpose }: FitRequest<unknown>,
  members: Member[],
  shares: number[],
  folds: number,
  run: Run,
): Promise<Stacking> {
  const splits = await run.spawn(foldsTask, { data, folds, seed });
  const answers = await inLanes(members.length * folds, run.threads, async (piece) => {
    const [member, fold] = [Math.floor(piece / folds), piece % folds];
    const { learner, settings } = members[member];
    const { kept, heldOut } = splits[fold];
    const { predictor } = await learner.fit(
      { data: { ...data, rows: kept }, columns, settings, seed: deriveSeed(seed, 'stack', fold), purpose: 'fold' },
      partOf(run, shares[member] / folds),
    );
    return { predictions: await predictOnThreads(predictor, data.features, heldOut, run), costs: predictor.costs };
  });
  const byMember = members.map((_, member) => answers.slice(member * folds, (member + 1) * folds));
  return run.spawn(weighTask, {
    data,
    heldOut: splits.map(({ heldOut }) => heldOut),
    predictions: byMember.map((own) => own.map(({ predictions }) => predictions)),
    costs: purpose === 'fold' ? undefined : byMember.map(([{ costs }]) => costs),
  });
}
