import { basename } from 'node:path';
import { asyncBufferFromFile, parquetMetadataAsync, parquetSchema, type FileMetaData } from 'hyparquet';
import { InputError } from '$shared/errors';
import type { TableSource } from '$shared/table';
import type { Sheet } from '../../columns/sheet';
import { listed } from '../../columns/words';
import { damaged, typedSheet } from '../typed';
import { columnOf, isFlat } from './columns';
import { batchesOf, draftParquet, type ParquetFile } from './rows';

const LARGEST_GROUP = { cells: 2 ** 31, columnBytes: 2 ** 31 };

function checkSizes({ row_groups: groups }: FileMetaData, fileName: string): void {
  for (const { num_rows: rows, columns } of groups) {
    const tooLarge = columns.some(
      ({ meta_data: chunk }) => (chunk?.total_uncompressed_size ?? 0) > LARGEST_GROUP.columnBytes,
    );
    if (tooLarge || Number(rows) * columns.length > LARGEST_GROUP.cells)
      throw new InputError(
        `${fileName} has a row group of over 2 billion cells, or of over 2 GB in one column. Save it with smaller row groups.`,
      );
  }
}

async function describe(path: string): Promise<ParquetFile & { nested: string[] }> {
  const fileName = basename(path);
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  checkSizes(metadata, fileName);
  const fields = parquetSchema(metadata).children;
  if (new Set(fields.map(({ element }) => element.name)).size < fields.length)
    throw new InputError(`${fileName} has two columns of the same name. Save it with a name for each.`);
  const nested = fields.filter((field) => !isFlat(field)).map(({ element }) => String(element.name));
  return { fileName, file, metadata, nested, columns: fields.filter(isFlat).map(({ element }) => columnOf(element)) };
}

export async function openParquet(source: TableSource): Promise<Sheet> {
  const parquet = await describe(source.path).catch(damaged(basename(source.path), 'Parquet file'));
  const { fileName, columns, nested } = parquet;
  const why = `lists or records in place of single values: ${listed(nested, 10)}.`;
  if (columns.length === 0) throw new InputError(`${fileName} is not a flat table. Its columns hold ${why}`);
  const messages = nested.length > 0 ? [`Left out the columns that hold ${why}`] : [];
  return {
    ...typedSheet(
      'parquet',
      source,
      columns,
      (progress) => batchesOf(parquet, progress),
      () => messages,
    ),
    draft: (pass, importing) => draftParquet(parquet, pass, importing),
  };
}
