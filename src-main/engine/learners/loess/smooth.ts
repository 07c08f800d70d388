import { sharedArray } from '../../memory';
import type { Loess } from '../../model/loess';
import { predictOnThreads } from '../../model/predict';
import { defineTask, ranges, settle, type Run } from '../../run';
import { fitLength } from '../../smoother/local-fit';
import type { Dataset } from '../../table/dataset';
import { sortedNumbers } from '../../table/sort';
import { cellFitsTask, cellsTask } from './cells';
import type { Cloud } from './points';

export interface Method {
  degree: Loess['degree'];
  /** The rounds after the first fit. */
  robustness: number;
  direct: boolean;
}

/** Tukey's biweight of each residual, over six times their median size, with R's rounding of the two ends. */
export const reweighTask = defineTask(
  'loess.reweigh',
  ({ cloud: { points, weights }, fitted }: { cloud: Cloud; fitted: Float64Array }, context): Float64Array => {
    const count = weights.length;
    const targets = points.subarray(-count);
    const sizes = fitted.map((value, row) => Math.abs(targets[row] - value));
    const sorted = sortedNumbers(sizes);
    const limit = 3 * (sorted[(count - 1) >> 1] + sorted[count >> 1]);
    const robust = sharedArray('f64', count);
    for (let row = 0; row < count; row++) {
      const size = limit > 0 ? sizes[row] / limit : 0;
      robust[row] = weights[row] * (size > 0.999 ? 0 : size > 0.001 ? (1 - size * size) ** 2 : 1);
    }
    context.advance(1);
    return robust;
  },
);

/** Whether `smooth` has any work to report. Otherwise it only keeps the rows. */
export const takesWork = ({ direct, robustness }: Method): boolean => !direct || robustness > 0;

/** The loess of `data`, of which `cloud` was made. */
export async function smooth(data: Dataset, cloud: Cloud, span: number, method: Method, run: Run): Promise<Loess> {
  const { degree, robustness, direct } = method;
  const { axes, points } = cloud;
  const source = { axes: axes.length, degree, span, points, weights: cloud.weights };
  const cells = direct ? null : await run.spawn(cellsTask, source);
  const length = fitLength(source);
  for (let round = 0; ; round++) {
    if (cells) {
      const parts = ranges(cells.fits.length / length, run.threads);
      const share = 1 / (parts.length * (robustness + 1));
      const fitsOf = ([start, end]: number[]): Float64Array => cells.fits.subarray(start * length, end * length);
      await settle(parts.map((part) => run.spawn(cellFitsTask, { source, fits: fitsOf(part) }, 'normal', share)));
    }
    const surface = cells ?? { kind: 'direct' as const, span, points, weights: source.weights };
    const loess: Loess = { form: 'loess', outputs: 1, degree, axes, surface };
    if (round === robustness) return loess;
    const fitted = await predictOnThreads(loess, data.features, cloud.rows, run);
    source.weights = await run.spawn(reweighTask, { cloud, fitted }, 'normal', direct ? 1 / robustness : 0);
  }
}
