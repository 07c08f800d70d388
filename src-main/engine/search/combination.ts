import type { Recipe } from '$shared/learners';
import { writeMember } from '$shared/member-list';
import type { SettingValues } from '$shared/settings';
import { stackWeights } from '../learners/stack/weights';
import { defineTask, inLanes, type Run } from '../run';
import { outputsOf, type Dataset } from '../table/dataset';
import { cellAt } from '../table/table';
import type { Predicted } from '../validation/evaluate';
import { heldOutOf } from '../validation/held-out';
import { partsOf } from '../validation/parts';
import type { Setup } from '../validation/study';

const MOST_SPLITS = 10;
/** Enough to settle a handful of weights. */
const MOST_ROWS = 20_000;
/** A member with less weight than this is not worth its time in scoring. */
const LEAST_WEIGHT = 0.03;

interface Answers {
  data: Dataset;
  /** By member, then by split. */
  predicted: Predicted[][];
  partOf: Uint8Array;
}

/** The weights that suit the rows of all splits but one. A row counts in the first split that holds it. */
function weightsWithout({ data, predicted, partOf }: Answers, left: number, breathe: () => void): number[] {
  const width = outputsOf(data);
  const every = Math.ceil(data.rows.length / MOST_ROWS);
  const places = predicted[0].flatMap(({ rows }, split) =>
    Array.from({ length: Math.ceil(rows.length / every) }, (_, i) => ({
      split,
      at: i * every,
      row: rows[i * every],
    })).filter(({ row }) => split !== left && partOf[row] >> 1 === split),
  );
  if (places.length === 0) return predicted.map(() => 1 / predicted.length);
  const { target, weights, classes } = data;
  const predictions = predicted.map((own) => {
    const gathered = new Float64Array(places.length * width);
    places.forEach(({ split, at }, i) =>
      gathered.set(own[split].predictions.subarray(at * width, (at + 1) * width), i * width),
    );
    return gathered;
  });
  const cells = (blocks: Dataset['target']): Float64Array =>
    Float64Array.from(places, ({ row }) => cellAt(blocks, row));
  return stackWeights({ classes, actual: cells(target), weights: weights && cells(weights), predictions }, breathe);
}

export const combinationTask = defineTask('search.combination', (input: Answers & { left: number }, context) =>
  weightsWithout(input, input.left, () => context.advance(0)),
);

/** The settings of a stack of the members as they were chosen without one part of the rows, or with all if it is -1. */
function stackOf(members: Recipe[], weights: number[], part: number): SettingValues {
  const merged = new Map<string, number>();
  members.forEach(({ kind, settings, tuned }, place) => {
    const member = writeMember({ kind, settings: tuned?.choices[part] ?? settings });
    if (weights[place] >= LEAST_WEIGHT) merged.set(member, (merged.get(member) ?? 0) + weights[place]);
  });
  return {
    members: [...merged.keys()].join(),
    weights: [...merged.values()].map((weight) => Number(weight.toFixed(3))).join(),
  };
}

/** The best weighted mean of cross-validated models; null if that is one of them alone. */
export async function combinationOf(setup: Setup, members: Recipe[], run: Run): Promise<Recipe | null> {
  const splits = Math.max(
    Math.min(setup.study.folds, MOST_SPLITS),
    ...members.map(({ tuned }) => (tuned?.choices.length ?? 0) / 2),
  );
  const answers: Answers = {
    data: { ...setup.learning, features: [] },
    predicted: await inLanes(members.length, 1, (member) => heldOutOf(setup, members[member], run)),
    partOf: await partsOf(setup, splits, run),
  };
  const [overall, ...bySplit] = await inLanes(splits + 1, run.threads, (turn) =>
    run.spawn(combinationTask, { ...answers, left: turn - 1 }),
  );
  const settings = stackOf(members, overall, -1);
  if (!String(settings.weights).includes(',')) return null;
  const choices = Array.from({ length: 2 * splits }, (_, part) => stackOf(members, bySplit[part >> 1], part));
  return { kind: 'stack', settings, tuned: { tried: members.length, choices } };
}
