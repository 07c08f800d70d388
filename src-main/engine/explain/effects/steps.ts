import type { Steps } from '$shared/effects';
import { sumOf } from '$shared/numbers';
import type { ColumnInfo } from '$shared/table';
import type { Sample, Setting } from './sample';

const DAY = 86_400_000;
const MOST_LEVELS = 20;
/** A column with no more numbers than this is set to those alone. */
const FEW_NUMBERS = 12;
/** The outermost `share` on either side is left out, if it would stretch the range by more than `stretch`. */
const TAIL = { share: 0.01, stretch: 0.5 };

export interface Varied {
  feature: number;
  column: ColumnInfo;
}

/** A column's steps, with what only the engine needs to know of them. */
export interface Grid {
  feature: number;
  steps: Steps;
  /** By place: the cell that it stands for. */
  cells: number[];
  /** By row of the sample: the index of its place, or -1. */
  nearest: Int32Array;
  /** Whether the steps cut up a range, so that a row also speaks for the places beside its own. */
  even: boolean;
}

export function weightsByCell(cells: Float64Array, weights: Float64Array): [cell: number, weight: number][] {
  const totals = new Map<number, number>();
  cells.forEach((cell, row) => totals.set(cell, (totals.get(cell) ?? 0) + weights[row]));
  return [...totals].sort((a, b) => b[1] - a[1]);
}

/** About `count` even steps over the sorted numbers. Whole numbers and days get whole steps. */
function evenSteps(sorted: Float64Array, count: number, dates: boolean): number[] {
  const [least, most] = [sorted[0], sorted.at(-1)!];
  const tail = Math.floor(TAIL.share * sorted.length);
  const [inner, outer] = [sorted[tail], sorted.at(-1 - tail)!];
  const slack = TAIL.stretch * (outer - inner) || Infinity;
  const [low, high] = [inner - least > slack ? inner : least, most - outer > slack ? outer : most];
  const unit = (dates ? [DAY, 1000, 1] : [1]).find((unit) => sorted.every((cell) => cell % unit === 0));
  const span = high - low;
  // Steps of nearly the same whole width hold nearly as many values each, so the density shows no false comb.
  const gaps = unit ? Math.ceil(span / (unit * Math.ceil(span / (count - 1) / unit))) : count - 1;
  return Array.from({ length: gaps + 1 }, (_, index) => {
    const offset = (index * span) / gaps;
    return low + (unit ? unit * Math.round(offset / unit) : offset);
  });
}

export function gridOf({ columns, weights }: Sample, { feature, column }: Varied, count: number): Grid {
  const own = columns[feature].cells;
  const [dates, named] = [column.type === 'date', column.levels.length > 0];
  const distinct = weightsByCell(own, weights).flatMap(([cell]) => (Number.isNaN(cell) ? [] : cell));
  const even = !named && distinct.length > FEW_NUMBERS;
  const cells = even
    ? evenSteps(own.filter((cell) => !Number.isNaN(cell)).sort(), count, dates)
    : distinct.slice(0, MOST_LEVELS);
  // Levels without an order stay commonest first.
  if (columns[feature].levels === 0) cells.sort((a, b) => a - b);
  const places = named ? [...cells.keys()] : [...cells];
  const steps: Steps = { column: column.name, dates, places, shares: [], beyond: 0 };
  if (named) steps.levels = cells.map((cell) => column.levels[cell]);

  const present = cells.length;
  const step = present > 1 ? (places[present - 1] - places[0]) / (present - 1) : 1;
  const nearest = Int32Array.from(own, (cell) => {
    if (Number.isNaN(cell)) return present;
    const index = even ? Math.round((cell - cells[0]) / step) : cells.indexOf(cell);
    return index >= 0 && index < present ? index : -1;
  });
  if (nearest.includes(present)) {
    const last = places.at(-1) ?? -1;
    const end = last - places[present - 2];
    steps.missingAt = last + (named || present < 2 ? 1 : Math.max(1.2 * end, end / 2 + 0.06 * (last - places[0])));
    places.push(steps.missingAt);
    cells.push(NaN);
  }
  const total = sumOf(weights);
  steps.shares = places.map(() => 0);
  nearest.forEach((index, row) => {
    if (index < 0) steps.beyond += weights[row] / total;
    else steps.shares[index] += weights[row] / total;
  });
  return { feature, steps, cells, nearest, even };
}

/** Every combination of the grids' cells, the first running fastest. */
export function casesOf(grids: Grid[]): Setting[] {
  const length = grids.reduce((product, { cells }) => product * cells.length, 1);
  return grids.map(({ feature, cells }, side) => {
    const stride = side === 0 ? 1 : grids[0].cells.length;
    return { feature, cells: Float64Array.from({ length }, (_, at) => cells[Math.floor(at / stride) % cells.length]) };
  });
}

/** By cell of the two grids: whether a row lies near it. The fewer the rows, the further each reaches. */
export function supportOf([across, up]: Grid[]): boolean[] {
  const around = ({ cells, nearest, even }: Grid, row: number): number[] => {
    const own = nearest[row];
    if (own < 0) return [];
    if (!even || Number.isNaN(cells[own])) return [own];
    const reach = Math.round(cells.length / Math.sqrt(nearest.length));
    const beside = Array.from({ length: 2 * reach + 1 }, (_, offset) => own - reach + offset);
    return beside.filter((index) => Number.isFinite(cells[index]));
  };
  const supported = Array<boolean>(across.cells.length * up.cells.length).fill(false);
  for (let row = 0; row < across.nearest.length; row++)
    for (const y of around(up, row)) for (const x of around(across, row)) supported[y * across.cells.length + x] = true;
  return supported;
}
