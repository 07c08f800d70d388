import { SAMPLED_ROWS } from '$shared/forest';
import type { PermutationImportance } from '$shared/results';
import { Random } from '../../random';
import { defineTask, ranges, type Run } from '../../run';
import type { Dataset, Feature } from '../../table/dataset';
import type { Link, Trees } from '../../trees/tree';
import { leftOutBy, lossOf, sampleTask, type Bags, type Subsample } from './sample';
import { featureAt, stepAt, treesOf } from './walk';

/** Sums are made in parts of this many trees, whatever the number of threads. */
const TREES_PER_TASK = 25;

interface Input {
  members: ReturnType<typeof treesOf>;
  first: number;
  features: Feature[];
  sample: Subsample;
  bags: Bags;
  share: number;
}

/**
 * By feature: how much shuffling it raises one tree's mean loss on `items`. Only a column on a row's path can change its
 * leaf, and only from the first split on it, so the work grows with the depth and not with the columns.
 */
function risesOf(
  trees: Trees,
  root: Link,
  items: Int32Array,
  { features, sample }: Input,
  random: Random,
): Float64Array {
  const { rows, target, weights, classes } = sample;
  // The rows are put in a random order, and each column is rotated along it by its own random distance.
  random.shuffle(items);
  const shifts = Int32Array.from(features, () => 1 + random.below(items.length - 1));
  const rises = new Float64Array(features.length);
  const lastMet = new Int32Array(features.length).fill(-1);
  const firstSplits = new Int32Array(features.length);
  let weight = 0;
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    const row = rows[item];
    let met = 0;
    let leaf = root;
    for (; leaf >= 0; leaf = stepAt(trees, leaf, features, row)) {
      if (lastMet[featureAt(trees, leaf)] !== i) firstSplits[met++] = leaf;
      lastMet[featureAt(trees, leaf)] = i;
    }
    const loss = lossOf(trees.values, ~leaf, classes, target[item]);
    while (met > 0) {
      let link = firstSplits[--met];
      const feature = featureAt(trees, link);
      const donor = rows[items[(i + shifts[feature]) % items.length]];
      while (link >= 0) link = stepAt(trees, link, features, featureAt(trees, link) === feature ? donor : row);
      if (link !== leaf) rises[feature] += weights[item] * (lossOf(trees.values, ~link, classes, target[item]) - loss);
    }
    weight += weights[item];
  }
  return rises.map((rise) => rise / weight);
}

export const permutationTask = defineTask('forest.permutation', (input: Input, context) => {
  const [sums, squares] = [0, 1].map(() => new Float64Array(input.features.length));
  const leftOut = leftOutBy(input.bags, input.sample);
  let judged = 0;
  input.members.forEach(({ trees, root }, place) => {
    const tree = input.first + place;
    const items = leftOut(tree);
    context.advance(input.share);
    if (items.length < 2) return;
    judged++;
    risesOf(trees, root, items, input, new Random(input.bags.seed, 'permutation', tree)).forEach((rise, feature) => {
      sums[feature] += rise;
      squares[feature] += rise * rise;
    });
  });
  return { sums, squares, judged };
});

/** Breiman's importance: the mean over the trees of each one's rise in loss on the rows that it left out. */
export async function permutationImportance(
  groves: Trees[],
  bags: Bags,
  data: Dataset,
  run: Run,
): Promise<PermutationImportance> {
  const { features } = data;
  const sample = await run.spawn(sampleTask, { data, most: SAMPLED_ROWS.outOfBag, seed: bags.seed });
  const all = treesOf(groves);
  const common = { features, sample, bags, share: 1 / all.length };
  const parts = await Promise.all(
    ranges(all.length, all.length / TREES_PER_TASK).map(([first, end]) =>
      run.spawn(permutationTask, { ...common, members: all.slice(first, end), first }),
    ),
  );
  const total = (of: (part: (typeof parts)[0]) => number): number => parts.reduce((sum, part) => sum + of(part), 0);
  const trees = total(({ judged }) => judged);
  return {
    byPredictor: features.map((_, feature) => {
      const value = total(({ sums }) => sums[feature]) / (trees || 1);
      const spread = Math.max(0, total(({ squares }) => squares[feature]) - trees * value ** 2);
      return { value, standardError: trees > 1 ? Math.sqrt(spread / (trees - 1) / trees) : 0 };
    }),
    rows: sample.rows.length,
  };
}
