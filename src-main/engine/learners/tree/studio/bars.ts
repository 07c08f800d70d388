import type { Bar } from '$shared/studio';
import type { Dataset } from '../../../table/dataset';
import { cellAt } from '../../../table/table';

const BARS = 40;
/** So much of the rows at either end may share the last bar, or one outlier would squeeze the rest into a corner. */
const TAIL = 0.005;

/** The middle of the bar that a value belongs to. A bar's edge falls on `threshold`, so that no bar has rows of both sides. */
function binner(present: Float64Array, threshold: number | undefined): (cell: number) => number {
  const sorted = present.toSorted();
  const cut = Math.floor(TAIL * sorted.length);
  const low = Math.min(sorted[cut], sorted.findLast((cell) => cell < threshold!) ?? Infinity);
  const high = Math.max(sorted[sorted.length - 1 - cut], sorted.find((cell) => cell >= threshold!) ?? -Infinity);
  const whole = sorted.every(Number.isInteger);
  const width = whole ? Math.ceil((high - low + 1) / BARS) : high / BARS - low / BARS;
  if (!(width > 0)) return (cell) => cell;
  const edge = whole ? Math.ceil(threshold ?? low) - 0.5 : (threshold ?? low);
  return (cell) => edge + width * (Math.floor((Math.min(high, Math.max(low, cell)) - edge) / width) + 0.5);
}

/** A column's distribution over some rows, ascending: a bar for each level, or a histogram of numbers. None is empty. */
export function barsOf(
  data: Dataset,
  rows: Int32Array,
  cells: Float64Array,
  byLevel: boolean,
  threshold?: number,
): Bar[] {
  const centreOf = byLevel
    ? (cell: number) => cell
    : binner(
        cells.filter((cell) => cell === cell),
        threshold,
      );
  const bars = new Map<number, Bar & { weight: number }>();
  cells.forEach((cell, place) => {
    if (cell !== cell) return;
    const centre = centreOf(cell);
    let bar = bars.get(centre);
    if (!bar) {
      bar = { centre, from: cell, to: cell, rows: 0, weight: 0, target: new Array<number>(data.classes || 1).fill(0) };
      bars.set(centre, bar);
    }
    const outcome = cellAt(data.target, rows[place]);
    const weight = data.weights ? cellAt(data.weights, rows[place]) : 1;
    bar.from = Math.min(bar.from, cell);
    bar.to = Math.max(bar.to, cell);
    bar.rows++;
    bar.weight += weight;
    if (data.classes) bar.target[outcome]++;
    else bar.target[0] += (outcome - bar.target[0]) * (weight / bar.weight);
  });
  return [...bars.values()].map(({ weight: _weight, ...bar }) => bar).sort((a, b) => a.centre - b.centre);
}
