import type { Dataset } from '../../table/dataset';
import { keepBlock, type BlockSink } from '../../table/sink';
import { BLOCK_ROWS, type Block } from '../../table/table';
import type { FitRequest } from '../learner';

/** Where a fit keeps a column that it makes: in memory, unless it is short of that. */
export function sinkFor({ data, memory }: Pick<FitRequest<unknown>, 'data' | 'memory'>): BlockSink | undefined {
  return memory && data.scratch ? { file: data.scratch, room: new BigInt64Array(1) } : undefined;
}

/** A column by table row, made a block at a time. It holds zero outside `rows`. */
export function derivedColumn(
  rows: Dataset['rows'],
  sink: BlockSink | undefined,
  cellOf: (row: number) => number,
): Block[] {
  const length = rows.at(-1)! + 1;
  const room = new Float64Array(Math.min(BLOCK_ROWS, length));
  const blocks: Block[] = [];
  for (let first = 0, place = 0; first < length; first += BLOCK_ROWS) {
    const cells = room.subarray(0, length - first).fill(0);
    for (; place < rows.length && rows[place] < first + BLOCK_ROWS; place++)
      cells[rows[place] - first] = cellOf(rows[place]);
    blocks.push(keepBlock(cells, sink));
  }
  return blocks;
}
