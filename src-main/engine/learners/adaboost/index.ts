import { sumOf } from '$shared/numbers';
import type { Curve } from '$shared/results';
import { singleTree, type Predictor } from '../../model/model';
import { deriveSeed, Random } from '../../random';
import { defineTask, inLanes, type Run } from '../../run';
import { outputsOf, type Dataset } from '../../table/dataset';
import { importanceOf } from '../../trees/binning';
import { assignFolds, foldsWithin } from '../../validation/folds';
import { curveOf, newHistory, type History } from '../boosting/history';
import { SOIL_TASKS, soilNeed, withSoil } from '../forest/soil';
import { castVotes } from '../forest/votes';
import type { FitRequest, Learner } from '../learner';
import { roundsTask, type Member, type Rounds } from './rounds';
import type { Settings } from './rules';
import { baseScores } from './tally';

/** One fold in this many is held out. Small tables try several, to reach this many rows. */
const VALIDATION_FOLDS = 5;
const VALIDATION_ROWS = 1500;
/** The part of a fit's progress that goes on trials. */
const TRIAL_SHARE = 0.6;
/** Each point of the curve has this many times the trees of the last, since a median cannot be updated cheaply. */
const CURVE_GROWTH = 1.2;
const DEEPEST = 14;

const foldsTask = defineTask('adaboost.folds', ({ data, seed }: { data: Dataset; seed: number }) =>
  assignFolds(data, foldsWithin(data, VALIDATION_FOLDS), new Random(seed, 'validation')),
);

function depthFor({ rows, classes }: Dataset, { maxDepth }: Settings): number {
  if (maxDepth !== 'auto') return maxDepth;
  const halvings = Math.log2(rows.length);
  if (classes === 0) return Math.round(Math.min(DEEPEST, Math.max(3, halvings - 1)));
  const wanted = halvings / 4 + 2.5 * Math.log2(Math.max(1, classes - 1));
  // On a small table a deep tree is soon perfect, which ends the boosting.
  return Math.round(Math.max(1, Math.min(DEEPEST, wanted, 1.5 * halvings - 7)));
}

function trialsFor(data: Dataset, { stopping }: Settings): number {
  const { length } = data.rows;
  if (stopping === 'none' || length < 2 * VALIDATION_FOLDS) return 0;
  return Math.min(foldsWithin(data, VALIDATION_FOLDS), Math.ceil((VALIDATION_ROWS * VALIDATION_FOLDS) / length));
}

function sizesUpTo(trees: number): number[] {
  const sizes = [0];
  while (sizes.at(-1)! < trees) sizes.push(Math.min(trees, Math.floor(sizes.at(-1)! * CURVE_GROWTH) + 1));
  return sizes;
}

function curveAt(sizes: number[], histories: History[], { classes }: Dataset): Curve {
  const { chosen, ...curve } = curveOf(histories, classes ? 'Log loss' : 'Squared error');
  const steps = curve.steps.map((point) => sizes[point]);
  return { ...curve, unit: 'tree', steps, ...(curve.validation && { chosen: sizes[chosen!] }) };
}

/** Finds the best number of trees on held-out rows, and the sharpness that makes their votes honest probabilities. */
async function tryOut(
  rounds: Omit<Rounds, 'seat' | 'history' | 'share'>,
  { trials, seats }: { trials: number; seats: number },
  { data, seed, watch }: FitRequest<Settings>,
  run: Run,
): Promise<{ curve: Curve; sharpness: number }> {
  const { sizes } = rounds;
  const foldOf = await run.spawn(foldsTask, { data: { ...data, features: [] }, seed });
  const histories = Array.from({ length: trials }, () => newHistory(sizes.length));
  watch?.(() => curveAt(sizes, histories, data));
  const runs = await inLanes(trials, seats, (fold, seat) =>
    run.spawn(roundsTask, {
      ...rounds,
      seat,
      seed: deriveSeed(seed, 'trial', fold),
      history: histories[fold],
      heldOut: { foldOf, fold },
      share: TRIAL_SHARE / trials,
    }),
  );
  const curve = curveAt(sizes, histories, data);
  const point = sizes.indexOf(curve.chosen!);
  const sum = runs.reduce((total, { sharpness }) => total + (sharpness[point] ?? sharpness.at(-1)), 0);
  return { curve, sharpness: sum / trials };
}

function predictorOf(members: Member[], classes: number, mean: number[], sharpness?: number): Predictor {
  const says = members.map(({ say }) => say);
  const groves = members.map(({ tree }) => tree);
  if (classes === 0) {
    if (members.length === 0) return { form: 'trees', base: mean, scale: 1, leafWidth: 1, link: 'identity', groves };
    return { form: 'committee', rule: 'median', members: groves.map(singleTree), says };
  }
  for (const { tree, say } of members) castVotes(tree, classes, say);
  const scale = sharpness && members.length ? sharpness / sumOf(says) : 1;
  return { form: 'trees', base: baseScores(mean, members.length), scale, leafWidth: classes, link: 'softmax', groves };
}

/** AdaBoost (Freund and Schapire, 1997), on the forest's grower with every column tried at each split. */
export const adaboost: Learner<Settings> = {
  tasks: [...SOIL_TASKS, foldsTask, roundsTask],
  cost(data, settings) {
    const perTree = 2e-9 * data.rows.length * depthFor(data, settings) * (data.features.length + 8);
    return perTree * settings.trees * (1 + 0.8 * trialsFor(data, settings));
  },
  // Each thread that boosts keeps a weight and the votes of every row.
  need(data, settings) {
    const soil = soilNeed(data);
    const outputs = outputsOf(data);
    const leaves = (rows: number): number => Math.min(rows / 2, 2 ** depthFor(data, settings));
    return (rows, threads) =>
      soil(rows, threads) + threads * (rows * (40 + 8 * outputs) + settings.trees * leaves(rows) * (24 + 8 * outputs));
  },
  fit(request, run) {
    const { data, settings, seed, purpose, watch } = request;
    const maxDepth = depthFor(data, settings);
    const growth = { columnsPerSplit: Infinity, minSplit: 2, maxDepth };
    return withSoil(data, growth, seed, run, async ({ soil, mean, seats }) => {
      const rounds = { soil, data, mean, settings, seed, sizes: sizesUpTo(settings.trees) };
      const trials = trialsFor(data, settings);
      const tried = trials ? await tryOut(rounds, { trials, seats }, request, run) : null;
      const sizes = sizesUpTo(tried?.curve.chosen ?? settings.trees);
      const history = !tried && purpose === 'final' ? newHistory(sizes.length) : null;
      if (history) watch?.(() => ({ ...curveAt(sizes, [history], data), planned: settings.trees }));
      const share = tried ? 1 - TRIAL_SHARE : 1;
      const { members } = await run.spawn(roundsTask, { ...rounds, seat: 0, sizes, history, share });
      const reached = sizes.map((size) => Math.min(size, members.length));
      return {
        predictor: predictorOf(members, data.classes, mean, tried?.sharpness),
        details: {
          facts: [
            { label: 'Trees', value: members.length },
            { label: 'Greatest depth', value: maxDepth },
          ],
          importance: importanceOf(
            soil.bins,
            members.map(({ gains }) => gains),
          ),
          curve: history ? curveAt(reached, [history], data) : tried?.curve,
        },
      };
    });
  },
};
