import type { TreeSum } from '../../model/model';
import { predict } from '../../model/predict';
import { ranges, type TaskContext } from '../../run';
import type { Feature } from '../../table/dataset';
import { gather } from '../../table/table';
import type { Scored } from './scored';
import { coveredTrees, Surveyor } from './survey';
import { BATCH_ROWS, TreeWalk } from './tree-walk';

/** Places among the rows. With `alike`, those of a batch all lack the same cells. */
function batchesOf(cells: Float64Array[], count: number, alike: boolean): number[][] {
  const groups = new Map<string, number[]>();
  for (let place = 0; place < count; place++) {
    const key = alike ? cells.map((column) => +Number.isNaN(column[place])).join('') : '';
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(place);
  }
  return [...groups.values()].flatMap((group) =>
    ranges(group.length, group.length / BATCH_ROWS).map(([start, end]) => group.slice(start, end)),
  );
}

/** Path-dependent TreeSHAP (Lundberg and others, 2020): where a column is unknown, a row goes as the background rows did. */
export function scoredTrees(
  sum: TreeSum,
  covers: Uint16Array[],
  features: Feature[],
  rows: Int32Array,
  context?: TaskContext,
): Scored {
  const { link, scale, leafWidth } = sum;
  const [width, columns] = [sum.base.length, features.length];
  const trees = coveredTrees(sum, covers);
  const surveyor = new Surveyor(columns, leafWidth);
  const bases = Float64Array.from(sum.base);
  const outlines = trees.map((tree) => {
    context?.advance(0);
    const outline = surveyor.survey(tree);
    outline.means.forEach((mean, k) => (bases[tree.firstScore + k] += scale * mean));
    return outline;
  });

  function contributions(gains: Float64Array): Float64Array {
    const out = new Float64Array(rows.length * columns);
    const cells = features.map(({ blocks }) => gather(blocks, rows));
    const walk = new TreeWalk(columns, width, leafWidth, outlines);
    const alike = outlines.some(({ hasSurrogates }) => hasSurrogates);
    for (const batch of batchesOf(cells, rows.length, alike)) {
      batch.forEach((row, place) => {
        for (let column = 0; column < columns; column++) walk.cells[column * BATCH_ROWS + place] = cells[column][row];
        for (let k = 0; k < width; k++) walk.gains[k * BATCH_ROWS + place] = scale * gains[row * width + k];
      });
      walk.load(batch.length);
      trees.forEach((tree, place) => {
        walk.add(tree, outlines[place]);
        context?.advance(0);
      });
      batch.forEach((row, place) => walk.take(place, out.subarray(row * columns, (row + 1) * columns)));
    }
    return out;
  }

  const scores = predict({ ...sum, link: 'identity' }, features, rows, undefined, context);
  return { link, bases, scores, contributions };
}
