import type { Address } from '../../kernels/arena';
import { PAIR_BYTES } from '../../kernels/boosting';
import { LEFT, MISSING, RIGHT } from '../../trees/tree';
import { LevelOrder } from './level-order';
import { CUT_NUMBERS } from './plan';
import type { Workspace } from './workspace';

/** The places of a cut's numbers. Its gain is 0 where a column has none; the last two are the sums on its left. */
export const GAIN = 0;
/** The last bin on the left or, for levels, the last place in their order. */
export const LAST_LEFT = 1;
export const MISSING_WAY = 2;
export const LEFT_CURVATURE = 3;
export const LEFT_GRADIENT = 4;

/** A level's own rows count for as much as this many rows of the whole leaf, which keeps rare levels in the middle. */
const LEVEL_SMOOTHING = 10;
/** A subset can be chosen in many more ways than a threshold, so its gain is judged with this many rows' more ridge. */
const SUBSET_RIDGE = 10;
/** Gains under this share of the leaf's own score are rounding error. */
const NOISE = 1e-6;

/** Finds the best cut of each column in one leaf's histogram. */
export class CutSearch {
  private curvature = 0;
  private gradient = 0;
  /** Rows are not counted by bin; their curvature stands in for them. */
  private perRow = 0;
  private least = 0;
  private ridge = 0;
  private direction = 0;
  private readonly levels = new LevelOrder();

  constructor(private readonly space: Workspace) {}

  /** False if the leaf is too small to split. */
  enter(leaf: number): boolean {
    const { totals, growth, scales } = this.space;
    const rows = this.space.rowsIn(leaf);
    this.curvature = totals[2 * leaf];
    this.gradient = totals[2 * leaf + 1];
    this.perRow = this.curvature / rows;
    this.least = Math.ceil(Math.max(1, (growth.minLeaf - 0.5) * this.perRow, 1e-3 * scales[1]));
    this.ridge = Math.max(1, growth.ridge * scales[1]);
    return rows >= 2 * growth.minLeaf && this.curvature >= 2 * this.least;
  }

  /** Writes the column's best cut to `cuts[slot]`, if its gain passes `bar`. Returns the higher of the two. */
  search(cells: Address, column: number, slot: number, bar: number): number {
    const { bins, words, cuts } = this.space;
    const cut = CUT_NUMBERS * slot;
    const count = bins.count[column];
    const hasMissing = words[cells / 4] !== 0;
    cuts[cut + GAIN] = 0;
    this.direction = this.space.growth.directions[bins.feature[column]];
    if (bins.levels[column]) {
      const levels = this.orderLevels(cells, count);
      this.tryCuts(this.space.scratch.ordered, levels - 1, this.ridge + SUBSET_RIDGE * this.perRow, bar, cut);
    } else {
      if (this.tryCuts(cells + PAIR_BYTES, count - (hasMissing ? 1 : 2), this.ridge, bar, cut)) {
        cuts[cut + LAST_LEFT]++;
        cuts[cut + MISSING_WAY] = hasMissing ? RIGHT : this.heavierWay(cuts[cut + LEFT_CURVATURE]);
      }
      // With only the missing cells on the left, the cut is the mirror image of the last one above.
      if (hasMissing && this.tryCuts(cells, count - 1, this.ridge, Math.max(bar, cuts[cut + GAIN]), cut))
        cuts[cut + MISSING_WAY] = LEFT;
    }
    return Math.max(bar, cuts[cut + GAIN]);
  }

  /** The way of every bin under a cut, bin 0 being the missing cells; MISSING for a level that the leaf lacks. */
  waysOf(cells: Address, column: number, cut: Float64Array, ways: Uint8Array): void {
    const { bins } = this.space;
    if (bins.levels[column] === 0) {
      ways.fill(LEFT, 0, cut[LAST_LEFT] + 1).fill(RIGHT, cut[LAST_LEFT] + 1)[0] = cut[MISSING_WAY];
      return;
    }
    const levels = this.orderLevels(cells, bins.count[column]);
    ways.fill(MISSING);
    for (let place = 0; place < levels; place++) ways[this.levels.order[place]] = +(place > cut[LAST_LEFT]);
    if (ways[0] === MISSING) ways[0] = this.heavierWay(cut[LEFT_CURVATURE]);
  }

  private heavierWay(leftCurvature: number): number {
    return 2 * leftCurvature >= this.curvature ? LEFT : RIGHT;
  }

  private tryCuts(cells: Address, count: number, ridge: number, bar: number, cut: number): boolean {
    if (count < 1) return false;
    const { kernels, scratch, words, cuts } = this.space;
    const { gradient, curvature } = this;
    const unsplit = gradient ** 2 / (curvature + ridge);
    // The kernel works in single precision, so it only nominates: the bar is lowered for it and the gain worked out here.
    const best = kernels.bestCut(
      cells,
      count,
      gradient,
      curvature,
      this.least,
      ridge,
      this.direction,
      (unsplit + bar) * (1 - NOISE),
      scratch.running,
    );
    if (best < 0) return false;
    const leftCurvature = words[scratch.running / 4 + 2 * best];
    const leftGradient = words[scratch.running / 4 + 2 * best + 1];
    const gain =
      leftGradient ** 2 / (leftCurvature + ridge) +
      (gradient - leftGradient) ** 2 / (curvature - leftCurvature + ridge) -
      unsplit;
    if (gain <= bar || gain <= NOISE * unsplit) return false;
    cuts[cut + GAIN] = gain;
    cuts[cut + LAST_LEFT] = best;
    cuts[cut + LEFT_CURVATURE] = leftCurvature;
    cuts[cut + LEFT_GRADIENT] = leftGradient;
    return true;
  }

  /** Sorts the bins that hold rows by their step, and copies their cells to `scratch.ordered` in that order. */
  private orderLevels(cells: Address, count: number): number {
    const { bins, keys, order } = this.levels;
    const { words, scratch } = this.space;
    const first = cells / 4;
    const mean = this.gradient / this.curvature;
    let levels = 0;
    for (let bin = 0; bin < count; bin++) {
      const curvature = words[first + 2 * bin];
      const gradient = words[first + 2 * bin + 1];
      if (curvature === 0 && gradient === 0) continue;
      keys[bin] = (gradient - mean * curvature) / (curvature + LEVEL_SMOOTHING * this.perRow);
      bins[levels++] = bin;
    }
    this.levels.sort(levels);
    for (let place = 0, to = scratch.ordered / 4; place < levels; place++, to += 2) {
      words[to] = words[first + 2 * order[place]];
      words[to + 1] = words[first + 2 * order[place] + 1];
    }
    return levels;
  }
}
