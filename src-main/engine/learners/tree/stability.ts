import { InputError } from '$shared/errors';
import { predictedClass } from '$shared/predicted-class';
import type { Likeness, RootColumn, RootSplits, TreePair } from '$shared/stability';
import { tree } from '.';
import { predict } from '../../model/predict';
import type { Predictor } from '../../model/model';
import { deriveSeed, Random } from '../../random';
import { defineTask, ranges, settle, type Run } from '../../run';
import { type Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import { LEFT, RIGHT } from '../../trees/tree';
import { assignFolds, splitOffFold } from '../../validation/folds';
import type { Setup } from '../../validation/study';
import { grow } from './grow';
import { growthOf, type TreeSettings } from './method';
import type { Question } from './nodes';
import type { SortedColumn } from './sorted-column';
import { sortTask } from './tasks';
import { Workspace } from './workspace';

/** A share of this many is known to within about five points. */
export const RESAMPLES = 100;

type Learning = Pick<Setup, 'learning' | 'columns' | 'seed'>;

/** The half, 0 or 1, of each row in one draw. Each class is parted evenly. Periods would be the same in every draw. */
export const halvesOf = (data: Dataset, seed: number, draw: number): Uint8Array =>
  assignFolds(
    data.grouping?.by === 'time' ? { ...data, grouping: undefined } : data,
    2,
    new Random(seed, 'halves', draw),
  );

const halveTask = defineTask(
  'stability.halve',
  ({ data, seed, draw }: { data: Dataset; seed: number; draw: number }) => {
    const { heldOut, kept } = splitOffFold(data.rows, halvesOf(data, seed, draw), 0);
    return [heldOut, kept];
  },
);

const likenessTask = defineTask(
  'stability.likeness',
  ({ data, predictors }: { data: Dataset; predictors: Predictor[] }, context): Likeness => {
    const { features, rows, classes } = data;
    const mean = (term: (place: number) => number): number =>
      rows.reduce((sum, _, place) => sum + term(place), 0) / rows.length;
    const [first, second] = predictors.map((predictor) => {
      const out = predict(predictor, features, rows, undefined, context);
      return classes ? rows.map((_, place) => predictedClass(out, place, classes, predictor.costs)) : out;
    });
    if (!classes) {
      const target = gather(data.target, rows);
      const centre = mean((place) => target[place]);
      return {
        distance: mean((place) => Math.abs(first[place] - second[place])),
        spread: mean((place) => Math.abs(target[place] - centre)),
      };
    }
    const shares = new Float64Array(classes);
    for (const code of second) shares[code] += 1 / rows.length;
    return {
      agreement: mean((place) => +(first[place] === second[place])),
      chance: mean((place) => shares[first[place]]),
    };
  },
);

/** Each half goes through the whole fit, so its tree's size is chosen as the model's was. `runs` has one for each. */
export async function treePair(
  { learning: data, columns, seed }: Learning,
  settings: TreeSettings,
  draw: number,
  runs: [Run, Run],
): Promise<TreePair> {
  if (data.rows.length < 2) throw new InputError('One learning row cannot be parted into halves.');
  const halves = await runs[0].spawn(halveTask, { data, seed, draw });
  const fits = await settle(
    halves.map((rows, half) =>
      tree.fit(
        { data: { ...data, rows }, settings, seed: deriveSeed(seed, 'half', 2 * draw + half), purpose: 'final' },
        runs[half],
      ),
    ),
  );
  return {
    trees: fits.map((fit) => fit.viewTree!(columns)),
    likeness: await runs[0].spawn(likenessTask, { data, predictors: fits.map(({ predictor }) => predictor) }),
  };
}

interface RootsInput {
  data: Dataset;
  settings: TreeSettings;
  sorted: SortedColumn[];
  seed: number;
  draws: [start: number, end: number];
}

/** The best first question on one half of each draw, whether or not pruning would keep it. */
const rootsTask = defineTask(
  'stability.roots',
  ({ data, settings, sorted, seed, draws: [start, end] }: RootsInput, context): Question[] => {
    const growth = { ...growthOf(data, settings), maxDepth: 1, price: 0, surrogates: 'where-needed' as const };
    const questions: Question[] = [];
    for (let draw = start; draw < end; draw++) {
      const workspace = new Workspace(data, sorted, () => context.advance(0));
      workspace.sides.set(halvesOf(data, seed, draw));
      const [members, others] = workspace.divideMembers(workspace.whole.members);
      const [spans] = workspace.divideSpans(workspace.whole.spans, members.length, others.length);
      const [{ split }] = grow(workspace, { members, spans }, growth);
      if (split) questions.push(split.question);
      context.advance(1 / RESAMPLES);
    }
    return questions;
  },
);

/** Questions group levels alike if they agree, or are mirror images, on every level that both have seen. */
function countGroupings(groupings: Uint8Array[]): number {
  const kinds: Uint8Array[] = [];
  const opposed = (a: number, b: number, mirror: number): boolean =>
    (a === LEFT || a === RIGHT) && b === (a ^ mirror ^ 1);
  for (const ways of groupings) {
    const alike = (kind: Uint8Array): boolean =>
      [0, 1].some((mirror) => !kind.some((way, level) => opposed(way, ways[level], mirror)));
    if (!kinds.some(alike)) kinds.push(ways);
  }
  return kinds.length;
}

/** Halves drawn without replacement vary about as much as bootstrap samples do, and repeat no row. */
export async function rootSplits(
  { learning: data, columns, seed }: Learning,
  settings: TreeSettings,
  run: Run,
): Promise<RootSplits> {
  const { features, rows } = data;
  const sorting = ranges(features.length, run.threads).map(([start, end]) =>
    run.spawn(sortTask, { features: features.slice(start, end), rows, share: 0 }),
  );
  const sorted = (await settle(sorting)).flat();
  const parts = ranges(RESAMPLES, 4 * run.threads).map((draws) =>
    run.spawn(rootsTask, { data, settings, sorted, seed, draws }),
  );
  const questions = (await settle(parts)).flat();
  const tally = (place: number): RootColumn => {
    const own = questions.filter(({ column }) => column === place);
    return {
      column: columns[place],
      count: own.length,
      thresholds: own.flatMap((question) => ('ways' in question ? [] : question.threshold)).sort((a, b) => a - b),
      groupings: countGroupings(own.flatMap((question) => ('ways' in question ? [question.ways] : []))),
    };
  };
  const asked = [...new Set(questions.map(({ column }) => column))];
  return { resamples: RESAMPLES, columns: asked.map(tally).sort((a, b) => b.count - a.count) };
}

export const STABILITY_TASKS = [halveTask, likenessTask, rootsTask];
