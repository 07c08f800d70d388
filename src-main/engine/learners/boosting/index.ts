import type { Curve } from '$shared/results';
import { sharedArray } from '../../memory';
import { deriveSeed, Random } from '../../random';
import { defineTask, settle, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { binningTask, byFeature, importanceOf } from '../../trees/binning';
import { assignFolds, foldsWithin, splitOffFold } from '../../validation/folds';
import type { FitRequest, Learner } from '../learner';
import { helpTask, leadTask, type Schedule } from './booster';
import { curveOf, improvementOf, newHistory, type History } from './history';
import { LOSSES } from './losses';
import { boost } from './run';
import { columnsPerStep, learningRateFor, lossFor, scoresOf, subsampleFor, type Settings } from './settings';

/** One fold in this many is held out to find the number of steps. Small tables try several, to reach this many rows. */
const VALIDATION_FOLDS = 5;
const VALIDATION_ROWS = 1500;
/** The part of a fit's progress that goes on finding the number of steps. */
const TRIAL_SHARE = 0.6;

/** Each list has the learning rows first, and the rows held out after them. */
const trialRowsTask = defineTask('boosting.trialRows', ({ data, seed }: { data: Dataset; seed: number }) => {
  const folds = foldsWithin(data, VALIDATION_FOLDS);
  const foldOf = assignFolds(data, folds, new Random(seed, 'validation'));
  const trials = Math.min(folds, Math.ceil((VALIDATION_ROWS * folds) / data.rows.length));
  return Array.from({ length: trials }, (_, fold) => {
    const { kept, heldOut } = splitOffFold(data.rows, foldOf, fold);
    const rows = sharedArray('i32', data.rows.length);
    rows.set(kept);
    rows.set(heldOut, kept.length);
    return { rows, learningRows: kept.length };
  });
});

async function findSteps({ data, settings, seed, purpose, watch }: FitRequest<Settings>, run: Run): Promise<Curve> {
  const splits = await run.spawn(trialRowsTask, { data: { ...data, features: [] }, seed });
  const histories = splits.map(() => newHistory(settings.trees));
  const { label } = LOSSES[lossFor(data, settings).name];
  // A trial that has only just begun would jolt the mean of those that have ended.
  const ended: History[] = [];
  watch?.(() => curveOf(ended.length > 0 ? ended : histories.slice(0, 1), label));
  await settle(
    splits.map(async ({ rows, learningRows }, trial) => {
      const schedule: Schedule = {
        steps: settings.trees,
        learningRate: learningRateFor(data, settings),
        seed: deriveSeed(seed, 'trial', trial),
        outOfBag: 'ignored',
        drawn: purpose === 'final',
        share: TRIAL_SHARE / splits.length,
      };
      await boost({ data: { ...data, rows }, learningRows, settings, schedule, history: histories[trial] }, run);
      ended.push(histories[trial]);
    }),
  );
  return curveOf(histories, label);
}

/** Stochastic gradient boosting (Friedman, 2001 and 2002; Ridgeway, 1999). */
export const boosting: Learner<Settings> = {
  tasks: [binningTask, trialRowsTask, leadTask, helpTask],
  cost(data, settings) {
    const steps =
      settings.stopping === 'none'
        ? settings.trees
        : 2 * Math.min(settings.trees, 20 / learningRateFor(data, settings));
    const columns = columnsPerStep(data.features.length, settings);
    return 2e-9 * steps * scoresOf(data) * (columns + 8) * (data.rows.length + 200 * settings.leaves);
  },
  async fit(request, run) {
    const { data, settings, seed, purpose, watch } = request;
    const { link, label } = LOSSES[lossFor(data, settings).name];
    const validated = settings.stopping === 'validation' && data.rows.length > 1 ? await findSteps(request, run) : null;
    const measured = purpose === 'final' && subsampleFor(settings) < 1;
    const schedule: Schedule = {
      steps: validated?.chosen ?? settings.trees,
      learningRate: learningRateFor(data, settings),
      seed,
      outOfBag: settings.stopping === 'oob' ? 'required' : measured ? 'measured' : 'ignored',
      drawn: purpose === 'final' && !validated,
      share: validated ? 1 - TRIAL_SHARE : 1,
    };
    const history = newHistory(schedule.steps);
    const planned = settings.stopping === 'none' ? schedule.steps : undefined;
    if (!validated) watch?.(() => ({ ...curveOf([history], label), planned }));
    const { base, unit, trees, gains, worth, bins } = await boost(
      { data, learningRows: data.rows.length, settings, schedule, history },
      run,
    );
    return {
      predictor: { form: 'trees', base, scale: link === 'log' ? 1 : unit, leafWidth: 1, link, groves: [trees] },
      details: {
        facts: [
          { label: 'Steps', value: history.length[0] - 1 },
          { label: 'Trees', value: trees.roots.length },
          { label: 'Learning rate', value: schedule.learningRate },
        ],
        importance: importanceOf(bins, [gains]),
        curve: validated ?? curveOf([history], label),
        improvement: measured ? { ...improvementOf(history, label), byPredictor: byFeature(bins, [worth]) } : undefined,
      },
    };
  },
};
