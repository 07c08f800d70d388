import { InputError } from '$shared/errors';
import { counted, formatFixed } from '$shared/format';
import type { Step } from '$shared/shaping';
import type { Notice } from '$shared/table';
import type { TaskContext } from '../run';
import { keepBlock, type BlockSink } from '../table/sink';
import { BLOCK_ROWS, readBlock, type Block, type Column, type Table } from '../table/table';
import { dropDuplicates } from './duplicates';
import { blockCount, checkComplete, frameOf, lookUp, placesIn, type Field } from './frame';
import { operationOf, type Operation } from './operations';

/** Given the levels that have rows: the name that each is to have, and the column's whole list. */
export type Relabel = (present: string[]) => { names: string[]; levels: string[] };

/** A table part way through its steps. Rows that are dropped stay in place until the end, and so are copied once. */
export class Draft implements Table {
  readonly rows: number;
  columns: (Column & Field)[];
  keptRows: number;
  /** By row, 1 or 0. Null while all are kept. */
  private kept: Uint8Array | null = null;
  private readonly room = new Float64Array(BLOCK_ROWS);

  constructor(
    { rows, columns }: Table,
    private readonly context: TaskContext,
    private readonly sink?: BlockSink,
  ) {
    this.rows = this.keptRows = rows;
    this.columns = columns;
  }

  /** Throws an `InputError`, having changed nothing, if the step cannot be applied. */
  apply(step: Step): { uses: string[]; notes: Notice[]; outcome: string } {
    if (step.kind === 'deduplicate') {
      const columns = this.columns.filter(({ name }) => !step.except.includes(name));
      if (columns.length === 0) throw new InputError('No column is left to compare.');
      checkComplete(columns);
      const kept = this.copyOfKept();
      dropDuplicates({ rows: this.rows, columns }, kept, this.context);
      return { uses: [], notes: [], outcome: this.keep(kept) };
    }
    const operation = operationOf(step, this.columns);
    const { makes, uses, notes } = operation;
    if (!makes) return { uses, notes, outcome: this.filter(operation) };
    const before = this.columns.find(({ name }) => name === makes.name);
    const missingBefore = before ? this.missingIn(before) : 0;
    const missing = this.missingIn(this.make(makes, operation)) - missingBefore;
    if (step.kind === 'missing') return { uses, notes, outcome: `${counted(missing, 'cell')} made missing` };
    if (before) return { uses, notes, outcome: makes.levels.length > 0 ? counted(makes.levels.length, 'level') : '' };
    return { uses, notes, outcome: missing > 0 ? `missing in ${counted(missing, 'row')}` : 'a value in every row' };
  }

  /** The column with only the rows that are kept, and only the levels that those have. */
  finish(column: Column, relabel: Relabel = (names) => ({ names, levels: names })): Column {
    const used = new Uint8Array(column.levels.length);
    if (used.length > 0) this.eachKept(column, (cells) => cells.forEach((code) => code === code && (used[code] = 1)));
    const { names, levels } = relabel(column.levels.filter((_, code) => used[code]));
    const places = placesIn(levels, names);
    let next = 0;
    const codes = Float64Array.from(used, (isUsed) => (isUsed ? places[next++] : NaN));
    const { name, type } = column;
    if (!this.kept && codes.every((to, code) => to === code)) return { name, type, levels, blocks: column.blocks };

    const blocks: Block[] = [];
    const pending = new Float64Array(Math.min(this.keptRows, 2 * BLOCK_ROWS));
    let filled = 0;
    this.eachKept(column, (cells) => {
      pending.set(used.length > 0 ? lookUp(cells, codes) : cells, filled);
      filled += cells.length;
      if (filled < BLOCK_ROWS) return;
      blocks.push(keepBlock(pending.subarray(0, BLOCK_ROWS), this.sink));
      pending.copyWithin(0, BLOCK_ROWS, filled);
      filled -= BLOCK_ROWS;
    });
    if (filled > 0) blocks.push(keepBlock(pending.subarray(0, filled), this.sink));
    return { name, type, levels, blocks };
  }

  private make(field: Field, { compute }: Operation): Column {
    const blocks = Array.from({ length: blockCount(this) }, (_, block) => {
      this.context.advance(0);
      return keepBlock(compute(frameOf(this, block)), this.sink);
    });
    const column = { ...field, blocks };
    const place = this.columns.findIndex(({ name }) => name === field.name);
    this.columns = place < 0 ? [...this.columns, column] : this.columns.with(place, column);
    return column;
  }

  private filter({ compute }: Operation): string {
    const kept = this.copyOfKept();
    let undecided = 0;
    for (let block = 0; block < blockCount(this); block++) {
      this.context.advance(0);
      const answers = compute(frameOf(this, block));
      for (let i = 0, row = block * BLOCK_ROWS; i < answers.length; i++, row++) {
        if (answers[i] !== answers[i]) undecided += kept[row];
        if (answers[i] !== 1) kept[row] = 0;
      }
    }
    const outcome = this.keep(kept);
    return undecided > 0 ? `${outcome}, ${formatFixed(undecided, 0)} of them for a missing value` : outcome;
  }

  private copyOfKept(): Uint8Array {
    return this.kept?.slice() ?? new Uint8Array(this.rows).fill(1);
  }

  private keep(kept: Uint8Array): string {
    let rows = 0;
    for (let row = 0; row < kept.length; row++) rows += kept[row];
    if (rows === 0) throw new InputError('It would leave no rows.');
    const removed = this.keptRows - rows;
    if (removed > 0) [this.kept, this.keptRows] = [kept, rows];
    return `${counted(removed, 'row')} removed`;
  }

  private missingIn(column: Column): number {
    let missing = 0;
    this.eachKept(column, (cells) => {
      for (let i = 0; i < cells.length; i++) if (cells[i] !== cells[i]) missing++;
    });
    return missing;
  }

  /** Shows the cells of the kept rows, a block at a time. */
  private eachKept({ blocks }: Column, visit: (cells: Float64Array) => void): void {
    const { kept } = this;
    for (let block = 0; block < blocks.length; block++) {
      this.context.advance(0);
      const cells = readBlock(blocks, block, this.room);
      let count = kept ? 0 : cells.length;
      if (kept) for (let i = 0; i < cells.length; i++) if (kept[block * BLOCK_ROWS + i]) cells[count++] = cells[i];
      visit(cells.subarray(0, count));
    }
  }
}
