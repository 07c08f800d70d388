import { crc32 } from 'node:zlib';
import type { AsyncBuffer, FileMetaData } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';

const isWithin = (count: unknown, most: number): boolean =>
  Number.isInteger(count) && (count as number) >= 0 && (count as number) <= most;

/**
 * Checks a run of one column's pages, in a row group of `rows` rows. The library trusts their headers: one that lacks a
 * size has it read the same byte for ever, and a wild count has it fill the memory.
 */
function checkPages(bytes: ArrayBuffer, rows: number): void {
  const reader = { view: new DataView(bytes), offset: 0 };
  for (let left = rows; left > 0 && reader.offset < bytes.byteLength - 1;) {
    const header = parquetHeader(reader);
    const { type, crc, compressed_page_size: size, data_page_header_v2: second } = header;
    const values =
      type === 'DICTIONARY_PAGE' ? 0 : (type === 'DATA_PAGE' ? header.data_page_header : second)?.num_values;
    const sound =
      isWithin(size, bytes.byteLength - reader.offset) &&
      isWithin(header.uncompressed_page_size, Infinity) &&
      isWithin(values, left) &&
      // A value takes a bit at least.
      isWithin(header.dictionary_page_header?.num_values ?? 0, 8 * header.uncompressed_page_size + 1) &&
      (!second ||
        (isWithin(second.num_nulls, second.num_values) &&
          isWithin(second.definition_levels_byte_length, size) &&
          isWithin(second.repetition_levels_byte_length, size)));
    if (!sound) throw new Error('the header of a page makes no sense');
    if (crc !== undefined && crc >>> 0 !== crc32(new Uint8Array(bytes, reader.offset, size)))
      throw new Error('the checksum of a page does not match');
    reader.offset += size;
    left -= values!;
  }
}

/** The file for a scan, which reads nothing but pages and indexes of them. `rows` gives those of the group at hand. */
export function withCheckedPages(file: AsyncBuffer, metadata: FileMetaData, rows: () => number): AsyncBuffer {
  const chunks = metadata.row_groups.flatMap(({ columns }) => columns);
  const indexes = new Set(chunks.map((chunk) => Number(chunk.offset_index_offset)));
  async function read(start: number, end?: number): Promise<ArrayBuffer> {
    const bytes = await file.slice(start, end);
    if (!indexes.has(start)) checkPages(bytes, rows());
    return bytes;
  }
  return {
    byteLength: file.byteLength,
    slice(start, end) {
      const bytes = read(start, end);
      // The library reads ahead and may never look at the outcome, and a failure that nobody hears ends the process.
      bytes.catch(() => {});
      return bytes;
    },
  };
}
