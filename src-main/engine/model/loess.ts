import type { TaskContext } from '../run';
import { fitLength, valueOfFit, type Polynomial } from '../smoother/local-fit';
import { Smoother, type Neighbourhoods } from '../smoother/smoother';
import type { Feature } from '../table/dataset';
import { cellAt } from '../table/table';

/** How a predictor's cells become places along an axis. */
export interface Axis {
  /** Stands for a missing cell. */
  fill: number;
  /** Of the learning rows. Beyond them the surface is level. */
  low: number;
  high: number;
  unit: number;
}

/** The learning rows themselves: each prediction is a fit of its own. */
interface Direct extends Pick<Neighbourhoods, 'span' | 'points' | 'weights'> {
  kind: 'direct';
}

/** A k-d tree with a local fit at the centre of each cell. Across each cut, one side's answer fades into the other's. */
export interface Interpolated {
  kind: 'interpolated';
  /** By cut, the root first: its axis, then its lower and upper side, each a later cut or the complement of a cell. */
  cuts: Int32Array;
  /** By cut: where the fading starts and ends. */
  bands: Float64Array;
  /** By cell. */
  fits: Float64Array;
}

export interface Loess {
  form: 'loess';
  outputs: number;
  degree: Polynomial['degree'];
  /** By feature. */
  axes: Axis[];
  surface: Direct | Interpolated;
}

export const placeOn = ({ fill, low, high, unit }: Axis, cell: number): number =>
  cell === cell ? ((cell < low ? low : cell > high ? high : cell) - fill) / unit : 0;

type Surface = (place: Float64Array) => number;

function directSurface(polynomial: Polynomial, direct: Direct): Surface {
  const smoother = new Smoother({ ...polynomial, ...direct });
  const fit = new Float64Array(fitLength(polynomial));
  return (place) => {
    fit.set(place);
    smoother.fit(fit, 0);
    return valueOfFit(polynomial, fit, 0, place);
  };
}

function interpolatedSurface(polynomial: Polynomial, { cuts, bands, fits }: Interpolated): Surface {
  const length = fitLength(polynomial);
  const valueUnder = (link: number, place: Float64Array): number => {
    while (link >= 0) {
      const along = place[cuts[3 * link]];
      const start = bands[2 * link];
      const end = bands[2 * link + 1];
      if (along > start && along < end) {
        const lower = valueUnder(cuts[3 * link + 1], place);
        return lower + ((along - start) / (end - start)) * (valueUnder(cuts[3 * link + 2], place) - lower);
      }
      link = cuts[3 * link + 1 + +(along > start)];
    }
    return valueOfFit(polynomial, fits, ~link * length, place);
  };
  return (place) => valueUnder(cuts.length > 0 ? 0 : ~0, place);
}

export function scoreLoess(
  { axes, degree, surface }: Loess,
  features: Feature[],
  rows: Int32Array,
  out: Float64Array,
  context?: TaskContext,
): void {
  const polynomial = { axes: axes.length, degree };
  const direct = surface.kind === 'direct';
  const valueAt = direct ? directSurface(polynomial, surface) : interpolatedSurface(polynomial, surface);
  const between = direct ? 15 : 4095;
  const place = new Float64Array(axes.length);
  for (let i = 0; i < rows.length; i++) {
    for (let axis = 0; axis < axes.length; axis++)
      place[axis] = placeOn(axes[axis], cellAt(features[axis].blocks, rows[i]));
    out[i] = valueAt(place);
    if ((i & between) === 0) context?.advance(0);
  }
}
