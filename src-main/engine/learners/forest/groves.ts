import { defineTask, inLanes, ranges, type Run } from '../../run';
import type { Bins } from '../../trees/binning';
import type { Trees } from '../../trees/tree';
import { Grower, type Soil } from './grower';
import { treeRandom } from './sample';
import type { Growth } from './soil';
import { castVotes } from './votes';

export interface Grove {
  trees: Trees;
  /** By column. */
  gains: Float64Array;
}

/** A forest to be grown. */
export interface Planting {
  growth: Growth;
  trees: number;
  seed: number;
  votes?: boolean;
  /** Of the fit's progress, for each tree. */
  share: number;
}

export interface Planted {
  groves: Grove[];
  mean: number[];
  bins: Bins;
}

/** Trees are grown in groves of about this much work, whatever the number of threads. */
const GROVE_SECONDS = 0.05;

export const secondsFor = (trees: number, rows: number, columnsPerSplit: number): number =>
  4e-9 * trees * rows * Math.log2(rows + 1) * (columnsPerSplit + 2);

export const groveTask = defineTask(
  'forest.grove',
  (
    input: { soil: Soil; seat: number; seed: number; trees: [number, number]; share: number; votes?: boolean },
    context,
  ): Grove => {
    const grower = new Grower(input.soil, input.seat, context);
    for (let tree = input.trees[0]; tree < input.trees[1]; tree++) {
      grower.addTree(treeRandom(input.seed, tree));
      context.advance(input.share);
    }
    const trees = grower.builder.finish();
    if (input.votes) castVotes(trees, input.soil.classes);
    return { trees, gains: grower.gains };
  },
);

/** Grows the trees from `first` to `end`. `grown` is told of each grove, in any order. */
export function growGroves(
  soil: Soil,
  seats: number,
  { seed, votes, share }: Planting,
  [first, end]: [number, number],
  run: Run,
  grown?: (place: number, trees: Trees) => void,
): Promise<Grove[]> {
  const seconds = secondsFor(end - first, soil.sampling?.size ?? soil.target.length, soil.columnsPerSplit);
  const batches = ranges(end - first, seconds / GROVE_SECONDS);
  return inLanes(batches.length, seats, async (batch, seat) => {
    const trees: [number, number] = [first + batches[batch][0], first + batches[batch][1]];
    const grove = await run.spawn(groveTask, { soil, seat, seed, trees, share, votes });
    grown?.(batch, grove.trees);
    return grove;
  });
}
