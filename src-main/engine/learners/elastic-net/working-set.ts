import type { Address } from '../../kernels/arena';
import type { Tiles } from './tiles';
import type { Workspace } from './workspace';

/** Keeps a coordinate's step finite where the rows give it no curvature, as those of a separated class do. */
const LEAST_CURVATURE = 1e-10;

/** The columns whose coefficients may move in one output, the intercept first, and the loss's Hessian over them. */
export class WorkingSet {
  count = 0;
  readonly members: Int32Array;
  /** Where this output starts in a vector over all coefficients. */
  readonly offset: number;
  private readonly isMember: Uint8Array;
  private readonly cells: Float64Array;
  /** The members that the Hessian covers. */
  private covered = 0;

  constructor(
    private readonly space: Workspace,
    private readonly tiles: Tiles,
    private readonly output: number,
  ) {
    const { at, span, blockSpan } = space;
    this.offset = output * span;
    this.members = space.i32(at.members + 4 * this.offset, span);
    this.cells = space.f64(at.blocks + 8 * output * blockSpan ** 2, blockSpan ** 2);
    this.isMember = new Uint8Array(span);
  }

  /** Too large a set makes do with a multiple of the identity, in the block's first cell. */
  get isDense(): boolean {
    return this.count <= this.space.capacity;
  }

  get isCovered(): boolean {
    return this.covered === this.count;
  }

  get block(): Address {
    return this.cells.byteOffset;
  }

  /** Between the block's rows, in bytes. */
  get stride(): number {
    return this.isDense ? 8 * this.space.blockSpan : 0;
  }

  get cellCount(): number {
    return this.isDense ? this.count ** 2 : this.count;
  }

  curvatureOf(member: number): number {
    return this.cells[this.isDense ? member * (this.space.blockSpan + 1) : 0];
  }

  /** Forgets the members and the Hessian. */
  clear(): void {
    this.count = this.covered = 0;
    this.isMember.fill(0);
  }

  /** Takes in the columns whose coefficients are not zero, or whose gradient reaches `bar`. */
  admit(coefficients: Float64Array, gradient: Float64Array, bar: number): void {
    const { offset, isMember } = this;
    for (let column = 0; column < this.space.columns; column++) {
      if (isMember[column]) continue;
      if (column > 0 && coefficients[offset + column] === 0 && Math.abs(gradient[offset + column]) < bar) continue;
      isMember[column] = 1;
      this.members[this.count++] = column;
    }
  }

  /** Extends the Hessian to the new members. */
  cover(): void {
    const { cells, count } = this;
    const { blockSpan, rows } = this.space;
    if (this.isCovered) return;
    const [from, to] = this.isDense ? [this.covered, count] : [0, 1];
    cells.fill(0, from * blockSpan, to * blockSpan);
    this.tiles.addHessian(this.output, this.members, from, to, this.block);
    for (let row = from; row < to; row++) {
      for (let column = 0; column < row; column++) cells[column * blockSpan + row] = cells[row * blockSpan + column];
      cells[row * blockSpan + row] += LEAST_CURVATURE;
    }
    // The curvature of all columns lies in as few directions as there are rows, and the steps keep to those.
    if (!this.isDense) cells[0] *= Math.max(1, count / rows);
    this.covered = count;
  }

  /** Copies the members' places of a vector over all coefficients to the front of this output's places in `out`. */
  pack(vector: Float64Array, out: Float64Array): void {
    const { offset, members, count } = this;
    for (let i = 0; i < count; i++) out[offset + i] = vector[offset + members[i]];
  }

  unpack(packed: Float64Array, out: Float64Array): void {
    const { offset, members, count } = this;
    for (let i = 0; i < count; i++) out[offset + members[i]] = packed[offset + i];
  }
}
