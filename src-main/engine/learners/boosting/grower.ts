import { COLUMN_BINS } from '../../kernels/boosting';
import { addBinSplit, addBinSubsetSplit } from '../../trees/binning';
import { MISSING, type TreesBuilder } from '../../trees/tree';
import { CutSearch, GAIN, LAST_LEFT, LEFT_CURVATURE, LEFT_GRADIENT } from './cuts';
import { LOSSES } from './losses';
import { averageSteps, enforceDirections, linkUp, newNode, type Node } from './nodes';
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
  node: Node;
}

/** Grows one tree at a time, always splitting the leaf that gains most. */
export class Grower {
  private readonly cutSearch: CutSearch;
  private readonly ways = new Uint8Array(COLUMN_BINS);
  private readonly leaves: Leaf[];

  constructor(
    private readonly space: Workspace,
    private readonly team: BoostingTeam,
    private readonly builder: TreesBuilder,
    private readonly learningRate: number,
  ) {
    this.cutSearch = new CutSearch(space);
    this.leaves = Array.from({ length: space.layout.leaves }, (_, leaf) => ({
      histogram: 0,
      place: 0,
      cut: new Float64Array(CUT_NUMBERS),
      node: newNode(null, leaf),
    }));
  }

  /** Adds a tree to the builder and, once `inspect` has seen it, to the scores. */
  addTree(score: number, seed: number, inspect: (root: Node) => void): void {
    const { space, team, leaves } = this;
    const { shards } = space.layout;
    this.setScales(score);
    team.run('startTree', shards, true, score, seed);
    leaves[0].histogram = 0;
    const root = (leaves[0].node = newNode(null, 0));
    this.addRows(0);
    this.sumRoot();
    this.search(0);

    let count = 1;
    for (; count < leaves.length; count++) {
      let best = 0;
      for (let leaf = 1; leaf < count; leaf++) if (leaves[leaf].cut[GAIN] > leaves[best].cut[GAIN]) best = leaf;
      if (leaves[best].cut[GAIN] === 0) break;
      this.split(best, count);
      if (count + 1 < leaves.length) this.examineChildren(best, count);
    }

    this.setSteps(root, count);
    this.builder.addRoot(linkUp(this.builder, root));
    inspect(root);
    team.run('updateScores', shards, true, score, count);
  }

  private setSteps(root: Node, count: number): void {
    const { leafValues, totals, growth } = this.space;
    this.team.run('placeLeaf', count, LOSSES[growth.loss.name].readsRows === true);
    const nodes = this.leaves.slice(0, count).map(({ node }) => node);
    for (const node of nodes) {
      // A subsample of a few rows may be empty.
      node.step = this.learningRate * (leafValues[node.leaf] || 0);
      node.weight = totals[2 * node.leaf];
    }
    averageSteps(root);
    enforceDirections(root);
    for (const { leaf, step } of nodes) leafValues[leaf] = step;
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

  /** `left` keeps its number, and its right side becomes leaf `right`. */
  private split(left: number, right: number): void {
    const { space, leaves, ways, builder } = this;
    const { bins, totals, scales } = space;
    const { histogram, place, cut } = leaves[left];
    const column = space.chosen[place];
    this.cutSearch.enter(left);
    this.cutSearch.waysOf(space.cellsOf(histogram, place), column, cut, ways);
    const missingWay = ways[0];
    const link = bins.levels[column]
      ? addBinSubsetSplit(builder, bins, column, ways)
      : addBinSplit(builder, bins, column, cut[LAST_LEFT]);
    const { node } = leaves[left];
    node.split = {
      link,
      column,
      missingWay,
      gain: (cut[GAIN] * scales[1]) / scales[0] ** 2,
      direction: space.growth.directions[bins.feature[column]],
      children: [(leaves[left].node = newNode(node, left)), (leaves[right].node = newNode(node, right))],
    };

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
