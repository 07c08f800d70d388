import type { Estimate, Figures, Measure, Measures } from '$shared/results';
import type { Sample } from './estimates';

/** How much a row counts in a ratio's denominator for being of the class, and for being put in it. */
const RATIOS = { precision: [0, 1], recall: [1, 0], f1: [0.5, 0.5] } as const;
type Ratio = keyof typeof RATIOS;

type ByCell = (actual: number, predicted: number) => number;

/** The figures that depend only on the classes that rows are in and were put in. They take one pass over the rows. */
export class Confusion {
  /** By cell, actual × classes + predicted: its weight, and the sum of its rows’ squared shares of all weight. */
  private readonly weights: Float64Array;
  private readonly squares: Float64Array;
  private readonly filled: number[] = [];
  private readonly actual: Float64Array;
  private readonly predicted: Float64Array;

  constructor(
    private readonly cells: Int32Array,
    private readonly classes: number,
    private readonly sample: Sample,
  ) {
    const { weights } = sample.sampling;
    this.weights = new Float64Array(classes ** 2);
    this.squares = new Float64Array(classes ** 2);
    this.actual = new Float64Array(classes);
    this.predicted = new Float64Array(classes);
    for (let row = 0; row < cells.length; row++) {
      const weight = weights ? weights[row] : 1;
      if (this.weights[cells[row]] === 0 && weight > 0) this.filled.push(cells[row]);
      this.weights[cells[row]] += weight;
      this.squares[cells[row]] += (weight / sample.weight) ** 2;
    }
    for (const cell of this.filled) {
      this.actual[Math.floor(cell / classes)] += this.weights[cell];
      this.predicted[cell % classes] += this.weights[cell];
    }
  }

  /** Scaled to add up to `rows`. */
  matrix(rows: number): number[][] {
    const { classes, weights } = this;
    const scale = rows / this.sample.weight;
    return Array.from({ length: classes }, (_, k) =>
      Array.from(weights.subarray(k * classes, (k + 1) * classes), (weight) => weight * scale),
    );
  }

  figures(costs?: number[][]): Pick<Figures, 'metrics' | 'byClass'> {
    const { sample, classes } = this;
    const present = Array.from(this.actual.keys()).filter((k) => this.actual[k] > 0);
    const recall = this.ratio('recall', present)!;
    const metrics: Measures = {
      error: sample.share(this.mean((actual, predicted) => +(actual !== predicted))),
      balancedError: sample.share({ ...recall, value: 1 - recall.value }),
      ...(costs && { cost: this.cost(costs) }),
    };
    if (classes === 2) return { metrics, byClass: [this.ratios([0]), this.ratios([1])] };
    return { metrics: { ...metrics, ...this.ratios(present) } };
  }

  /** As a share of the way from the lowest cost to the highest, since no mistakes in a sample is no proof of none. */
  private cost(costs: number[][]): Measure {
    const estimate = this.mean((actual, predicted) => costs[actual][predicted]);
    const least = Math.min(...costs.map((row) => Math.min(...row)));
    const span = Math.max(...costs.map((row) => Math.max(...row))) - least || 1;
    const { interval } = this.sample.share({
      value: (estimate.value - least) / span,
      standardError: estimate.standardError / span,
    });
    return { ...estimate, ...(interval && { interval: [least + span * interval[0], least + span * interval[1]] }) };
  }

  private ratios(judged: number[]): Measures {
    return Object.fromEntries(
      (Object.keys(RATIOS) as Ratio[]).flatMap((name) => {
        const estimate = this.ratio(name, judged);
        const part = judged.reduce((sum, k) => sum + this.denominator(name, k), 0) / this.sample.weight;
        return estimate ? [[name, this.sample.share(estimate, part)]] : [];
      }),
    );
  }

  private denominator(name: Ratio, k: number): number {
    return RATIOS[name][0] * this.actual[k] + RATIOS[name][1] * this.predicted[k];
  }

  /** The mean over the judged classes. One for which it is undefined counts as zero, unless it is undefined for all. */
  private ratio(name: Ratio, judged: number[]): Estimate | null {
    const defined = judged.filter((k) => this.denominator(name, k) > 0);
    if (defined.length === 0) return null;
    const values = new Float64Array(this.classes);
    const slopes = new Float64Array(this.classes);
    for (const k of defined) {
      values[k] = this.weights[k * this.classes + k] / this.denominator(name, k);
      slopes[k] = this.sample.weight / (judged.length * this.denominator(name, k));
    }
    const [ofActual, ofPredicted] = RATIOS[name];
    return {
      value: defined.reduce((sum, k) => sum + values[k], 0) / judged.length,
      standardError: this.errorOf(
        (actual, predicted) =>
          slopes[actual] * (+(actual === predicted) - ofActual * values[actual]) -
          slopes[predicted] * ofPredicted * values[predicted],
      ),
    };
  }

  private mean(loss: ByCell): Estimate {
    const value = this.sum(this.weights, loss) / this.sample.weight;
    return { value, standardError: this.errorOf((actual, predicted) => loss(actual, predicted) - value) };
  }

  /** `influence` is how fast the figure moves as a cell gains a share of the weight. */
  private errorOf(influence: ByCell): number {
    const { sample, cells, classes } = this;
    const { groups, weights } = sample.sampling;
    if (!groups) return sample.errorOfSquares(this.sum(this.squares, (a, b) => influence(a, b) ** 2));
    const byCell = new Float64Array(classes ** 2);
    for (const cell of this.filled)
      byCell[cell] = influence(Math.floor(cell / classes), cell % classes) / sample.weight;
    const parts = new Float64Array(cells.length);
    for (let row = 0; row < cells.length; row++) parts[row] = byCell[cells[row]] * (weights ? weights[row] : 1);
    return sample.errorOfParts(parts);
  }

  private sum(amounts: Float64Array, factor: ByCell): number {
    const { classes } = this;
    return this.filled.reduce(
      (sum, cell) => sum + amounts[cell] * factor(Math.floor(cell / classes), cell % classes),
      0,
    );
  }
}
