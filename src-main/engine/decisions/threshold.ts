import { cheapestThreshold, THRESHOLD_STEPS, type ThresholdCounts } from '$shared/decisions';
import { defineTask } from '../run';
import { cellAt, type Block } from '../table/table';
import type { Predicted } from '../validation/evaluate';
import { overlapOf } from '../validation/figures/dependence';

export interface HeldOut {
  target: Block[];
  weights?: Block[];
  /** By split. */
  folds: Predicted[];
}

interface Question extends HeldOut {
  /** The project's. */
  costs?: number[][];
}

export const distinctRows = (folds: Predicted[]): number => overlapOf(folds.map(({ rows }) => rows)).rows;

/** How many of the thresholds a probability is above. As in `predictedClass`, rounding does not put it above one. */
const stepsUnder = (probability: number): number => Math.max(0, Math.ceil(probability * THRESHOLD_STEPS * (1 - 1e-12)));

/** In the units of the weights, over all rows but those flagged. */
function count({ target, weights, folds }: HeldOut, skipped?: Uint8Array): ThresholdCounts {
  const bins = [0, 1].map(() => new Float64Array(THRESHOLD_STEPS + 1));
  for (const { rows, predictions } of folds) {
    for (let place = 0; place < rows.length; place++) {
      const row = rows[place];
      if (skipped?.[row]) continue;
      bins[cellAt(target, row)][stepsUnder(predictions[2 * place + 1])] += weights ? cellAt(weights, row) : 1;
    }
  }
  const above = bins.map((own) => {
    const sums = Array<number>(THRESHOLD_STEPS + 1).fill(0);
    for (let step = THRESHOLD_STEPS; step > 0; step--) sums[step - 1] = sums[step] + own[step];
    return sums;
  });
  return { totals: bins.map((own, actual) => above[actual][0] + own[0]), above };
}

export function thresholdCounts(heldOut: HeldOut): ThresholdCounts {
  const { totals, above } = count(heldOut);
  const scale = distinctRows(heldOut.folds) / (totals[0] + totals[1]);
  const scaled = (values: number[]): number[] => values.map((value) => value * scale);
  return { totals: scaled(totals), above: above.map(scaled) };
}

/**
 * The threshold of least cost on all held-out rows, and for each split the one on the rows that it does not hold out.
 * Where splits overlap, a split's rows are left out of the others too, or their classes would steer its threshold.
 */
export function chooseThresholds(question: Question): { overall: number; bySplit: number[] } {
  const { folds, costs } = question;
  const lastRow = Math.max(...folds.map(({ rows }) => rows.at(-1) ?? 0));
  const own = new Uint8Array(lastRow + 1);
  const bySplit = folds.map(({ rows }) => {
    own.fill(0);
    for (const row of rows) own[row] = 1;
    return cheapestThreshold(count(question, own), costs);
  });
  return { overall: cheapestThreshold(count(question), costs), bySplit };
}

export const thresholdCountsTask = defineTask('threshold.counts', thresholdCounts);
export const chooseThresholdsTask = defineTask('threshold.choose', chooseThresholds);
