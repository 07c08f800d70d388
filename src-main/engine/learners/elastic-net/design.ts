import { sharedArray } from '../../memory';
import { encode } from '../../prepare/encode';
import type { Preparation } from '../../prepare/preparation';
import { defineTask, ranges, settle, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';

/** The prepared columns. Rows are known by their places in the whole fit's rows. */
export interface Design {
  width: number;
  /** Writes some rows' columns, `stride` apart. */
  write(places: Int32Array, out: Float32Array, stride: number): void;
}

/** All the rows' prepared columns, one after another. */
export interface Matrix {
  cells: Float32Array;
  rows: number;
}

const MOST_SHARED_CELLS = 1e8;
const CELLS_FOR_A_THREAD = 2e5;

export const encoded = ({ features, rows }: Dataset, preparation: Preparation): Design => ({
  width: preparation.width,
  write: (places, out, stride) =>
    encode(
      preparation,
      features,
      places.map((place) => rows[place]),
      out,
      'byColumn',
      stride,
    ),
});

export const matrixTask = defineTask(
  'elasticNet.matrix',
  (input: { data: Dataset; preparation: Preparation; cells: Float32Array }, context) => {
    const { data, preparation, cells } = input;
    context.advance(0);
    encode(preparation, data.features, data.rows, cells, 'byColumn');
  },
);

/**
 * Numbers without gaps are only ever centred and scaled. Any fold's own preparation of them can then be got from one
 * shared matrix, many times quicker than from the table. Null for any other columns.
 */
export async function sharedMatrix(
  data: Dataset,
  { codings, centres, scales, width, loadings }: Preparation,
  logged: boolean,
  run: Run,
): Promise<Matrix | null> {
  const rows = data.rows.length;
  const plain = !logged && !loadings && codings.every((coding) => coding.kind === 'number' && !coding.flagged);
  if (!plain || rows * width > MOST_SHARED_CELLS) return null;
  const cells = sharedArray('f32', rows * width);
  await settle(
    ranges(width, Math.max(Math.min(run.threads, cells.length / CELLS_FOR_A_THREAD), cells.length / 1e7)).map(
      ([first, end]) => {
        const own = codings.slice(first, end);
        return run.spawn(matrixTask, {
          data: { ...data, features: own.map(({ feature }) => data.features[feature]) },
          preparation: {
            codings: own.map((coding, feature) => ({ ...coding, feature })),
            centres: centres.subarray(first, end),
            scales: scales.subarray(first, end),
            width: end - first,
          },
          cells: cells.subarray(first * rows, end * rows),
        });
      },
    ),
  );
  return { cells, rows };
}

/** The mean, and one over the standard deviation, which is 0 for a constant. */
function momentsOf(cells: Float32Array, start: number, places: Int32Array, shares: Float64Array): [number, number] {
  const first = cells[start + places[0]];
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < places.length; i++) {
    const gap = cells[start + places[i]] - first;
    sum += shares[i] * gap;
    squares += shares[i] * gap * gap;
  }
  const variance = squares - sum * sum;
  return [first + sum, variance > 0 ? 1 / Math.sqrt(variance) : 0];
}

/** The matrix, standardised afresh by the `learning` rows, whose `shares` add up to 1. */
export function standardised({ cells, rows }: Matrix, learning: Int32Array, shares: Float64Array): Design {
  const width = cells.length / rows;
  const moments = new Float64Array(2 * width);
  for (let column = 0; column < width; column++)
    moments.set(momentsOf(cells, column * rows, learning, shares), 2 * column);
  return {
    width,
    write(places, out, stride) {
      for (let column = 0; column < width; column++) {
        const mean = moments[2 * column];
        const factor = moments[2 * column + 1];
        const from = column * rows;
        const to = column * stride;
        for (let i = 0; i < places.length; i++) out[to + i] = (cells[from + places[i]] - mean) * factor;
      }
    },
  };
}
