import { z } from 'zod';
import type { Knn } from '../../../engine/model/knn';
import { ALIKE, blocksLength, lineOf, type Index, type KdTree } from '../../../engine/neighbours';
import { axesNeeded, layersOf } from '../../../engine/neighbours/sketch';
import { count, f64, i32, typed, type Form } from './form';
import { flawInPreparation, preparationSchema } from './preparation';

const common = {
  width: count.min(1),
  squared: z.boolean(),
  tree: z.object({ order: i32, columns: i32, rights: i32, middles: i32, edges: f64 }),
};

const indexSchema: z.ZodType<Index> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('tree'), ...common, points: f64 }),
  z.object({
    kind: z.literal('sketches'),
    ...common,
    points: z.union([f64, typed<Uint8Array>(Uint8Array)]),
    frame: z.object({ centre: f64, reach: z.number().positive(), axes: f64 }),
    blocks: i32,
    finer: z.array(typed<Int16Array>(Int16Array)),
  }),
]);

/** Whether a walk in preorder meets every node in turn, and parts each range of slots in two. */
function isSound({ order, columns, rights, middles, edges }: KdTree, width: number, points: number): boolean {
  const waiting = [[0, 0, points]];
  for (let node = 0; node < columns.length; node++) {
    const [expected, start, end] = waiting.pop() ?? [];
    if (node !== expected || !(start < end) || columns[node] < ALIKE || columns[node] >= width) return false;
    if (columns[node] >= 0) waiting.push([rights[node], middles[node], end], [node + 1, start, middles[node]]);
  }
  const listed = order.length === points && order.toSorted().every((point, slot) => point === slot);
  return listed && waiting.length === 0 && edges.length === 2 * columns.length;
}

function isWhole(index: Index, points: number): boolean {
  const { width, tree } = index;
  if (index.points.length !== points * lineOf(width, index.points.BYTES_PER_ELEMENT)) return false;
  if (index.points instanceof Float64Array && !index.points.every(Number.isFinite)) return false;
  if (index.kind === 'tree') return isSound(tree, width, points);
  const { frame, blocks, finer } = index;
  const [coarse, ...layers] = layersOf(index, frame, index.points instanceof Uint8Array);
  return (
    frame.centre.length === width &&
    frame.axes.length === axesNeeded(index) * width &&
    blocks.length === blocksLength(points, coarse.width) &&
    finer.map(({ length }) => length).join() === layers.map((layer) => points * lineOf(layer.width, 2)).join() &&
    isSound(tree, coarse.width, points)
  );
}

export const knn: Form<Knn> = {
  fields: {
    preparation: preparationSchema,
    distance: z.enum(['euclidean', 'manhattan', 'correlation']),
    outputs: count,
    classify: z.boolean(),
    k: count.min(1),
    votes: z.enum(['equal', 'distance']),
    index: indexSchema,
    target: f64,
    weights: f64.optional(),
  },
  flaw({ preparation, outputs, classify, index, target, weights }, { columns }) {
    const isClass = (code: number): boolean => Number.isInteger(code) && code >= 0 && code < outputs;
    if (!(classify ? target.every(isClass) : outputs === 1 && target.every(Number.isFinite)))
      return 'a neighbour has no target';
    if (weights && !(weights.length === target.length && weights.every((weight) => weight > 0 && weight < Infinity)))
      return 'a neighbour has no weight';
    if (index.width !== preparation.width || !isWhole(index, target.length)) return 'its index of rows is incomplete';
    return flawInPreparation(preparation, columns);
  },
};
