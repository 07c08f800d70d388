import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import {
  asyncBufferFromFile,
  parquetMetadataAsync,
  parquetScan,
  parquetSchema,
  type AsyncBuffer,
  type FileMetaData,
  type SchemaElement,
  type SchemaTree,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { InputError } from '$shared/errors';
import type { TableSource } from '$shared/table';
import type { Batch, Progress, Sheet } from '../columns/sheet';
import { listed } from '../columns/words';
import { checkCell, checkColumns } from '../limits';
import { damaged, dateText, numberText, rowsPerBatch, timeText, typedSheet, type Field } from './typed';

/** A large row group is decoded in stretches of this many cells. Each reads the group again, so they are few. */
const STRETCH = { cells: 2 ** 21, mostInGroup: 32 };
const LARGEST_GROUP = { cells: 2 ** 31, columnBytes: 2 ** 31 };
const NOT_FLAT = new Set(['BSON', 'INTERVAL', 'GEOMETRY', 'GEOGRAPHY', 'VARIANT']);
const PER_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

interface Column extends Field {
  /** Is given whatever the library decodes for the column, but no null. */
  text(value: never): string;
}

const isFlat = ({ children, element }: SchemaTree): boolean =>
  children.length === 0 &&
  element.repetition_type !== 'REPEATED' &&
  !NOT_FLAT.has(element.logical_type?.type ?? element.converted_type ?? '');

function decimalText(stored: number | bigint | Uint8Array, scale: number): string {
  const whole =
    stored instanceof Uint8Array
      ? BigInt.asIntN(8 * stored.length, BigInt(`0x0${Buffer.from(stored).toString('hex')}`))
      : stored;
  return scale === 0 ? String(whole) : numberText(Number(`${whole}e${-scale}`));
}

/** Older programs store text as bare bytes. */
function bytesText(value: string | Uint8Array): string {
  return typeof value === 'string' ? value : Buffer.from(value).toString(isUtf8(value) ? 'utf8' : 'hex');
}

/** Takes from the element those annotations under which the library would round a decimal, or parse JSON. */
function columnOf(element: SchemaElement): Column {
  const { name, type, logical_type: logical, converted_type: converted } = element;
  const kind = logical?.type ?? converted ?? '';
  if (kind === 'DECIMAL' || kind === 'JSON') element.converted_type = element.logical_type = undefined;
  if (kind === 'DECIMAL') {
    const scale = logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0);
    return { name, text: (value: number | bigint | Uint8Array) => decimalText(value, scale) };
  }
  if (kind === 'DATE') element.converted_type = kind;
  if (kind === 'DATE' || kind.startsWith('TIMESTAMP') || type === 'INT96')
    return { name, type: 'date', text: (value: Date) => dateText(value.getTime()) };
  if (kind.startsWith('TIME')) {
    const unit = logical?.type === 'TIME' ? logical.unit : kind === 'TIME_MILLIS' ? 'MILLIS' : 'MICROS';
    return { name, type: 'text', text: (value: number | bigint) => timeText(Number(value) / PER_MILLISECOND[unit]) };
  }
  if (type === 'FLOAT' || type === 'DOUBLE' || kind === 'FLOAT16') return { name, type: 'numeric', text: numberText };
  return type?.endsWith('BYTE_ARRAY') ? { name, type: 'text', text: bytesText } : { name, text: String };
}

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

async function* batchesOf(
  file: AsyncBuffer,
  metadata: FileMetaData,
  columns: Column[],
  fileName: string,
  progress: Progress,
): AsyncGenerator<Batch> {
  const refuse = damaged(fileName, 'Parquet file');
  const scan = await parquetScan({ file, metadata, compressors, utf8: false }).catch(refuse);
  const read = async (column: string, rowStart: number, rowEnd: number): Promise<ArrayLike<unknown>> => {
    const values = await scan.readColumn({ column, rowStart, rowEnd });
    if (values.length !== rowEnd - rowStart) throw new Error('a column ends early');
    return values;
  };
  const cell = (column: Column, value: unknown): string => {
    if (value === null) return '';
    if (value === undefined) refuse('a value is not in its dictionary');
    const text = column.text(value as never);
    checkCell(text.length, fileName);
    return text;
  };
  const size = rowsPerBatch(columns.length);
  for (const { rowStart, rowEnd } of scan.ranges) {
    const stretch = Math.ceil(Math.max(STRETCH.cells / columns.length, (rowEnd - rowStart) / STRETCH.mostInGroup));
    for (let start = rowStart; start < rowEnd; start += stretch) {
      const end = Math.min(rowEnd, start + stretch);
      const values: ArrayLike<unknown>[] = [];
      for (const { name } of columns) values.push(await read(name, start, end).catch(refuse));
      for (let first = start; first < end; first += size) {
        const lines = Array.from({ length: Math.min(size, end - first) }, (_, row) => first + row + 1);
        const rows = lines.map((line) => columns.map((column, place) => cell(column, values[place][line - 1 - start])));
        yield { rows, lines };
        progress(first / scan.ranges.at(-1)!.rowEnd);
      }
    }
  }
}

export async function openParquet({ path, options }: TableSource): Promise<Sheet> {
  const fileName = basename(path);
  const file = await asyncBufferFromFile(path);
  const { metadata, fields } = await parquetMetadataAsync(file)
    .then((metadata) => ({ metadata, fields: parquetSchema(metadata).children }))
    .catch(damaged(fileName, 'Parquet file'));
  checkColumns(fields.length, fileName);
  checkSizes(metadata, fileName);
  if (new Set(fields.map(({ element }) => element.name)).size < fields.length)
    throw new InputError(`${fileName} has two columns of the same name. Save it with a name for each.`);
  const nested = fields.filter((field) => !isFlat(field)).map(({ element }) => element.name);
  const columns = fields.filter(isFlat).map(({ element }) => columnOf(element));
  const why = `lists or records in place of single values: ${listed(nested, 10)}.`;
  if (columns.length === 0) throw new InputError(`${fileName} is not a flat table. Its columns hold ${why}`);
  return typedSheet(
    'parquet',
    { path, options },
    columns,
    (progress) => batchesOf(file, metadata, columns, fileName, progress),
    () => (nested.length > 0 ? [`Left out the columns that hold ${why}`] : []),
  );
}
