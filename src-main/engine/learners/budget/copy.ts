import { sharedCopy } from '../../memory';
import { defineTask, ranges, settle, type Run } from '../../run';
import type { Dataset, Feature } from '../../table/dataset';
import { blockAt, isOnDisk, type Block } from '../../table/table';
import { copyColumn, drawTask, labelsOf, type Drawing } from './draw';

const CELL_BYTES = { u8: 1, f32: 4, f64: 8 };

const cellBytesOf = (block: Block): number =>
  ArrayBuffer.isView(block) ? block.BYTES_PER_ELEMENT : CELL_BYTES[block.kind];

/** The bytes of one row in a copy. Beside its predictors it has a target, a weight, a group and two numbers. */
export const copyBytes = ({ features }: Dataset): number =>
  features.reduce((sum, { blocks }) => sum + blocks.reduce((most, own) => Math.max(most, cellBytesOf(own)), 0), 32);

const columnsIn = ({ features, target, weights, grouping }: Dataset): Block[][] => [
  target,
  weights ?? [],
  grouping?.keys ?? [],
  ...features.map(({ blocks }) => blocks),
];

/** To bring a dataset into memory. All its blocks count if any is on disk, since which are depends on the order of threads. */
export function bytesToLoad(data: Dataset): number {
  const blocks = columnsIn(data).flat();
  return isOnDisk(blocks) ? blocks.reduce((sum, block) => sum + block.length * cellBytesOf(block), 0) : 0;
}

/** Without `rows`, whole columns are brought into memory. */
export const copyTask = defineTask(
  'budget.copy',
  ({ columns, rows }: { columns: Block[][]; rows?: Int32Array }, context) =>
    columns.map((blocks): Block[] => {
      context.advance(0);
      if (rows) return copyColumn(blocks, rows);
      return blocks.map((block, index) =>
        ArrayBuffer.isView(block) ? block : sharedCopy(block.kind, blockAt(blocks, index)),
      );
    }),
);

async function copied(columns: Block[][], run: Run, rows?: Int32Array): Promise<Block[][]> {
  const parts = ranges(columns.length, run.threads);
  return (await settle(parts.map((part) => run.spawn(copyTask, { columns: columns.slice(...part), rows })))).flat();
}

const withBlocks = (features: Feature[], columns: Block[][]): Feature[] =>
  features.map((feature, place) => ({ ...feature, blocks: columns[place] }));

/** The same dataset with nothing on disk, for learners that read cells in any order. */
export async function inMemory(data: Dataset, run: Run): Promise<Dataset> {
  const [target, weights, keys, ...columns] = await copied(columnsIn(data), run);
  return {
    ...data,
    features: withBlocks(data.features, columns),
    target,
    weights: data.weights && weights,
    grouping: data.grouping && { ...data.grouping, keys },
  };
}

/** One sample as a small table of its own, and the rows of the whole table that it holds. */
export async function copyOfSample(
  data: Dataset,
  drawing: Drawing,
  round: number,
  run: Run,
): Promise<{ data: Dataset; rows: Int32Array }> {
  const { rows, labels } = await run.spawn(drawTask, { data: labelsOf(data), drawing, round });
  const columns = await copied(
    data.features.map(({ blocks }) => blocks),
    run,
    rows,
  );
  return { data: { ...labels, features: withBlocks(data.features, columns) }, rows };
}
