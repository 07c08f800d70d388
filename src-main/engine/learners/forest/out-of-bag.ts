import { METRICS } from '$shared/metrics';
import type { Curve, OutOfBag } from '$shared/results';
import { sharedArray } from '../../memory';
import { defineTask, settle, type Run } from '../../run';
import { outputsOf, type Feature } from '../../table/dataset';
import type { Trees } from '../../trees/tree';
import { leftOutBy, lossOf, type Bags, type Subsample } from './sample';
import { stepAt } from './walk';

const CURVE_POINTS = 250;
/** Bounds the leaves that wait to be counted. */
const GROVES_PER_THREAD = 4;

interface Grove {
  trees: Trees;
  /** The number, in the forest, of its first tree. */
  first: number;
}

/** By place in the sample, from the trees so far that left the row out. */
interface Tally {
  /** For classes, the sum of the votes; for numbers, their mean. */
  predictions: Float64Array;
  votes: Int32Array;
  losses: Float64Array;
}

/** By tree and then by place in the sample: the leaf that the row reaches, or 0 if the tree was grown on it. */
const leavesTask = defineTask(
  'forest.leftOut',
  (input: Grove & { features: Feature[]; sample: Subsample; bags: Bags }, context): Int32Array => {
    const { trees, first, features, sample } = input;
    const { rows } = sample;
    const leaves = sharedArray('i32', trees.roots.length * rows.length);
    const leftOut = leftOutBy(input.bags, sample);
    for (let tree = 0; tree < trees.roots.length; tree++) {
      const items = leftOut(first + tree);
      for (let i = 0; i < items.length; i++) {
        let link = trees.roots[tree];
        while (link >= 0) link = stepAt(trees, link, features, rows[items[i]]);
        leaves[tree * rows.length + items[i]] = link;
      }
      context.advance(0);
    }
    return leaves;
  },
);

/** Adds one tree's votes, and returns the error of all rows that have any. */
function count(leaves: Int32Array, values: Float64Array, sample: Subsample, tally: Tally): number {
  const { classes, target, weights } = sample;
  const { predictions, votes, losses } = tally;
  let [loss, weight] = [0, 0];
  for (let item = 0; item < leaves.length; item++) {
    if (leaves[item] < 0) {
      const leaf = ~leaves[item];
      votes[item]++;
      for (let k = 0; k < classes; k++) predictions[item * classes + k] += values[leaf + k];
      if (!classes) predictions[item] += (values[leaf] - predictions[item]) / votes[item];
      losses[item] = lossOf(predictions, item * (classes || 1), classes, target[item]);
    }
    loss += weights[item] * losses[item];
    if (votes[item] > 0) weight += weights[item];
  }
  return classes ? loss / weight : Math.sqrt(loss / weight);
}

const countTask = defineTask(
  'forest.count',
  (input: { groves: { leaves: Int32Array; values: Float64Array }[]; sample: Subsample; tally: Tally }, context) => {
    const { length } = input.sample.rows;
    const errors: number[] = [];
    for (const { leaves, values } of input.groves) {
      for (let start = 0; start < leaves.length; start += length)
        errors.push(count(leaves.subarray(start, start + length), values, input.sample, input.tally));
      context.advance(0);
    }
    return errors;
  },
);

export const OUT_OF_BAG_TASKS = [leavesTask, countTask];

/** Follows a forest's error as it grows. Groves may come in any order, and are counted in the order of their trees. */
export class OutOfBagError {
  private readonly groves: Grove[] = [];
  private readonly tally: Tally;
  /** After each tree. NaN until a row has been left out. */
  private readonly errors: number[] = [];
  private counted = 0;
  private counting = Promise.resolve();

  /** As in the forest's own predictions, the classes' shares in `mean` are one more vote. */
  constructor(
    private readonly given: { features: Feature[]; sample: Subsample; bags: Bags },
    mean: number[],
    private readonly trees: number,
    private readonly run: Run,
  ) {
    const { rows, classes } = given.sample;
    const predictions = sharedArray('f64', rows.length * outputsOf(given.sample));
    for (let item = 0; classes && item < rows.length; item++) predictions.set(mean, item * classes);
    this.tally = { predictions, votes: sharedArray('i32', rows.length), losses: sharedArray('f64', rows.length) };
  }

  add(place: number, grove: Grove): void {
    this.groves[place] = grove;
    this.counting = this.counting.then(() => this.catchUp());
    // A failure is reported by `finish`, unless the fit has failed first.
    this.counting.catch(() => {});
  }

  curve(): Curve {
    const { errors } = this;
    const stride = Math.ceil(errors.length / CURVE_POINTS);
    const steps = errors
      .map((_, tree) => tree + 1)
      .filter((trees) => (trees % stride === 0 || trees === errors.length) && !Number.isNaN(errors[trees - 1]));
    return {
      loss: METRICS[this.metric].label,
      unit: 'tree',
      steps,
      planned: this.trees,
      outOfBag: steps.map((trees) => errors[trees - 1]),
    };
  }

  /** Null if every tree was grown on every row. */
  async finish(): Promise<{ outOfBag: OutOfBag; curve: Curve } | null> {
    await this.counting;
    const rows = this.tally.votes.filter((votes) => votes > 0).length;
    if (rows === 0) return null;
    const sampled = this.given.sample.rows.length < this.given.bags.rows;
    return { outOfBag: { metric: this.metric, value: this.errors.at(-1)!, rows, sampled }, curve: this.curve() };
  }

  private get metric(): OutOfBag['metric'] {
    return this.given.sample.classes ? 'error' : 'rmse';
  }

  private async catchUp(): Promise<void> {
    const { given, run, tally } = this;
    while (this.groves[this.counted]) {
      const ready: Grove[] = [];
      while (this.groves[this.counted] && ready.length < GROVES_PER_THREAD * run.threads)
        ready.push(this.groves[this.counted++]);
      const leaves = await settle(ready.map((grove) => run.spawn(leavesTask, { ...given, ...grove })));
      const groves = ready.map(({ trees }, place) => ({ leaves: leaves[place], values: trees.values }));
      this.errors.push(...(await run.spawn(countTask, { groves, sample: given.sample, tally })));
    }
  }
}
