import { sumOf } from '$shared/numbers';
import { DRAWS } from '$shared/reasons';
import { sequence, sharedArray } from '../../memory';
import { termCountOf } from '../../model/expansion';
import type { Model, Predictor, TreeSum } from '../../model/model';
import { Router } from '../../model/router';
import { Random } from '../../random';
import { defineTask, ranges, type Run, type TaskContext } from '../../run';
import type { Dataset } from '../../table/dataset';
import { drawnRows } from '../../table/sample';
import { gather } from '../../table/table';
import { termMeans } from './linear';
import { methodsOf, partOf, piecesOf } from './parts';

/** All that contributions need to know of the learning rows. It holds none of them. */
export interface Background {
  /** How many were counted. */
  rows: number;
  /** By sum of trees and grove, with three places for each split: the rows that took each of its links. */
  covers: Uint16Array[][];
  /** By linear model, then by term. */
  means: Float64Array[];
  /** Where some are estimated, by column: the cells of made-up rows for the draws to start from. */
  references?: Float64Array[];
}

type Rows = Pick<Dataset, 'features' | 'rows' | 'weights'>;

/** The most has to fit a cover's 16 bits. Between the two, the rows times the trees are kept to `ROUTES`. */
const ROWS = { least: 2000, most: 20_000 };
const ROUTES = 3e6;

/** At most `most` rows, ascending. Where they have weights, there are that many, each as often as its weight asks. */
export function typicalRows({ rows, weights }: Rows, most: number, seed: number): Int32Array {
  const drawn = drawnRows(rows, weights ? 10 * most : most, new Random(seed, 'background'));
  if (!weights) return drawn;
  const own = gather(weights, drawn);
  const step = sumOf(own) / most;
  let [place, passed] = [0, own[0]];
  return new Int32Array(most).map((_, i) => {
    while (passed < (i + 0.5) * step && place + 1 < own.length) passed += own[++place];
    return drawn[place];
  });
}

function cover(
  sums: TreeSum[],
  covers: Uint16Array[][],
  router: Router,
  turn: [number, number],
  context: TaskContext,
): void {
  let place = 0;
  sums.forEach(({ groves }, sum) =>
    groves.forEach((trees, grove) => {
      for (let tree = 0; tree < trees.roots.length; tree++) {
        if (place++ % turn[1] !== turn[0]) continue;
        router.route(trees, tree, () => {}, covers[sum][grove]);
        context.advance(0);
      }
    }),
  );
}

interface Counting {
  predictor: Predictor;
  data: Rows;
  seed: number;
  most: number;
  covers: Uint16Array[][];
  /** This task's place among those that take the trees in turn, and their number. The first also takes the means. */
  turn: [number, number];
}

export const backgroundTask = defineTask('reasons.background', (input: Counting, context) => {
  const { predictor, data, seed, most, covers, turn } = input;
  const { features } = data;
  const part = partOf(predictor);
  const rows = typicalRows(data, most, seed);
  if (covers.length > 0) {
    const router = new Router(features, rows.length);
    for (const [start, end] of ranges(rows.length, rows.length / router.capacity)) {
      router.load(rows.subarray(start, end));
      cover(piecesOf(part, 'trees'), covers, router, turn, context);
    }
  }
  const linear = turn[0] === 0 ? piecesOf(part, 'linear') : [];
  return { rows: rows.length, means: linear.map((model) => termMeans(model, features, rows, context)) };
});

export async function measureBackground(predictor: Predictor, data: Rows, seed: number, run: Run): Promise<Background> {
  const sums = piecesOf(partOf(predictor), 'trees');
  const covers = sums.map(({ groves }) => groves.map(({ cuts }) => sharedArray('u16', 3 * cuts.length)));
  const trees = sums.flatMap(({ groves }) => groves).reduce((count, { roots }) => count + roots.length, 0);
  const most = Math.round(Math.min(ROWS.most, Math.max(ROWS.least, ROUTES / trees)));
  const turns = Math.max(1, Math.min(run.threads, trees));
  const [first] = await Promise.all(
    Array.from({ length: turns }, (_, place) =>
      run.spawn(backgroundTask, { predictor, data, seed, most, covers, turn: [place, turns] }, 'urgent'),
    ),
  );
  if (!methodsOf(partOf(predictor)).includes('sampled')) return { ...first, covers };
  const cells = await run.spawn(referencesTask, { data, count: DRAWS.usual, seed }, 'urgent');
  // Each column is put in an order of its own, so that handing on a model hands on nobody's row.
  const references = cells.map((own, column) => {
    const order = new Random(seed, 'made-up rows', column).shuffle(sequence(own.length));
    return Float64Array.from(order, (row) => own[row]);
  });
  return { ...first, covers, references };
}

const areRows = (references: Float64Array[], columns: Model['columns']): boolean =>
  references.length === columns.length &&
  references.every((cells, place) => {
    const { type, levels } = columns[place];
    const fits = (cell: number): boolean =>
      type === 'numeric' || type === 'date' ? Number.isFinite(cell) : cell in levels;
    return (
      cells.length >= DRAWS.min &&
      cells.length === references[0].length &&
      cells.every((cell) => Number.isNaN(cell) || fits(cell))
    );
  });

export function fitsModel({ covers, means, references }: Background, { predictor, columns }: Model): boolean {
  if (references && !areRows(references, columns)) return false;
  const part = partOf(predictor);
  const wanted = [
    piecesOf(part, 'trees').map(({ groves }) => groves.map(({ cuts }) => 3 * cuts.length)),
    piecesOf(part, 'linear').map(termCountOf),
  ];
  const held = [covers.map((groves) => groves.map(({ length }) => length)), means.map(({ length }) => length)];
  return JSON.stringify(held) === JSON.stringify(wanted) && means.every((own) => own.every(Number.isFinite));
}

/** Rows for a sampled estimate to start from, in a random order, by column. Few rows are repeated to make up the number. */
function referenceCells(data: Rows, count: number, seed: number): Float64Array[] {
  const pool = new Random(seed, 'references').shuffle(typicalRows(data, ROWS.least, seed).slice());
  const rows = new Int32Array(count).map((_, place) => pool[place % pool.length]);
  return data.features.map(({ blocks }) => gather(blocks, rows));
}

export const referencesTask = defineTask('reasons.references', (input: { data: Rows; count: number; seed: number }) =>
  referenceCells(input.data, input.count, input.seed),
);
