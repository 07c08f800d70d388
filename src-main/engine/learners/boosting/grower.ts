import { COLUMN_BINS } from '../../kernels/boosting';
import { addBinSplit, addBinSubsetSplit } from '../../trees/binning';
import { LEFT, MISSING, RIGHT, type Link, type TreesBuilder } from '../../trees/tree';
import { CutSearch, GAIN, LAST_LEFT, LEFT_CURVATURE, LEFT_GRADIENT } from './cuts';
import { CUT_NUMBERS } from './plan';
import { SEARCH_COLUMNS, type BoostingTeam } from './steps';
import type { Workspace } from './workspace';

/** Under about this many cells, waking the team costs more than it saves. */
export const SHARED_CELLS = 4000;

/** Rounded sums must fit in 31 bits, with room for what rounding adds. */
const FULL_SCALE = 2 ** 30;

interface Leaf {
  histogram: number;
  /** The place of its best column among the chosen ones, and that column's cut. */
  place: number;
  cut: Float64Array;
  /** Hangs a split or a leaf where this one is. */
  attach(link: Link): void;
}

export interface Stride {
  /** Multiplies a leaf's Newton step, which is first cut to within ± `limit`. */
  rate: number;
  limit: number;
}

/** Grows one tree at a time, always splitting the leaf that gains most, and adds it to the scores. */
export class Grower {
  /** By column. */
  readonly gains: Float64Array;
  private readonly cutSearch: CutSearch;
  private readonly ways = new Uint8Array(COLUMN_BINS);
  private readonly leaves: Leaf[];

  constructor(
    private readonly space: Workspace,
    private readonly team: BoostingTeam,
    private readonly stride: Stride,
  ) {
    this.gains = new Float64Array(space.layout.columns);
    this.cutSearch = new CutSearch(space);
    this.leaves = Array.from({ length: space.layout.leaves }, () => ({
      histogram: 0,
      place: 0,
      cut: new Float64Array(CUT_NUMBERS),
      attach() {},
    }));
  }

  addTree(builder: TreesBuilder, score: number, seed: number): void {
    const { space, team, leaves } = this;
    const { shards } = space.layout;
    this.setScales(score);
    team.run('startTree', shards, true, score, seed);
    leaves[0].histogram = 0;
    leaves[0].attach = (link) => builder.addRoot(link);
    this.addRows(0);
    this.sumRoot();
    this.search(0);

    let count = 1;
    for (; count < leaves.length; count++) {
      let best = 0;
      for (let leaf = 1; leaf < count; leaf++) if (leaves[leaf].cut[GAIN] > leaves[best].cut[GAIN]) best = leaf;
      if (leaves[best].cut[GAIN] === 0) break;
      this.split(builder, best, count);
      if (count + 1 < leaves.length) this.examineChildren(best, count);
    }

    for (let leaf = 0; leaf < count; leaf++) {
      space.leafValues[leaf] = this.stepOf(leaf);
      leaves[leaf].attach(builder.addLeaf([space.leafValues[leaf]]));
    }
    team.run('updateScores', shards, true, score, count);
  }

  /** Scales by the sum of all sizes rather than by the largest, so that one outlier does not round the other rows to zero. */
  private setScales(score: number): void {
    const { sizes, scales, layout } = this.space;
    for (const part of [0, 1]) {
      let sum = 0;
      for (let stripe = 0; stripe < layout.stripes; stripe++) sum += sizes[2 * (stripe * layout.scores + score) + part];
      scales[part] = Math.fround(FULL_SCALE / Math.max(sum, 1e-20));
    }
  }

  private sumRoot(): void {
    const { words, totals, offsets } = this.space;
    const first = this.space.cellsOf(0, 0) / 4;
    totals.fill(0, 0, 2);
    for (let word = 0; word < 2 * offsets[1]; word++) totals[word & 1] += words[first + word];
  }

  private stepOf(leaf: number): number {
    const { totals, scales, growth } = this.space;
    const { rate, limit } = this.stride;
    const step = -totals[2 * leaf + 1] / scales[0] / (totals[2 * leaf] / scales[1] + growth.ridge + 1e-9);
    return rate * Math.max(-limit, Math.min(limit, step));
  }

  /** `left` keeps its number, and its right side becomes leaf `right`. */
  private split(builder: TreesBuilder, left: number, right: number): void {
    const { space, leaves, ways } = this;
    const { bins, totals, scales } = space;
    const { histogram, place, cut } = leaves[left];
    const column = space.chosen[place];
    this.gains[column] += (cut[GAIN] * scales[1]) / scales[0] ** 2;
    this.cutSearch.enter(left);
    this.cutSearch.waysOf(space.cellsOf(histogram, place), column, cut, ways);
    const missingWay = ways[0];
    const split = bins.levels[column]
      ? addBinSubsetSplit(builder, bins, column, ways)
      : addBinSplit(builder, bins, column, cut[LAST_LEFT]);
    const attachAt =
      (way: number) =>
      (link: Link): void => {
        builder.link(split, way, link);
        if (way === missingWay) builder.link(split, MISSING, link);
      };
    leaves[left].attach(split);
    leaves[left].attach = attachAt(LEFT);
    leaves[right].attach = attachAt(RIGHT);

    for (let bin = 0; bin < bins.count[column]; bin++)
      space.wayOfBin[bin] = ways[bin] === MISSING ? missingWay : ways[bin];
    this.team.run('partition', space.layout.shards, space.rowsIn(left) > SHARED_CELLS / 4, left, right, column);
    totals[2 * right] = totals[2 * left] - cut[LEFT_CURVATURE];
    totals[2 * right + 1] = totals[2 * left + 1] - cut[LEFT_GRADIENT];
    totals[2 * left] = cut[LEFT_CURVATURE];
    totals[2 * left + 1] = cut[LEFT_GRADIENT];
  }

  /** Only the smaller child's rows are read; the larger one takes over the parent's histogram. */
  private examineChildren(left: number, right: number): void {
    const { space, leaves } = this;
    const [small, large] = space.rowsIn(left) <= space.rowsIn(right) ? [left, right] : [right, left];
    if (space.rowsIn(large) < 2 * space.growth.minLeaf) {
      leaves[left].cut[GAIN] = leaves[right].cut[GAIN] = 0;
      return;
    }
    leaves[large].histogram = leaves[left].histogram;
    leaves[small].histogram = right;
    this.addRows(small);
    this.search(small, large);
  }

  private addRows(leaf: number): void {
    const { shards, panels, columnsPerStep } = this.space.layout;
    this.team.run(
      'addRows',
      shards * panels,
      this.space.rowsIn(leaf) * columnsPerStep > SHARED_CELLS,
      leaf,
      this.leaves[leaf].histogram,
    );
  }

  private search(small: number, large?: number): void {
    const { leaves } = this;
    const { cuts, offsets, layout } = this.space;
    const columns = layout.columnsPerStep;
    const sides = large === undefined ? [small] : [small, large];
    const items = Math.ceil(columns / SEARCH_COLUMNS);
    const sibling = large ?? small;
    this.team.run(
      'search',
      items,
      offsets[columns] > SHARED_CELLS / 2,
      sides.length,
      small,
      leaves[small].histogram,
      sibling,
      leaves[sibling].histogram,
    );
    sides.forEach((leaf, side) => {
      const first = CUT_NUMBERS * side * columns;
      let best = 0;
      for (let place = 1; place < columns; place++)
        if (cuts[first + CUT_NUMBERS * place + GAIN] > cuts[first + CUT_NUMBERS * best + GAIN]) best = place;
      leaves[leaf].place = best;
      for (let i = 0; i < CUT_NUMBERS; i++) leaves[leaf].cut[i] = cuts[first + CUT_NUMBERS * best + i];
    });
  }
}
