import { METRICS } from '$shared/metrics';
import type { Curve, OutOfBag } from '$shared/results';
import { sharedArray } from '../../memory';
import { Router, type Arrival } from '../../model/router';
import { defineTask, ranges, type Run } from '../../run';
import { outputsOf, type Feature } from '../../table/dataset';
import type { Trees } from '../../trees/tree';
import { leftOutBy, lossOf, type Bags, type Subsample } from './sample';
import { treesOf, type Members } from './walk';

const CURVE_POINTS = 250;
/** Each batch reads the sample's columns anew, which on a wide table takes as long as growing a tree. */
const BATCH_TREES = 20;

/** By place in the sample, from the trees so far that left the row out. */
interface Tally {
  /** For classes, the sum of the votes; for numbers, their mean. */
  predictions: Float64Array;
  votes: Int32Array;
  losses: Float64Array;
}

/** For each tree, by place in the sample: the leaf that the row reaches, or 0 if the tree was grown on it. */
const leavesTask = defineTask(
  'forest.leftOut',
  (
    input: { members: Members; first: number; features: Feature[]; sample: Subsample; bags: Bags },
    context,
  ): Int32Array => {
    const { members, first, features, sample } = input;
    const { rows } = sample;
    const leaves = sharedArray('i32', members.length * rows.length);
    const leftOut = leftOutBy(input.bags, sample);
    for (let member = 0; member < members.length; member++) {
      const items = leftOut(first + member);
      for (let i = 0; i < items.length; i++) leaves[member * rows.length + items[i]] = ~0;
      context.advance(0);
    }
    const router = new Router(features, rows.length);
    let offset = 0;
    const arrive: Arrival = (leaf, list, count) => {
      for (let i = 0; i < count; i++) leaves[offset + router.placeOf(list, i)] &= leaf;
    };
    for (const [start, end] of ranges(rows.length, rows.length / router.capacity)) {
      router.load(rows.subarray(start, end));
      members.forEach(({ trees, tree }, member) => {
        offset = member * rows.length + start;
        router.route(trees, tree, arrive);
        context.advance(0);
      });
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
  (
    { members, leaves, sample, tally }: { members: Members; leaves: Int32Array; sample: Subsample; tally: Tally },
    context,
  ) =>
    members.map(({ trees }, member) => {
      const { length } = sample.rows;
      context.advance(0);
      return count(leaves.subarray(member * length, (member + 1) * length), trees.values, sample, tally);
    }),
);

export const OUT_OF_BAG_TASKS = [leavesTask, countTask];

/** Follows a forest's error as it grows. Groves may come in any order, and are counted in the order of their trees. */
export class OutOfBagError {
  private readonly groves: Trees[] = [];
  /** Trees whose turn has come, until there are enough for a batch. */
  private readonly waiting: Members = [];
  private readonly tally: Tally;
  /** After each tree. NaN until a row has been left out. */
  private readonly errors: number[] = [];
  private nextGrove = 0;
  private sent = 0;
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

  add(place: number, grove: Trees): void {
    const { groves, waiting } = this;
    groves[place] = grove;
    while (groves[this.nextGrove]) waiting.push(...treesOf([groves[this.nextGrove++]]));
    if (waiting.length >= Math.min(BATCH_TREES, this.trees - this.sent)) this.send(waiting.splice(0));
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

  private send(members: Members): void {
    const { given, run, tally } = this;
    const routing = run.spawn(leavesTask, { ...given, members, first: this.sent });
    this.sent += members.length;
    this.counting = Promise.all([routing, this.counting]).then(async ([leaves]) => {
      this.errors.push(...(await run.spawn(countTask, { members, leaves, sample: given.sample, tally })));
    });
    // A failure is reported by `finish`, unless the fit has failed first.
    this.counting.catch(() => {});
  }
}
