import { splitsPerDeal, type Splitting } from '$shared/schemes';
import { Random } from '../random';
import { defineTask, type Run } from '../run';
import { outputsOf, type Dataset } from '../table/dataset';
import { cellAt } from '../table/table';
import { assignFolds, flagHeldOut, splitOffFold, type RowSplit } from './folds';
import type { Setup } from './study';

/** All that the splits of the learning rows depend on. */
export interface SplitSource extends Splitting {
  data: Dataset;
  seed: number;
}

/** The rows dealt into parts, of which each of the deal's splits holds out one. */
interface Deal {
  /** By place in the learning rows. */
  partOf: Uint8Array;
  /** The part that the first split holds out; the others follow. */
  first: number;
  /** Whether the split that holds out the part `held` learns from `part`. */
  learnsFrom(part: number, held: number): boolean;
}

function dealOf(source: SplitSource, deal: number): Deal {
  const { data, scheme, seed } = source;
  const folds = splitsPerDeal(source);
  const random = deal === 0 ? new Random(seed, 'folds') : new Random(seed, 'repeat', deal);
  if (scheme.kind === 'time') {
    const partOf = assignFolds(data, folds + 1, random).map((fromLatest) => folds - fromLatest);
    return { partOf, first: 1, learnsFrom: (part, held) => part < held };
  }
  const learnsFrom: Deal['learnsFrom'] = (part, held) => part !== held;
  return scheme.kind === 'random'
    ? { partOf: flagHeldOut(data, scheme.share, random), first: 1, learnsFrom }
    : { partOf: assignFolds(data, folds, random), first: 0, learnsFrom };
}

const [KEPT, HELD_OUT, UNSEEN] = [0, 1, 2];

export const splitTask = defineTask('split', ({ split, ...source }: SplitSource & { split: number }): RowSplit => {
  const folds = splitsPerDeal(source);
  const { partOf, first, learnsFrom } = dealOf(source, Math.floor(split / folds));
  const held = first + (split % folds);
  const uses = partOf.map((part) => (part === held ? HELD_OUT : learnsFrom(part, held) ? KEPT : UNSEEN));
  const rowsOf = (use: number): Int32Array => splitOffFold(source.data.rows, uses, use).heldOut;
  return { kept: rowsOf(KEPT), heldOut: rowsOf(HELD_OUT) };
});

/** One of the study's splits of the learning rows. It is the same for every model. */
export function splitOf(
  { learning, study: { scheme, folds }, seed }: Setup,
  split: number,
  run: Run,
): Promise<RowSplit> {
  return run.spawn(splitTask, { data: { ...learning, features: [] }, scheme, folds, seed, split });
}

/** The rows of each class on the two sides of a split. Regression has one class. */
export interface SplitTally {
  kept: number[];
  heldOut: number[];
}

/** Of the splits of the first deal. Later deals have the same sizes. */
export function tallySplits(source: SplitSource): SplitTally[] {
  const { rows, target, classes } = source.data;
  const { partOf, first, learnsFrom } = dealOf(source, 0);
  const length = splitsPerDeal(source);
  const parts = Array.from({ length: first + length }, () => Array<number>(outputsOf(source.data)).fill(0));
  for (let place = 0; place < rows.length; place++) parts[partOf[place]][classes ? cellAt(target, rows[place]) : 0]++;
  return parts.slice(first).map((heldOut, split) => ({
    heldOut,
    kept: heldOut.map((_, k) =>
      parts.reduce((sum, own, part) => sum + (learnsFrom(part, first + split) ? own[k] : 0), 0),
    ),
  }));
}
