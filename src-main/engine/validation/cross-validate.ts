import type { Recipe } from '$shared/learners';
import type { ModelResult } from '$shared/results';
import { isEdited } from '$shared/studio';
import { checkSuited } from '$shared/suitability';
import type { TreeView } from '$shared/tree-view';
import { resolveRecipe } from '../learners';
import type { Fit, FitRequest } from '../learners/learner';
import { membersOf } from '../members/members';
import type { Predictor } from '../model/model';
import { predictOnThreads } from '../model/predict';
import { bytesOf } from '../model/size';
import { settle, type Run } from '../run';
import type { Dataset } from '../table/dataset';
import { spacedRows } from '../table/sample';
import type { Predicted } from './evaluate';
import { judgeSplit } from './held-out';
import { judge } from './judge';
import type { Setup } from './study';

/** Runs one fit and its scoring when there is room for it, with a progress count of its own. `seconds` is its threads' time so far. */
export type Schedule = <T>(work: (run: Run, seconds: () => number) => Promise<T>) => Promise<T>;

const SAMPLED_LEARNING_ROWS = 5000;

/** Whether scoring one row goes through the learning rows. */
function keepsRows(predictor: Predictor): boolean {
  if ('members' in predictor) return predictor.members.some(keepsRows);
  return 'inner' in predictor ? keepsRows(predictor.inner) : predictor.form === 'knn';
}

const predicted = async (predictor: Predictor, { features, rows }: Dataset, run: Run): Promise<Predicted> => ({
  rows,
  predictions: await predictOnThreads(predictor, features, rows, run),
  costs: predictor.costs,
});

/** Figures on the learning rows only flatter a model, and are not worth the square of their number. */
export function predictLearning(predictor: Predictor, learning: Dataset, run: Run): Promise<Predicted> {
  const rows = keepsRows(predictor) ? spacedRows(learning.rows, SAMPLED_LEARNING_ROWS) : learning.rows;
  return predicted(predictor, { ...learning, rows }, run);
}

export interface Outcome {
  result: ModelResult;
  tree: TreeView | null;
  fit: Fit;
  /** The final model's predictions of the learning rows, and of the test rows. */
  learned: Predicted;
  tested: Predicted | null;
}

interface Options {
  watch?: FitRequest<unknown>['watch'];
  /** Finds a model that has been fitted already, be it this one or one of its members. */
  earlier?: (recipe: Recipe) => Outcome | undefined;
}

/** Fits the recipe once without each fold, and once on all learning rows. Only that last model meets the test rows. */
export async function crossValidate(
  setup: Setup,
  recipe: Recipe,
  schedule: Schedule,
  run: Run,
  { watch, earlier }: Options = {},
): Promise<Outcome> {
  const { learning, test, seed, study } = setup;
  const { learner, settings } = resolveRecipe(recipe, setup.columns);
  checkSuited({ ...recipe, settings }, study);

  const final = schedule(async (run, seconds) => {
    let borrowedSeconds = 0;
    const fitted = (wanted: Recipe): Fit | undefined => {
      const outcome = earlier?.(wanted);
      borrowedSeconds += outcome?.result.fitSeconds ?? 0;
      return outcome?.fit;
    };
    const fit =
      fitted(recipe) ?? (await learner.fit({ data: learning, settings, seed, purpose: 'final', watch, fitted }, run));
    const { predictor, details, viewTree } = fit;
    const fitSeconds = seconds() + borrowedSeconds;
    const [learned, tested] = await Promise.all([
      predictLearning(predictor, learning, run),
      test && predicted(predictor, test, run),
    ]);
    return {
      fitSeconds,
      bytes: bytesOf(predictor),
      details,
      fit,
      learned,
      tested,
      // A combination's trees are of different sorts, and are shown on its members' own pages.
      ...(!viewTree && recipe.kind !== 'stack' && { members: membersOf(predictor) }),
      tree: viewTree?.(setup.columns) ?? null,
    };
  });
  const folds = Array.from({ length: isEdited(recipe.shape) ? 0 : study.folds }, (_, fold) =>
    schedule((run) => judgeSplit(setup, recipe, fold, run)),
  );
  await settle<unknown>([final, ...folds]);

  const { tree, fit, learned, tested, ...fitted } = await final;
  const predictions = { learning: learned, folds: await Promise.all(folds), test: tested };
  const judgement = await judge(setup, recipe.threshold, predictions, run);
  return {
    result: { settings, ...fitted, ...judgement, ...(recipe.tuned && { tuned: true }) },
    tree,
    fit,
    learned,
    tested,
  };
}
