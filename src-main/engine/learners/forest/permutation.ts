import { SAMPLED_ROWS } from '$shared/forest';
import type { PermutationImportance } from '$shared/results';
import { sharedArray } from '../../memory';
import { Random } from '../../random';
import { defineTask, ranges, type Run } from '../../run';
import type { Dataset, Feature } from '../../table/dataset';
import { gather } from '../../table/table';
import type { Link, Trees } from '../../trees/tree';
import { leftOutBy, lossOf, sampleTask, type Bags, type Subsample } from './sample';
import { featureAt, follow, treesOf, type Members } from './walk';

/** Sums are made in parts of this many trees, whatever the number of threads. */
const TREES_PER_TASK = 25;
/** A very wide table gets a smaller sample. */
const MOST_CELLS = 1e7;

interface Input {
  members: Members;
  first: number;
  /** Row by row. */
  cells: Float64Array;
  width: number;
  sample: Subsample;
  bags: Bags;
  share: number;
}

/** A row goes down a tree many times in turn, so its cells are laid side by side. */
const cellsTask = defineTask('forest.cells', ({ features, rows }: { features: Feature[]; rows: Int32Array }) => {
  const cells = sharedArray('f64', rows.length * features.length);
  const column = new Float64Array(rows.length);
  features.forEach(({ blocks }, feature) => {
    gather(blocks, rows, column);
    for (let item = 0; item < rows.length; item++) cells[item * features.length + feature] = column[item];
  });
  return cells;
});

/** The leaf under `link` of the row whose cells start at `own`, with its cell of feature `swapped` from `other`. */
function leafUnder(trees: Trees, link: Link, cells: Float64Array, own: number, swapped = -1, other = own): Link {
  while (link >= 0) {
    const feature = featureAt(trees, link);
    link = follow(trees, link, cells[(feature === swapped ? other : own) + feature]);
  }
  return link;
}

/**
 * By feature: how much shuffling it raises one tree's mean loss on `items`. Only a column on a row's path can change its
 * leaf, and only from where the other cell first goes another way, so the work grows with the depth and not the columns.
 */
function risesOf(trees: Trees, root: Link, items: Int32Array, input: Input, random: Random): Float64Array {
  const { cells, width } = input;
  const { target, weights, classes } = input.sample;
  // The rows are put in a random order, and each column is rotated along it by its own random distance.
  random.shuffle(items);
  const shifts = new Int32Array(width).map(() => 1 + random.below(items.length - 1));
  const rises = new Float64Array(width);
  const lastStrayed = new Int32Array(width).fill(-1);
  let weight = 0;
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    const own = item * width;
    const loss = lossOf(trees.values, ~leafUnder(trees, root, cells, own), classes, target[item]);
    for (let split = root, next; split >= 0; split = next) {
      const feature = featureAt(trees, split);
      next = follow(trees, split, cells[own + feature]);
      if (lastStrayed[feature] === i) continue;
      const other = items[(i + shifts[feature]) % items.length] * width;
      const astray = follow(trees, split, cells[other + feature]);
      if (astray === next) continue;
      lastStrayed[feature] = i;
      const leaf = leafUnder(trees, astray, cells, own, feature, other);
      rises[feature] += weights[item] * (lossOf(trees.values, ~leaf, classes, target[item]) - loss);
    }
    weight += weights[item];
  }
  return rises.map((rise) => rise / weight);
}

const permutationTask = defineTask('forest.permutation', (input: Input, context) => {
  const [sums, squares] = [0, 1].map(() => new Float64Array(input.width));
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

export const PERMUTATION_TASKS = [cellsTask, permutationTask];

/** Breiman's importance: the mean over the trees of each one's rise in loss on the rows that it left out. */
export async function permutationImportance(
  groves: Trees[],
  bags: Bags,
  data: Dataset,
  run: Run,
): Promise<PermutationImportance> {
  const { features } = data;
  const most = Math.min(SAMPLED_ROWS.outOfBag, Math.ceil(MOST_CELLS / features.length));
  const sample = await run.spawn(sampleTask, { data, most, seed: bags.seed });
  const cells = await run.spawn(cellsTask, { features, rows: sample.rows });
  const all = treesOf(groves);
  const common = { cells, width: features.length, sample, bags, share: 1 / all.length };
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
