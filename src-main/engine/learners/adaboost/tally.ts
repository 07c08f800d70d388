import { weightedMedians } from '../../model/committee';
import type { Learning } from './rules';

/** The score of a class that has no rows. */
const IMPOSSIBLE = -50;
const NEWTON_STEPS = 30;

/** The scores that votes are added to. Before the first tree they give the classes' shares. */
export const baseScores = (mean: number[], trees: number): number[] =>
  mean.map((share) => (share === 0 ? IMPOSSIBLE : trees ? 0 : Math.log(share)));

/** What the trees so far say about a few rows, kept to draw the curve and to calibrate. */
export class Tally {
  private readonly target: Float64Array;
  private readonly weights: Float64Array;
  private readonly places: Int32Array;
  private readonly says: number[] = [];
  /** For numbers, by tree and then row. */
  private readonly answers: Float64Array[] = [];
  /** For classes, by row and then class. */
  private readonly votes: Float64Array;

  /** Follows an even sample of at most `most` rows. */
  constructor(
    { places, target, weights }: Learning,
    most: number,
    private readonly classes: number,
    private readonly mean: number[],
  ) {
    const length = Math.min(most, places.length);
    this.places = Int32Array.from({ length }, (_, i) => places[Math.floor((i * places.length) / length)]);
    this.target = Float64Array.from(this.places, (place) => target[place]);
    const total = this.places.reduce((sum, place) => sum + weights[place], 0);
    this.weights = Float64Array.from(this.places, (place) => weights[place] / total);
    this.votes = new Float64Array(length * classes);
  }

  /** This tally's part of a tree's answers. */
  pick(answers: Float64Array): Float64Array {
    const picked = new Float64Array(this.places.length);
    for (let row = 0; row < picked.length; row++) picked[row] = answers[this.places[row]];
    return picked;
  }

  add(picked: Float64Array, say: number): void {
    const { classes, votes } = this;
    this.says.push(say);
    if (classes) for (let row = 0; row < picked.length; row++) votes[row * classes + picked[row]] += say;
    else this.answers.push(picked);
  }

  /** The mean squared error, or the log loss where a vote adds `scale` to a class's score. */
  loss(scale: number): number {
    if (this.classes) return this.logLoss(scale).loss;
    const { target, weights, answers, says } = this;
    const predicted = new Float64Array(target.length).fill(this.mean[0]);
    if (says.length) weightedMedians(answers, says, predicted);
    return predicted.reduce((sum, value, row) => sum + weights[row] * (value - target[row]) ** 2, 0);
  }

  /** The scale with the least log loss, by Newton's method within a bracket that narrows. */
  bestScale(scale: number): number {
    if (!this.classes || !this.says.length) return scale;
    for (let step = 0, low = 0, high = Infinity; step < NEWTON_STEPS; step++) {
      const { slope, curvature } = this.logLoss(scale);
      if (slope > 0) high = scale;
      else low = scale;
      const next = scale - slope / curvature;
      if (slope === 0 || Math.abs(next - scale) < 1e-3 * scale) break;
      scale = next > low && next < Math.min(high, 4 * scale) ? next : Math.min(4 * scale, (low + high) / 2);
    }
    return scale;
  }

  /** As in Platt's scaling, the slope doubts each label a little, so that a faultless vote has a finite best scale. */
  private logLoss(scale: number): { loss: number; slope: number; curvature: number } {
    const { classes, votes, target, weights } = this;
    const base = baseScores(this.mean, this.says.length);
    const doubt = 1 / (target.length + 2);
    let [loss, slope, curvature] = [0, 0, 0];
    for (let row = 0, first = 0; row < target.length; row++, first += classes) {
      let top = 0;
      for (let k = 0; k < classes; k++) top = Math.max(top, votes[first + k]);
      let total = 0;
      let sum = 0;
      let squares = 0;
      let even = 0;
      for (let k = 0; k < classes; k++) {
        const vote = votes[first + k] - top;
        const odds = Math.exp(base[k] + scale * vote);
        total += odds;
        sum += odds * vote;
        squares += odds * vote * vote;
        even += vote / classes;
      }
      const own = votes[first + target[row]] - top;
      loss += weights[row] * (Math.log(total) - base[target[row]] - scale * own);
      slope += weights[row] * (sum / total - (1 - doubt) * own - doubt * even);
      curvature += weights[row] * (squares / total - (sum / total) ** 2);
    }
    return { loss, slope, curvature };
  }
}
