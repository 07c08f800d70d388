import { layOut, withMemory, type Address } from '../../kernels/arena';
import { netKernels, type NetKernels } from '../../kernels/elastic-net';

export type Family = 'gaussian' | 'binomial' | 'multinomial';

export interface Shape {
  family: Family;
  /** Sets of coefficients: one for each class of a multinomial model, or else one. */
  outputs: number;
  /** The intercept's column of ones, then the prepared columns. */
  columns: number;
  rows: number;
  heldOutRows: number;
}

/** Short enough that f32 sums stay exact to seven digits, and no power of two, whose columns would share cache sets. */
const TILE_ROWS = 496;
/** The columns that are weighted at once for a Hessian. */
export const WEIGHED_COLUMNS = 8;
export const MOST_SECANTS = 32;
/** The cells of all outputs' Hessians together. */
export const MOST_BLOCK_CELLS = 2 ** 24;

const inFours = (count: number): number => 4 * Math.ceil(count / 4);

export function tilingOf(rows: number): { tiles: number; tileRows: number } {
  const tiles = Math.ceil(rows / TILE_ROWS);
  return { tiles, tileRows: tiles && inFours(rows / tiles) };
}

const padded = (rows: number): number => tilingOf(rows).tiles * tilingOf(rows).tileRows;

/** The parts of a workspace, in bytes. */
const sizesOf = ({ outputs, columns, rows, heldOutRows }: Shape, vector: number, blockSpan: number) =>
  ({
    learning: 4 * (columns + 2) * padded(rows),
    heldOut: 4 * (columns + 2) * padded(heldOutRows),
    curvatures: 4 * outputs * padded(rows),
    frozen: 4 * outputs * padded(rows),
    scores: 4 * outputs * TILE_ROWS,
    residuals: 4 * outputs * TILE_ROWS,
    unused: 4 * outputs * TILE_ROWS,
    weighed: 4 * WEIGHED_COLUMNS * TILE_ROWS,
    everyColumn: vector / outputs / 2,
    nonzero: vector / 2,
    factors: vector / 2,
    members: vector / 2,
    gradient: vector,
    values: vector,
    slopes: vector,
    diagonal: vector,
    corrections: 2 * MOST_SECANTS * vector,
    reach: 16 * MOST_SECANTS,
    blocks: 8 * outputs * blockSpan ** 2,
  }) as const;

/** The memory of one path. A vector over all coefficients has `span` places for each output, the intercept first. */
export interface Workspace extends Shape {
  span: number;
  /** The most coefficients of one output that get a Hessian, and the length of its rows. */
  capacity: number;
  blockSpan: number;
  at: Record<keyof ReturnType<typeof sizesOf>, Address>;
  kernels: NetKernels;
  f32(address: Address, length: number): Float32Array;
  f64(address: Address, length: number): Float64Array;
  i32(address: Address, length: number): Int32Array;
}

export function withWorkspace<T>(shape: Shape, work: (space: Workspace) => T): Promise<T> {
  const { outputs, columns, rows } = shape;
  // Far beyond the number of rows, a Hessian is mostly redundant and dearer to use than the rows themselves.
  const capacity = Math.min(columns, 3 * rows + 64, Math.floor(Math.sqrt(MOST_BLOCK_CELLS / outputs)));
  const [span, blockSpan] = [inFours(columns), inFours(capacity)];
  const { at, bytes } = layOut(sizesOf(shape, 8 * outputs * span, blockSpan));
  return withMemory(bytes, async (memory) => {
    const { buffer } = memory;
    // Lists are read past their ends, where they must still name a column.
    new Uint8Array(buffer).fill(0, at.everyColumn, at.gradient);
    const space: Workspace = {
      ...shape,
      span,
      capacity,
      blockSpan,
      at,
      kernels: netKernels(memory),
      f32: (address, length) => new Float32Array(buffer, address, length),
      f64: (address, length) => new Float64Array(buffer, address, length),
      i32: (address, length) => new Int32Array(buffer, address, length),
    };
    const everyColumn = space.i32(at.everyColumn, columns);
    for (let column = 0; column < columns; column++) everyColumn[column] = column;
    return work(space);
  });
}
