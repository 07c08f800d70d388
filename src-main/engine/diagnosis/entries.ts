import { predictedClass } from '$shared/predicted-class';
import { gather, type Block } from '../table/table';
import type { Predicted } from '../validation/evaluate';

/** A model's predictions of the test rows, or of each split's held-out rows, and the truth about them. */
export interface Evidence {
  parts: Predicted[];
  target: Block[];
  weights?: Block[];
  /** 0 for regression. */
  classes: number;
}

/** The parts end to end. A row has an entry for each split that held it out. */
export class Entries {
  readonly rows: Int32Array;
  readonly actual: Float64Array;
  readonly weights: Float64Array;
  /** The mean number of entries of a row. */
  readonly repeats: number;

  constructor(readonly evidence: Evidence) {
    const { parts, target, weights } = evidence;
    const rows = new Int32Array(parts.reduce((count, part) => count + part.rows.length, 0));
    parts.reduce((start, part) => (rows.set(part.rows, start), start + part.rows.length), 0);
    this.rows = rows;
    this.actual = gather(target, rows);
    this.weights = weights ? gather(weights, rows) : new Float64Array(rows.length).fill(1);
    this.repeats = rows.length / distinctRows(rows).length;
  }

  /** A class that only the test file has is given no chance. */
  probabilities(positive: number): Float64Array {
    return this.read(({ predictions }, place, width) => (positive < width ? predictions[place * width + positive] : 0));
  }

  /** The number, or the code of the class. */
  predicted(): Float64Array {
    if (this.evidence.classes === 0) return this.read(({ predictions }, place) => predictions[place]);
    return this.read(({ predictions, costs }, place, width) => predictedClass(predictions, place, width, costs));
  }

  /** The probability of the class that is predicted. */
  confidence(): Float64Array {
    return this.read(
      ({ predictions, costs }, place, width) =>
        predictions[place * width + predictedClass(predictions, place, width, costs)],
    );
  }

  residuals(): Float64Array {
    return this.predicted().map((predicted, entry) => this.actual[entry] - predicted);
  }

  /** 1 for a wrong class, or the squared residual. */
  losses(): Float64Array {
    if (this.evidence.classes === 0) return this.residuals().map((residual) => residual ** 2);
    return this.predicted().map((predicted, entry) => +(predicted !== this.actual[entry]));
  }

  /** Counted from 1. */
  splits(): Float64Array {
    return this.read((_part, _place, _width, split) => split + 1);
  }

  private read(valueOf: (part: Predicted, place: number, width: number, split: number) => number): Float64Array {
    const values = new Float64Array(this.rows.length);
    let entry = 0;
    this.evidence.parts.forEach((part, split) => {
      const width = part.predictions.length / part.rows.length;
      for (let place = 0; place < part.rows.length; place++) values[entry++] = valueOf(part, place, width, split);
    });
    return values;
  }
}

/** Ascending. */
export function distinctRows(rows: Int32Array): Int32Array {
  const seen = new Uint8Array(rows.reduce((last, row) => Math.max(last, row), 0) + 1);
  for (const row of rows) seen[row] = 1;
  const distinct = new Int32Array(rows.length);
  let count = 0;
  for (let row = 0; row < seen.length; row++) if (seen[row]) distinct[count++] = row;
  return distinct.subarray(0, count);
}
