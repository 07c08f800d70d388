import { meanOf, type Weights } from './loss';
import { Summed, total } from './summed';

/** Squared error with row weights. The sums are the weight, and the weighted targets about the node's mean. */
export class WeightedVariance extends Summed {
  private centre = 0.5;

  constructor(
    private readonly outcomes: Float64Array,
    private readonly weights: Float64Array,
  ) {
    super(2, true);
  }

  override enter(members: Int32Array): void {
    this.centre = meanOf(this.outcomes, this.weights, members);
    super.enter(members);
  }

  tally(entries: Int32Array, start: number, end: number, sums: Float64Array, sign: number): void {
    const { outcomes, weights, centre } = this;
    for (let i = start; i < end; i++) {
      const weight = sign * weights[entries[i] >> 1];
      sums[0] += weight;
      sums[1] += weight * (outcomes[entries[i] >> 1] - centre);
    }
  }

  gain(part: Float64Array): number {
    const { whole } = this;
    if (isLost(part[0], whole[0])) return 0;
    return (whole[0] * (part[1] - (part[0] * whole[1]) / whole[0]) ** 2) / (part[0] * (whole[0] - part[0]));
  }

  protected override scores(sums: Float64Array[]): number[] {
    return sums.map(([weight, sum]) => sum / weight || 0);
  }
}

/** Whether one side weighs so little that it is lost in the rounding of the other. */
const isLost = (part: number, whole: number): boolean => !(Math.min(part, whole - part) > 1e-13 * whole);

/** The gain of a split, from the weight of each class on the left and in all, and the weights of the two sides. */
type Impurity = (part: Float64Array, whole: Float64Array, left: number, right: number) => number;

export const IMPURITIES = {
  gini(part, whole, left, right) {
    let squares = 0;
    for (let k = 0; k < part.length; k++) squares += (part[k] * (left + right) - whole[k] * left) ** 2;
    return squares / (left + right) / left / right;
  },

  /** In nats. Each side's classes are set against what it would hold by chance, so that a useless split gains 0. */
  entropy(part, whole, left, right) {
    const leftShare = left / (left + right);
    const rightShare = right / (left + right);
    let gain = 0;
    for (let k = 0; k < part.length; k++) {
      const rest = whole[k] - part[k];
      if (!(whole[k] > 0)) continue;
      if (part[k] > 0) gain += part[k] * Math.log(part[k] / (whole[k] * leftShare));
      if (rest > 0) gain += rest * Math.log(rest / (whole[k] * rightShare));
    }
    return gain;
  },

  /** Scaled to be the Gini gain of the two groups of classes that the split parts best. */
  twoing(part, whole, left, right) {
    let distance = 0;
    for (let k = 0; k < part.length; k++) distance += Math.abs(part[k] * (left + right) - whole[k] * left);
    return distance ** 2 / 2 / (left + right) / left / right;
  },
} satisfies Record<string, Impurity>;

/** Any impurity, with or without weights. The sums are the weight of each class. */
export class ClassCriterion extends Summed {
  private readonly labels: Uint16Array;

  constructor(
    outcomes: Float64Array,
    private readonly weights: Weights,
    classes: number,
    private readonly impurity: Impurity,
  ) {
    super(classes, classes === 2);
    this.labels = new Uint16Array(outcomes);
  }

  tally(entries: Int32Array, start: number, end: number, sums: Float64Array, sign: number): void {
    const { labels, weights } = this;
    for (let i = start; i < end; i++) sums[labels[entries[i] >> 1]] += weights ? sign * weights[entries[i] >> 1] : sign;
  }

  gain(part: Float64Array): number {
    const left = total(part);
    const all = total(this.whole);
    return isLost(left, all) ? 0 : this.impurity(part, this.whole, left, all - left);
  }
}
