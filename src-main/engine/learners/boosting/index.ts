import { counted } from '$shared/format';
import { sharesOf, sumOf } from '$shared/numbers';
import type { Curve } from '$shared/results';
import { withMemory } from '../../kernels/arena';
import { sharedArray } from '../../memory';
import { deriveSeed, Random } from '../../random';
import { defineTask, settle, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { binningTask } from '../../trees/binning';
import { assignFolds, foldsWithin, splitOffFold } from '../../validation/folds';
import { noteRows } from '../budget';
import { planDrawing, rowsMet, RUNS } from '../budget/draw';
import { narrowed, rowsWithin } from '../budget/need';
import type { Fit, FitRequest, Learner } from '../learner';
import { helpTask, leadTask, type Boosted, type Schedule } from './booster';
import { curveOf, improvementOf, newHistory, type History } from './history';
import { LOSSES } from './losses';
import { boostInRounds, holdOutTask, roundTask } from './rounds';
import { boost, boostingNeed, layoutFor } from './run';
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

/** One run of boosting, as the rounds that it took. */
type Runner = (schedule: Schedule, history: History) => Promise<Boosted[]>;

/** Each of the `trials` holds some rows out. */
async function findSteps(
  { data, settings, seed, purpose, watch }: FitRequest<Settings>,
  trials: Runner[],
): Promise<Curve> {
  const histories = trials.map(() => newHistory(settings.trees));
  const { label } = LOSSES[lossFor(data, settings).name];
  // A trial that has only just begun would jolt the mean of those that have ended.
  const ended: History[] = [];
  watch?.(() => curveOf(ended.length > 0 ? ended : histories.slice(0, 1), label));
  await settle(
    trials.map(async (runner, trial) => {
      const schedule: Schedule = {
        steps: settings.trees,
        learningRate: learningRateFor(data, settings),
        seed: deriveSeed(seed, 'trial', trial),
        outOfBag: 'ignored',
        drawn: purpose === 'final',
        share: TRIAL_SHARE / trials.length,
      };
      await runner(schedule, histories[trial]);
      ended.push(histories[trial]);
    }),
  );
  return curveOf(histories, label);
}

const validates = ({ data, settings }: FitRequest<Settings>): boolean =>
  settings.stopping === 'validation' && data.rows.length > 1;

async function fitWith(request: FitRequest<Settings>, trials: Runner[], final: Runner): Promise<Fit> {
  const { data, settings, seed, purpose, watch } = request;
  const { link, label } = LOSSES[lossFor(data, settings).name];
  const validated = trials.length > 0 ? await findSteps(request, trials) : null;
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
  const rounds = await final(schedule, history);
  const { base, unit } = rounds[0].start;
  const groves = rounds.map(({ trees }) => trees).filter(({ roots }, round) => round === 0 || roots.length > 0);
  const total = (part: 'gains' | 'worth'): number[] =>
    data.features.map((_, feature) => sumOf(rounds.map((round) => round[part][feature])));
  return {
    predictor: { form: 'trees', base, scale: link === 'log' ? 1 : unit, leafWidth: 1, link, groves },
    details: {
      facts: [
        { label: 'Steps', value: history.length[0] - 1 },
        { label: 'Trees', value: sumOf(groves.map(({ roots }) => roots.length)) },
        { label: 'Learning rate', value: schedule.learningRate },
      ],
      importance: sharesOf(total('gains')),
      curve: validated ?? curveOf([history], label),
      improvement: measured ? { ...improvementOf(history, label), byPredictor: total('worth') } : undefined,
    },
  };
}

async function fitWhole(request: FitRequest<Settings>, run: Run): Promise<Fit> {
  const { data, settings, seed } = request;
  const on =
    ({ rows, learningRows }: { rows: Int32Array; learningRows: number }): Runner =>
    async (schedule, history) => [
      await boost({ data: { ...data, rows }, learningRows, settings, schedule, history }, run),
    ];
  const splits = validates(request) ? await run.spawn(trialRowsTask, { data: { ...data, features: [] }, seed }) : [];
  return fitWith(request, splits.map(on), on({ rows: data.rows, learningRows: data.rows.length }));
}

async function fitInRounds(request: FitRequest<Settings>, bytes: number, whole: Run): Promise<Fit> {
  const { data, settings, seed } = request;
  const need = boostingNeed(data, settings);
  const drawing = await planDrawing(data, rowsWithin(need, data.rows.length, bytes), RUNS, seed, whole);
  const size = sumOf(drawing.quotas);
  const run = narrowed(whole, need, size, bytes);
  return withMemory(layoutFor(data, settings, size, run.threads).bytes, async (memory) => {
    let rounds: Boosted[] = [];
    const runner =
      (holdsOut: boolean): Runner =>
      async (schedule, history) =>
        (rounds = await boostInRounds({ data, settings, schedule, history, memory }, drawing, holdsOut, run));
    const fit = await fitWith(request, validates(request) ? [runner(true)] : [], runner(false));
    const how = `in ${counted(rounds.length, 'round')} that each loaded a fresh sample of ${counted(size, 'row')}.`;
    return { ...fit, details: noteRows(fit.details, rowsMet(drawing, rounds.length), data.rows.length, how) };
  });
}

/** Stochastic gradient boosting (Friedman, 2001 and 2002; Ridgeway, 1999). */
export const boosting: Learner<Settings> = {
  tasks: [binningTask, trialRowsTask, holdOutTask, roundTask, leadTask, helpTask],
  cost(data, settings) {
    const steps =
      settings.stopping === 'none'
        ? settings.trees
        : 2 * Math.min(settings.trees, 20 / learningRateFor(data, settings));
    const columns = columnsPerStep(data.features.length, settings);
    return 2e-9 * steps * scoresOf(data) * (columns + 8) * (data.rows.length + 200 * settings.leaves);
  },
  need: boostingNeed,
  pages: true,
  fit: (request, run) => (request.memory ? fitInRounds(request, request.memory, run) : fitWhole(request, run)),
};
