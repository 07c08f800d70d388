/** The rows with the highest scores among those offered, in a heap whose root is the lowest. */
export class Leaders {
  readonly rows: Int32Array;
  readonly scores: Float64Array;

  constructor(size: number) {
    this.rows = new Int32Array(size);
    this.scores = new Float64Array(size);
  }

  /** Scores each row by `sign` times its residual and offset, and returns the highest score. */
  choose(residuals: Float64Array, offsets: Float64Array, sign: number): number {
    const scores = this.scores.fill(-Infinity);
    for (let row = 0; row < offsets.length; row++) {
      const score = sign * (residuals[row] + offsets[row]);
      if (score > scores[0]) this.replaceLowest(row, score);
    }
    let highest = -Infinity;
    for (let place = 0; place < scores.length; place++) if (scores[place] > highest) highest = scores[place];
    return highest;
  }

  private replaceLowest(row: number, score: number): void {
    const { rows, scores } = this;
    let place = 0;
    for (let child = 1; child < scores.length; place = child, child = 2 * place + 1) {
      if (child + 1 < scores.length) child += +(scores[child + 1] < scores[child]);
      if (scores[child] >= score) break;
      scores[place] = scores[child];
      rows[place] = rows[child];
    }
    scores[place] = score;
    rows[place] = row;
  }
}
