import type { Feature } from './dataset';
import { keepBlock, type BlockSink } from './sink';
import { readBlock, type Column } from './table';

export const featureOf = ({ type, levels, blocks }: Column): Feature => ({
  levels: type === 'categorical' || type === 'text' ? levels.length : 0,
  blocks,
});

/** Makes the cells of all but the first `known` levels missing. `names` are the levels dropped, `count` their cells. */
export function withoutNewLevels(
  column: Column,
  known: number,
  sink?: BlockSink,
): { column: Column; count: number; names: string[] } {
  const names = column.levels.slice(known);
  if (names.length === 0) return { column, count: 0, names };
  let count = 0;
  const room = new Float64Array(column.blocks[0].length);
  const blocks = column.blocks.map((_, index) => {
    const cells = readBlock(column.blocks, index, room);
    for (let i = 0; i < cells.length; i++) {
      if (!(cells[i] >= known)) continue;
      cells[i] = NaN;
      count++;
    }
    return keepBlock(cells, sink);
  });
  return { column: { ...column, levels: column.levels.slice(0, known), blocks }, count, names };
}
