import type { CalibrationGroup, MachineView, Sigmoid } from '$shared/svm';
import { ranges } from '../../run';
import type { Problem, Solution } from './dual';
import type { Pair } from './lesson';
import type { HeldOut } from './platt';

const BINS = 40;
const MOST_GROUPS = 12;
const LEAST_GROUP_ROWS = 10;
/** A histogram reaches this many standard deviations from the mean, at most. */
const REACH = 3.5;

export type View = Omit<MachineView, 'weights'>;

/** A bin is centred on each edge of the margin, where many rows lie exactly. */
function histogramOf(
  values: Float64Array,
  groupOf: (row: number) => number,
  groups: number,
  margin: number,
): View['histogram'] {
  let [sum, squares, least, most] = [0, 0, -margin, margin];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    sum += value;
    squares += value * value;
    if (value < least) least = value;
    if (value > most) most = value;
  }
  const mean = sum / values.length;
  const reach = REACH * Math.sqrt(Math.max(0, squares / values.length - mean * mean));
  const low = Math.min(-margin, Math.max(least, mean - reach));
  const high = Math.max(margin, Math.min(most, mean + reach));
  const rough = (high - low || 1) / BINS;
  const binWidth = margin > rough / 2 ? margin / Math.round(margin / rough) : rough;
  const [first, last] = [Math.round(low / binWidth), Math.round(high / binWidth)];
  const counts = Array.from({ length: groups }, () => Array<number>(last - first + 1).fill(0));
  for (let row = 0; row < values.length; row++)
    counts[groupOf(row)][Math.min(last, Math.max(first, Math.round(values[row] / binWidth))) - first]++;
  return { from: (first - 0.5) * binWidth, binWidth, counts };
}

function calibrationOf({ decisions, target, weights }: HeldOut, sigmoid: Sigmoid): View['calibration'] {
  const order = [...decisions.keys()].sort((a, b) => decisions[a] - decisions[b]);
  const meanOver = (rows: number[], valueOf: (row: number) => number): number =>
    rows.reduce((sum, row) => sum + weights[row] * valueOf(row), 0) / rows.reduce((sum, row) => sum + weights[row], 0);
  const count = Math.min(MOST_GROUPS, Math.ceil(order.length / LEAST_GROUP_ROWS));
  const groups = ranges(order.length, count).map((range): CalibrationGroup => {
    const rows = order.slice(...range);
    return {
      decision: meanOver(rows, (row) => decisions[row]),
      share: meanOver(rows, (row) => +(target[row] > 0)),
      rows: rows.length,
    };
  });
  const error = meanOver(order, (row) => +((sigmoid.slope * decisions[row] + sigmoid.offset) * target[row] <= 0));
  return { sigmoid, groups, error };
}

export function viewOf(
  pair: Pair,
  { target, epsilon }: Problem,
  { decisions }: Solution,
  heldOut: HeldOut,
  link: Sigmoid,
): View {
  if (pair) {
    const histogram = histogramOf(decisions, (row) => +(target[row] > 0), 2, 1);
    return { classes: pair, margin: 1, histogram, calibration: calibrationOf(heldOut, link) };
  }
  const margin = epsilon * link.slope;
  const residuals = decisions.map((decision, row) => (target[row] - decision) * link.slope);
  return { margin, histogram: histogramOf(residuals, () => 0, 1, margin) };
}
