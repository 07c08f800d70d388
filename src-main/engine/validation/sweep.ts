import { rankingMetric } from '$shared/metrics';
import { averageOf } from '$shared/numbers';
import type { Figures } from '$shared/results';
import type { Errors, Measurement, Trial } from '$shared/sweep/sweep';
import { decide, deciding } from '../decisions/decide';
import { resolveRecipe } from '../learners';
import { predictOnThreads } from '../model/predict';
import { deriveSeed } from '../random';
import { partOf, settle, type Run } from '../run';
import { spacedRows } from '../table/sample';
import type { Schedule } from './cross-validate';
import { foldFiguresTask, truthOf, type Predicted } from './evaluate';
import { nestedSampleTask } from './nested-sample';
import { splitOf } from './splits';
import type { Setup } from './study';

/** Of each split. They settle a training error well enough, and scoring them all can cost more than the fit. */
const SCORED_TRAINING_ROWS = 2000;

interface SplitOutcome {
  rows: number;
  training: Predicted;
  validation: Predicted;
}

/** With the seed that the comparison gives this split, so that a point agrees with the same model's figure there. */
async function trySplit(setup: Setup, { recipe, share }: Trial, split: number, run: Run): Promise<SplitOutcome> {
  const { learning, seed } = setup;
  const { target, classes, grouping, features } = learning;
  const { learner, settings } = resolveRecipe(recipe, setup.columns);
  const { kept, heldOut } = await splitOf(setup, split, run);
  const rows =
    share < 1 ? await run.spawn(nestedSampleTask, { rows: kept, target, classes, grouping, share, seed, split }) : kept;
  const { predictor } = await learner.fit(
    { data: { ...learning, rows }, settings, seed: deriveSeed(seed, 'fold', split), purpose: 'fold' },
    run,
  );
  const [training, validation] = await settle(
    [spacedRows(rows, SCORED_TRAINING_ROWS), heldOut].map(async (scored) => ({
      rows: scored,
      predictions: await predictOnThreads(predictor, features, scored, partOf(run, 0)),
      costs: predictor.costs,
    })),
  );
  return { rows: rows.length, training, validation };
}

async function errorsOf({ learning, study }: Setup, folds: Predicted[], run: Run): Promise<Errors> {
  const { cv, splits } = await run.spawn(foldFiguresTask, { ...truthOf(learning, study), folds }, 'urgent');
  const metric = rankingMetric(study);
  const ranking = ({ rows, metrics }: Figures): Figures => ({ rows, metrics: { [metric]: metrics[metric] } });
  const bySplit = splits.map(({ metrics }) => metrics[metric]!.value);
  const mean = averageOf(bySplit);
  return {
    value: cv.metrics[metric]!.value,
    spread: Math.sqrt(bySplit.reduce((sum, error) => sum + (error - mean) ** 2, 0) / (bySplit.length - 1)),
    cv: ranking(cv),
    splits: splits.map((split) => ({ ...ranking(split), share: split.share })),
  };
}

/** Fits a trial in each split, when `schedule` has room for it, and scores it there. It never sees the test rows. */
export async function measure(setup: Setup, trial: Trial, schedule: Schedule, run: Run): Promise<Measurement> {
  const splits = await settle(
    Array.from({ length: setup.study.folds }, (_, split) => schedule((run) => trySplit(setup, trial, split, run))),
  );
  const { folds } = await decide(
    setup,
    trial.recipe.threshold,
    splits.map(({ validation }) => validation),
    run,
  );
  const [training, validation] = await settle([
    errorsOf(
      setup,
      splits.map(({ training }, split) => deciding(training, folds[split].costs)),
      run,
    ),
    errorsOf(setup, folds, run),
  ]);
  return { rows: Math.round(splits.reduce((sum, { rows }) => sum + rows, 0) / splits.length), training, validation };
}
