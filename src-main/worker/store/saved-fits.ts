import { isDeepStrictEqual } from 'node:util';
import type { Fit } from '../../engine/learners/learner';
import { defineTask, type Run } from '../../engine/run';
import { shelves } from '../../engine/shelf';
import type { Predicted } from '../../engine/validation/evaluate';
import type { Setup } from '../../engine/validation/study';
import { loadModel } from '../../io/model/file';
import { fitPath, loadFitRest, modelPath, saveFitRest, type FitRest } from '../../io/project/fit-file';

/** A fit without its details and bags. */
export interface SavedFit {
  fit: Fit;
  folds?: Predicted[];
}

export const saveFitRestTask = defineTask('saveFitRest', ({ saved, rest }: { saved: string; rest: FitRest }) =>
  saveFitRest(fitPath(saved), rest),
);

const loadFitTask = defineTask('loadFit', async (saved: string) => ({
  model: await loadModel(modelPath(saved)),
  rest: await loadFitRest(fitPath(saved)),
}));

export const SAVED_FIT_TASKS = [saveFitRestTask, loadFitTask];

const shelfOf = shelves<SavedFit | null>(2 ** 28, 16);

async function load({ columns, target, study }: Setup, saved: string, run: Run): Promise<SavedFit | null> {
  const { model, rest } = await run.spawn(loadFitTask, saved, 'urgent');
  const { costs, rows, folds } = rest;
  if (!isDeepStrictEqual([model.columns, model.target], [columns, target])) return null;
  const width = study.task === 'regression' ? 1 : target.levels.length;
  const whole =
    folds?.length === study.folds && folds.every((own) => own.predictions.length === own.rows.length * width);
  return {
    fit: { predictor: { ...model.predictor, costs }, details: { facts: [] }, rows },
    folds: whole ? folds : undefined,
  };
}

/** Null where the files have gone or are not of this setup, which only means that it has to be fitted again. */
export const loadSavedFit = (setup: Setup, saved: string, run: Run): Promise<SavedFit | null> =>
  shelfOf(setup.learning)
    .get(saved, () => load(setup, saved, run))
    .catch(() => null);
