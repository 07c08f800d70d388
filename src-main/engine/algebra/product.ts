import { roundUp } from '$shared/numbers';
import { layOut } from '../kernels/arena';
import { ownMemory } from '../kernels/own-memory';
import { productKernels, type ProductKernels } from '../kernels/product';

/** Vectors of equal length within an array. Cell `k` of vector `i` is at `i * apart + k * step`. */
export interface Vectors {
  values: Float64Array;
  count: number;
  length: number;
  apart: number;
  step: number;
}

/** The rows, and the columns, of a row-major matrix. */
export const rowsOf = (values: Float64Array, rows: number, width: number): Vectors => ({
  values,
  count: rows,
  length: width,
  apart: width,
  step: 1,
});
export const columnsOf = (values: Float64Array, rows: number, width: number): Vectors => ({
  values,
  count: width,
  length: rows,
  apart: 1,
  step: width,
});

/** A tile of each side fits the second-level cache. */
const TILE = 96;
const DEPTH = 272;
const { at } = layOut({ left: 8 * TILE * DEPTH, right: 8 * TILE * DEPTH, out: 8 * TILE * TILE });

let kernels: ProductKernels | undefined;

/** Copies `depth` cells, from `from`, of `count` vectors, from `first`. An odd depth is filled up with a zero. */
function pack(
  { values, apart, step }: Vectors,
  first: number,
  count: number,
  from: number,
  depth: number,
  tile: Float64Array,
): void {
  const line = roundUp(depth, 2);
  for (let i = 0; i < count; i++) tile[(i + 1) * line - 1] = 0;
  // Either way the array is read in order, so that its cache misses overlap.
  if (step === 1 && depth > 32) {
    for (let i = 0, start = first * apart + from; i < count; i++, start += apart)
      tile.set(values.subarray(start, start + depth), i * line);
    return;
  }
  for (let k = 0; k < depth; k++)
    for (let i = 0, source = first * apart + (from + k) * step; i < count; i++, source += apart)
      tile[i * line + k] = values[source];
}

/** Adds the dot product of left vector `i` and right vector `j` to `out[i * right.count + j]`. */
export function addProducts(
  left: Vectors,
  right: Vectors,
  out: Float64Array = new Float64Array(left.count * right.count),
  lowerOnly = false,
): Float64Array {
  const memory = ownMemory();
  kernels ??= productKernels(memory);
  const [leftTile, rightTile, products] = [at.left, at.right, at.out].map(
    (address) => new Float64Array(memory.buffer, address, TILE * DEPTH),
  );
  for (let from = 0; from < left.length; from += DEPTH) {
    const depth = Math.min(DEPTH, left.length - from);
    for (let j = 0; j < right.count; j += TILE) {
      const rights = Math.min(TILE, right.count - j);
      const line = roundUp(rights, 2);
      pack(right, j, rights, from, depth, rightTile);
      for (let i = lowerOnly ? j : 0; i < left.count; i += TILE) {
        const lefts = Math.min(TILE, left.count - i);
        pack(left, i, lefts, from, depth, leftTile);
        const triangle = lowerOnly && i === j;
        kernels.dotProducts(at.left, roundUp(lefts, 4), at.right, line, roundUp(depth, 2), at.out, triangle);
        for (let row = 0; row < lefts; row++) {
          const to = (i + row) * right.count + j;
          const end = triangle ? row + 1 : rights;
          for (let column = 0; column < end; column++) out[to + column] += products[row * line + column];
        }
      }
    }
  }
  return out;
}

/** Adds the vectors' dot products with each other to the lower triangle of `out`. */
export const addGram = (vectors: Vectors, out: Float64Array): Float64Array => addProducts(vectors, vectors, out, true);
