import { COLUMN_BINS, PAIR_BYTES, PANEL_COLUMNS } from '../../kernels/boosting';
import { Team, type Step } from '../../team';
import { CutSearch, GAIN } from './cuts';
import type { Loss } from './losses';
import { CUT_NUMBERS, STRIPE_ROWS } from './plan';
import { drawLimit, isDrawn } from './subsample';
import type { Workspace } from './workspace';

/** Columns whose cuts are searched as one item. */
export const SEARCH_COLUMNS = 16;

export type BoostingTeam = Team<
  'layPanels' | 'differentiate' | 'startTree' | 'partition' | 'addRows' | 'search' | 'placeLeaf' | 'updateScores'
>;

/** The parts of boosting that threads share. Items of one step never write to the same place, except under a lock. */
export function teamFor(space: Workspace, board: Int32Array, loss: Loss): BoostingTeam {
  const { kernels, layout, at, scratch, bounds, lists, chosen, offsets, locks } = space;
  const { rows, learningRows, shards, paddedRows, columnsPerStep } = layout;
  const cutSearch = new CutSearch(space);
  const panelAt = (panel: number): number => at.panels + panel * PANEL_COLUMNS * rows;

  /** Copies a stripe of the chosen columns into panels. */
  const layPanels: Step = (stripe) => {
    const first = stripe * STRIPE_ROWS;
    const count = Math.min(STRIPE_ROWS, learningRows - first);
    for (let place = 0; place < columnsPerStep; place++) {
      const to = panelAt(Math.floor(place / PANEL_COLUMNS)) + PANEL_COLUMNS * first + (place % PANEL_COLUMNS);
      kernels.copyToPanel(at.codes + chosen[place] * rows + first, to, count);
    }
  };

  /** A stripe's gradients and curvatures, and the sums that their scales are set from. */
  const differentiate: Step = (stripe) => {
    const first = 4 * stripe * STRIPE_ROWS;
    const count = Math.min(STRIPE_ROWS, rows - stripe * STRIPE_ROWS);
    const learning = Math.max(0, Math.min(count, learningRows - stripe * STRIPE_ROWS));
    loss.differentiate([at.scores + first, at.target + first, at.gradients + first, at.curvatures + first, count]);
    for (let score = 0, size = 2 * stripe * layout.scores; score < layout.scores; score++) {
      for (const part of [at.gradients, at.curvatures]) {
        const values = part + 4 * score * paddedRows + first;
        if (space.growth.weighted) kernels.multiply(values, at.weights + first, count);
        space.sizes[size++] = kernels.sumOfSizes(values, learning);
      }
    }
  };

  /** Rounds a shard's pairs, draws its subsample and puts all its rows in leaf 0. */
  const startTree: Step = (shard, args) => {
    const score = args[0];
    const seed = args[1];
    const limit = drawLimit(space.growth.subsample);
    let inside = (bounds[space.boundOf(0, shard)] = shard * layout.shardRows);
    let outside = (bounds[space.boundOf(0, shards + shard)] = (shards + shard) * layout.shardRows);
    for (let first = shard * STRIPE_ROWS; first < rows; first += shards * STRIPE_ROWS) {
      const end = Math.min(rows, first + STRIPE_ROWS);
      const learningEnd = Math.max(first, Math.min(end, learningRows));
      const from = 4 * (score * paddedRows + first);
      kernels.roundToPairs(
        at.gradients + from,
        at.curvatures + from,
        at.pairs + PAIR_BYTES * first,
        learningEnd - first,
        space.scales[0],
        space.scales[1],
      );
      if (space.growth.subsample === 1) for (let row = first; row < learningEnd; row++) lists[inside++] = row;
      else {
        for (let row = first; row < learningEnd; row++) {
          const drawn = isDrawn(row, seed, limit);
          lists[inside] = lists[outside] = row;
          inside += drawn;
          outside += 1 - drawn;
        }
      }
      for (let row = learningEnd; row < end; row++) lists[outside++] = row;
    }
    bounds[space.boundOf(0, shard) + 1] = inside;
    bounds[space.boundOf(0, shards + shard) + 1] = outside;
  };

  /** Splits a shard's part of a leaf, which keeps its left side and gives its right side to a new leaf. */
  const partition: Step = (shard, args) => {
    const column = at.codes + args[2] * rows;
    for (let list = shard; list < 2 * shards; list += shards) {
      const left = space.boundOf(args[0], list);
      const right = space.boundOf(args[1], list);
      const start = bounds[left];
      const end = (bounds[right + 1] = bounds[left + 1]);
      const spare = at.spare + 4 * shard * layout.shardRows;
      bounds[right] = bounds[left + 1] =
        start + kernels.partition(at.lists + 4 * start, end - start, column, at.wayOfBin, spare);
    }
  };

  /** Sums one shard's part of a leaf over one panel, and adds that to a histogram. */
  const addRows: Step = (item, args) => {
    const panel = Math.floor(item / shards);
    const bound = space.boundOf(args[0], item % shards);
    const first = panel * PANEL_COLUMNS;
    const columns = Math.min(PANEL_COLUMNS, columnsPerStep - first);
    kernels.addRows(
      panelAt(panel),
      columns,
      at.pairs,
      at.lists + 4 * bounds[bound],
      bounds[bound + 1] - bounds[bound],
      scratch.block,
      scratch.sums,
    );
    while (Atomics.exchange(locks, 2 * panel, 1) === 1);
    const arrived = locks[2 * panel + 1];
    for (let place = first; place < first + columns; place++) {
      const sums = scratch.sums + (place - first) * COLUMN_BINS * PAIR_BYTES;
      kernels.moveSums(sums, space.cellsOf(args[1], place), offsets[place + 1] - offsets[place], arrived > 0);
    }
    locks[2 * panel + 1] = (arrived + 1) % shards;
    Atomics.store(locks, 2 * panel, 0);
  };

  /** Finds the cuts of a few columns in the smaller new leaf and in its sibling, whose sums are the parent's less those. */
  const search: Step = (item, args) => {
    const first = item * SEARCH_COLUMNS;
    const end = Math.min(columnsPerStep, first + SEARCH_COLUMNS);
    const sides = args[0];
    if (sides === 2)
      kernels.subtractSums(space.cellsOf(args[4], first), space.cellsOf(args[2], first), offsets[end] - offsets[first]);
    for (let side = 0; side < sides; side++) {
      const splittable = cutSearch.enter(args[1 + 2 * side]);
      for (let place = first, bar = 0; place < end; place++) {
        const slot = side * columnsPerStep + place;
        if (splittable) bar = cutSearch.search(space.cellsOf(args[2 + 2 * side], place), chosen[place], slot, bar);
        else space.cuts[CUT_NUMBERS * slot + GAIN] = 0;
      }
    }
  };

  const placeLeaf: Step = (leaf) => {
    space.leafValues[leaf] = loss.stepOf(leaf);
  };

  /** Adds each leaf's step to the scores of its rows in a shard. */
  const updateScores: Step = (shard, args) => {
    const scores = at.scores + 4 * args[0] * paddedRows;
    for (let leaf = 0; leaf < args[1]; leaf++) {
      for (let list = shard; list < 2 * shards; list += shards) {
        const bound = space.boundOf(leaf, list);
        kernels.addToScores(
          scores,
          at.lists + 4 * bounds[bound],
          bounds[bound + 1] - bounds[bound],
          space.leafValues[leaf],
        );
      }
    }
  };

  return new Team(board, { layPanels, differentiate, startTree, partition, addRows, search, placeLeaf, updateScores });
}
