// Moves whole tables between memory and a file.
import { ARRAY_KINDS, sharedArray } from '../memory';
import { defineTask } from '../run';
import { readCells, storeCells, type BlockFile } from './stored';
import { withBlocks, type Block, type Table } from './table';

const bytesOf = (block: Block): number =>
  ArrayBuffer.isView(block) ? block.byteLength : block.length * ARRAY_KINDS[block.kind].BYTES_PER_ELEMENT;

/** What its cells take in memory, or would. */
export const tableBytes = ({ columns }: Table): number =>
  columns.reduce((sum, { blocks }) => blocks.reduce((own, block) => own + bytesOf(block), sum), 0);

export const toMemoryTask = defineTask('toMemory', (table: Table) =>
  withBlocks(table, (block) =>
    ArrayBuffer.isView(block) ? block : readCells(block, 0, sharedArray(block.kind, block.length)),
  ),
);

export const toFileTask = defineTask('toFile', ({ table, file }: { table: Table; file: BlockFile }) =>
  withBlocks(table, (block) => (ArrayBuffer.isView(block) ? storeCells(file, block) : { ...block, file })),
);
