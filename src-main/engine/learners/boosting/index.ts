import type { boosting as spec } from '$shared/learners/boosting';
import type { FitDetails } from '$shared/results';
import type { SettingsOf } from '$shared/settings';
import { COLUMN_BINS } from '../../kernels/boosting';
import { withMemory } from '../../kernels/arena';
import { sharedArray } from '../../memory';
import { deriveSeed, Random } from '../../random';
import { defineTask, settle, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { dismiss, newBoard } from '../../team';
import { binningTask, emptyBins, fillBins, importanceOf, type Bins } from '../../trees/binning';
import { assignFolds, splitOffFold } from '../../validation/folds';
import type { Learner } from '../learner';
import { helpTask, leadTask, type Boosted, type Schedule } from './booster';
import { LOSSES, lossFor } from './losses';
import { layoutOf, type Plan } from './plan';

type Settings = SettingsOf<typeof spec>;

/** One fold in this many is held out to find the number of steps. Small tables try several, to reach this many rows. */
const VALIDATION_FOLDS = 5;
const VALIDATION_ROWS = 1500;
const CURVE_POINTS = 500;

const scoresOf = ({ classes }: Dataset): number => (classes > 2 ? classes : 1);

function learningRateFor(data: Dataset, { learningRate }: Settings): number {
  if (learningRate !== 'auto') return learningRate;
  return data.classes > 2 || data.rows.length > 100_000 ? 0.1 : 0.05;
}

function columnsPerStep(columns: number, { columnShare, subsample }: Settings): number {
  if (columnShare !== 'auto') return Math.ceil(columnShare * columns);
  // A tree needs several columns at once to find their interactions.
  const wanted = subsample === 1 ? columns : Math.max(8, Math.min(0.6 * columns, 3.5 * Math.sqrt(columns)));
  return Math.min(columns, Math.ceil(wanted));
}

/** Each list has the learning rows first, and the rows held out after them. */
const trialRowsTask = defineTask('boosting.trialRows', ({ data, seed }: { data: Dataset; seed: number }) => {
  const folds = Math.min(VALIDATION_FOLDS, data.rows.length);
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

/** Offers a spare thread to the team, again and again while it is called away. */
async function offerHelp(plan: Plan, data: Dataset, seat: number, run: Run): Promise<void> {
  while (!(await run.spawn(helpTask, { plan, loss: lossFor(data.classes), seat }, 'spare')));
}

function boost(
  data: Dataset,
  learningRows: number,
  settings: Settings,
  schedule: Schedule,
  run: Run,
): Promise<Boosted & { bins: Bins }> {
  const { features, rows, target, classes } = data;
  const bins = emptyBins(features, COLUMN_BINS);
  const columns = bins.count.length;
  const layout = layoutOf({
    rows: rows.length,
    learningRows,
    scores: scoresOf(data),
    columns,
    columnsPerStep: columnsPerStep(columns, settings),
    leaves: settings.leaves,
    threads: run.threads,
  });
  const minLeaf = settings.minLeaf === 'auto' ? Math.min(20, Math.ceil(learningRows / 30)) : settings.minLeaf;
  const growth = { subsample: settings.subsample, minLeaf, ridge: settings.ridge };
  return withMemory(layout.bytes, async (memory) => {
    const codes = new Uint8Array(memory.buffer, layout.at.codes, columns * rows.length);
    await fillBins(
      bins,
      { features, rows, learningRows, fewestRows: minLeaf / 2, codes },
      new Random(schedule.seed, 'bins'),
      run,
    );
    const plan = { memory, layout, bins, growth, board: newBoard() };
    const leading = run.spawn(leadTask, { plan, data: { target, classes, rows }, schedule });
    // A helper fails only where the job has, and the leader reports that.
    for (let seat = 1; seat < run.threads; seat++) offerHelp(plan, data, seat, run).catch(() => {});
    return { ...(await leading.finally(() => dismiss(plan.board))), bins };
  });
}

/** The mean loss at each step. A trial that has stopped counts with its last loss. */
function meanCurve(trials: Boosted[], part: 'learning' | 'validation', classes: number): number[] {
  const length = Math.max(...trials.map((trial) => trial[part].length));
  const { shown } = LOSSES[lossFor(classes)];
  return Array.from(
    { length },
    (_, step) =>
      trials.reduce((sum, trial) => sum + shown(trial[part][step] ?? trial[part].at(-1), trial.unit), 0) /
      trials.length,
  );
}

async function findSteps(
  data: Dataset,
  settings: Settings,
  seed: number,
  run: Run,
): Promise<NonNullable<FitDetails['curve']>> {
  const splits = await run.spawn(trialRowsTask, { data: { ...data, features: [] }, seed });
  const trials = await settle(
    splits.map(({ rows, learningRows }, trial) => {
      const schedule = {
        steps: settings.trees,
        learningRate: learningRateFor(data, settings),
        seed: deriveSeed(seed, 'trial', trial),
        share: 0.6 / splits.length,
      };
      return boost({ ...data, rows }, learningRows, settings, schedule, run);
    }),
  );
  const learning = meanCurve(trials, 'learning', data.classes);
  const validation = meanCurve(trials, 'validation', data.classes);
  const chosen = validation.reduce((best, loss, step) => (loss < validation[best] ? step : best), 0);
  const steps = Array.from(validation.keys()).filter(
    (step) => step === chosen || step % Math.ceil(validation.length / CURVE_POINTS) === 0,
  );
  return {
    loss: LOSSES[lossFor(data.classes)].label,
    steps,
    learning: steps.map((step) => learning[step]),
    validation: steps.map((step) => validation[step]),
    chosen,
  };
}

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
  async fit({ data, settings, seed }, run) {
    const stops = settings.stopping === 'validation' && data.rows.length > 1;
    const curve = stops ? await findSteps(data, settings, seed, run) : undefined;
    const steps = curve?.chosen ?? settings.trees;
    const schedule = { steps, learningRate: learningRateFor(data, settings), seed, share: stops ? 0.4 : 1 };
    const { base, unit, trees, gains, bins } = await boost(data, data.rows.length, settings, schedule, run);
    return {
      predictor: {
        form: 'trees',
        base,
        scale: unit,
        leafWidth: 1,
        link: LOSSES[lossFor(data.classes)].link,
        groves: [trees],
      },
      details: {
        facts: [
          { label: 'Steps', value: steps },
          { label: 'Trees', value: trees.roots.length },
          { label: 'Learning rate', value: schedule.learningRate },
        ],
        importance: importanceOf(bins, [gains]),
        curve,
      },
    };
  },
};
