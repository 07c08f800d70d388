import { sharedArray } from '../../memory';
import {
  BLOCK_SLOTS,
  blocksLength,
  lineOf,
  type Frame,
  type Index,
  type SketchIndex,
  type Space,
} from '../../neighbours/index';
import { inBatches, pointsOf, type Geometry } from '../../neighbours/points';
import { layersOf, sketch } from '../../neighbours/sketch';
import { defineTask, partOf, ranges, settle, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { spacedRows } from '../../table/sample';
import { frameOf } from './frame';
import { growTree } from './kd-tree';

/** The widest points that a tree alone searches faster than sketches do. */
const TREE_WIDTH = 4;
const LEAF_POINTS = 16;
/** The more columns, the less a tree prunes. But what a scan lets through is dear where a sketch leaves columns out. */
const leafSketches = (sketched: number, width: number): number =>
  sketched < width ? 192 : Math.max(64, width * width);
/** A sum of squared gaps between wider rows of bytes could overflow. */
const BYTE_WIDTHS = { least: 33, most: 32_768 };
const FRAME_SAMPLE = { rows: 1000, cells: 4e6 };
const BATCH_CELLS = 150_000;
const CELLS_FOR_A_THREAD = 500_000;

/** The rows to be indexed. */
type Source = Geometry & Pick<Dataset, 'features' | 'rows'>;

/** An index before it has a tree. */
interface Draft {
  frame: Frame;
  points: SketchIndex['points'];
  /** By layer, and then by point. */
  sketches: Int16Array[];
}

const spaceOf = ({ preparation, distance }: Geometry): Space => ({
  width: preparation.width,
  squared: distance !== 'manhattan',
});

const isByte = (cell: number): boolean => cell === (cell & 255);

/** Copies points into rows of `line` bytes, and tells whether that kept them as they are. */
function copyBytes(points: Float64Array, width: number, out: Uint8Array, line: number): boolean {
  for (let from = 0, to = 0; from < points.length; from += width, to += line) {
    for (let i = 0; i < width; i++) {
      if (!isByte(points[from + i])) return false;
      out[to + i] = points[from + i];
    }
  }
  return true;
}

const treeTask = defineTask('knn.tree', (source: Source, context): Index => {
  const space = spaceOf(source);
  const { width } = space;
  const points = pointsOf(source, source.features, source.rows, sharedArray('f64', source.rows.length * width));
  const tree = growTree({ cells: points, width, line: width }, LEAF_POINTS, () => true, context);
  context.advance(1);
  return { kind: 'tree', ...space, points, tree };
});

const frameTask = defineTask('knn.frame', (source: Source, context): { frame: Frame; bytes: boolean } => {
  const space = spaceOf(source);
  const rows = spacedRows(source.rows, Math.min(FRAME_SAMPLE.rows, Math.ceil(FRAME_SAMPLE.cells / space.width)));
  const sample = pointsOf(source, source.features, rows);
  const bytes = space.width >= BYTE_WIDTHS.least && space.width <= BYTE_WIDTHS.most && sample.every(isByte);
  return { bytes, frame: frameOf(space, sample, context) };
});

/** Writes the points and sketches from `first` on. Returns false if the draft is of bytes and the points are not. */
const fillTask = defineTask(
  'knn.fill',
  ({ source, draft, first }: { source: Source; draft: Draft; first: number }, context): boolean => {
    const space = spaceOf(source);
    const { width } = space;
    const bytes = draft.points instanceof Uint8Array;
    const line = lineOf(width, draft.points.BYTES_PER_ELEMENT);
    const layers = layersOf(space, draft.frame, bytes);
    let fits = true;
    inBatches(source, source.features, source.rows, BATCH_CELLS, (points, start) => {
      const out = draft.points.subarray((first + start) * line);
      if (out instanceof Uint8Array) fits &&= copyBytes(points, width, out, line);
      else out.set(points);
      if (!fits) return;
      sketch(space, draft.frame, layers, points, draft.sketches, first + start);
      context.advance(points.length / width / source.rows.length);
    });
    return fits;
  },
);

/** Lays out sketches as `scanBlocks` takes them. */
function blocksOf(cells: Int16Array, width: number, line: number): Int32Array {
  const pairs = Math.ceil(width / 2);
  const blocks = sharedArray('i32', blocksLength(cells.length / line, width));
  for (let slot = 0; slot * line < cells.length; slot++) {
    const lane = slot % BLOCK_SLOTS;
    const at = (slot - lane) * (pairs + 1) + lane;
    let squares = 0;
    for (let pair = 0; pair < pairs; pair++) {
      const low = cells[slot * line + 2 * pair];
      const high = cells[slot * line + 2 * pair + 1];
      blocks[at + pair * BLOCK_SLOTS] = (high << 16) | (low & 0xffff);
      squares += low * low + high * high;
    }
    blocks[at + pairs * BLOCK_SLOTS] = squares;
  }
  return blocks;
}

const finishTask = defineTask('knn.finish', ({ space, draft }: { space: Space; draft: Draft }, context): Index => {
  const { frame, points } = draft;
  const [cells, ...finer] = draft.sketches;
  const [{ width }] = layersOf(space, frame, false);
  const [line, pointLine] = [lineOf(width, 2), lineOf(space.width, points.BYTES_PER_ELEMENT)];
  function same(a: number, b: number): boolean {
    for (let i = 0; i < pointLine; i++) if (points[a * pointLine + i] !== points[b * pointLine + i]) return false;
    return true;
  }
  const tree = growTree({ cells, width, line }, leafSketches(width, space.width), same, context);
  return { kind: 'sketches', ...space, points, tree, frame, blocks: blocksOf(cells, width, line), finer };
});

export const BUILD_TASKS = [treeTask, frameTask, fillTask, finishTask];

async function filledDraft(source: Source, frame: Frame, bytes: boolean, run: Run): Promise<Draft> {
  const space = spaceOf(source);
  const count = source.rows.length;
  const draft = {
    frame,
    points: bytes ? sharedArray('u8', count * lineOf(space.width, 1)) : sharedArray('f64', count * space.width),
    sketches: layersOf(space, frame, bytes).map(({ width }) => sharedArray('i16', count * lineOf(width, 2))),
  };
  const fitted = await settle(
    ranges(count, Math.min(run.threads, (count * space.width) / CELLS_FOR_A_THREAD)).map(([first, end]) =>
      run.spawn(
        fillTask,
        { source: { ...source, rows: source.rows.subarray(first, end) }, draft, first },
        'normal',
        (end - first) / count,
      ),
    ),
  );
  return fitted.every(Boolean) ? draft : filledDraft(source, frame, false, partOf(run, 0));
}

/** A point's number is its place in `rows`. */
export async function buildIndex(source: Source, run: Run): Promise<Index> {
  if (source.preparation.width <= TREE_WIDTH) return run.spawn(treeTask, source);
  const { frame, bytes } = await run.spawn(frameTask, source);
  return run.spawn(finishTask, { space: spaceOf(source), draft: await filledDraft(source, frame, bytes, run) });
}
