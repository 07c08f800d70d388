import { parquetScan, type AsyncBuffer, type FileMetaData } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { DraftBuilder } from '../../columns/builder';
import type { Batch, Progress } from '../../columns/sheet';
import { CELLS_IN_A_DRAFT, type Importing, type Pass } from '../../import/columns';
import { checkCell } from '../../import/limits';
import { damaged, rowsPerBatch } from '../typed';
import type { Column } from './columns';
import { withCheckedPages } from './pages';

/** A large row group is decoded in stretches of this many cells. Each reads the group again, so they are few. */
const STRETCH = { cells: 2 ** 21, mostInGroup: 32 };

export interface ParquetFile {
  fileName: string;
  file: AsyncBuffer;
  metadata: FileMetaData;
  columns: Column[];
}

/** Some rows of the wanted columns. Row `first` of the file, counted from 0, is at `offset` in their values. */
interface Slice {
  values: ArrayLike<unknown>[];
  first: number;
  offset: number;
  rows: number;
  /** Of all the file's rows. */
  share: number;
}

async function* slicesOf(
  { fileName, file, metadata }: ParquetFile,
  wanted: Column[],
  size: number,
): AsyncGenerator<Slice> {
  try {
    let groupRows = 0;
    const checked = withCheckedPages(file, metadata, () => groupRows);
    const scan = await parquetScan({ file: checked, metadata, compressors, utf8: false });
    for (const group of scan.ranges) {
      groupRows = group.rowEnd - group.rowStart;
      const stretch = Math.ceil(
        Math.max(STRETCH.cells / wanted.length, (group.rowEnd - group.rowStart) / STRETCH.mostInGroup),
      );
      for (let rowStart = group.rowStart; rowStart < group.rowEnd; rowStart += stretch) {
        const rowEnd = Math.min(group.rowEnd, rowStart + stretch);
        const values: ArrayLike<unknown>[] = [];
        for (const { name } of wanted) values.push(await scan.readColumn({ column: name, rowStart, rowEnd }));
        if (values.some(({ length }) => length !== rowEnd - rowStart)) throw new Error('a column ends early');
        for (let first = rowStart; first < rowEnd; first += size) {
          const rows = Math.min(size, rowEnd - first);
          yield { values, first, offset: first - rowStart, rows, share: rows / scan.ranges.at(-1)!.rowEnd };
        }
      }
    }
  } catch (error) {
    damaged(fileName, 'Parquet file')(error);
  }
}

function cellOf(column: Column, value: unknown, fileName: string): string {
  if (value === null) return '';
  try {
    if (value === undefined) throw new Error('a value is not in its dictionary');
    const text = column.text(value as never);
    checkCell(text.length, fileName);
    return text;
  } catch (error) {
    return damaged(fileName, 'Parquet file')(error);
  }
}

export async function* batchesOf(parquet: ParquetFile, progress: Progress): AsyncGenerator<Batch> {
  const { columns, fileName } = parquet;
  let done = 0;
  for await (const { values, first, offset, rows, share } of slicesOf(parquet, columns, rowsPerBatch(columns.length))) {
    const rowAt = (at: number): string[] => columns.map((column, place) => cellOf(column, values[place][at], fileName));
    yield {
      rows: Array.from({ length: rows }, (_, row) => rowAt(offset + row)),
      lines: Array.from({ length: rows }, (_, row) => first + row + 1),
    };
    progress((done += share));
  }
}

/** Gives what the batches would, but decodes only the planned columns, and makes no text of their numbers. */
export async function draftParquet(parquet: ParquetFile, pass: Pass, { advance }: Importing): Promise<void> {
  const wanted = pass.plans.map(({ place }) => parquet.columns[place]);
  const size = Math.ceil(CELLS_IN_A_DRAFT / Math.max(1, wanted.length));
  for await (const { values, first, offset, rows, share } of slicesOf(parquet, wanted, size)) {
    const builder = new DraftBuilder(pass, rows);
    wanted.forEach((column, index) => {
      const direct = column.plain && !pass.plans[index].asText;
      for (let row = 0; row < rows; row++) {
        const value = values[index][offset + row];
        const number = direct && value !== null ? Number(value) : NaN;
        // Adding 0 drops the sign of -0, as the builder does.
        if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) builder.numbers[index * rows + row] = number + 0;
        else builder.set(index, row, cellOf(column, value, parquet.fileName), first + row + 1);
      }
    });
    builder.rows = rows;
    pass.take(builder.finish(pass.spare()));
    advance?.(pass.share * share);
  }
}
