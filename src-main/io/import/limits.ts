import { InputError } from '$shared/errors';
import { counted } from '$shared/format';

const MOST_COLUMNS = 100_000;
/** In characters. It bounds a cell too. */
export const LONGEST_ROW = 1 << 24;
/** Tables shrink 3 to 50 times when packed; a file that is made to exhaust its reader, 1,000 times. */
export const MOST_SHRINKAGE = 500;
const ALWAYS_UNPACKED = 2 ** 28;

export function checkColumns(count: number, fileName: string): void {
  if (count > MOST_COLUMNS) throw new InputError(`${fileName} has over ${counted(MOST_COLUMNS, 'column')}.`);
}

export function checkCell(characters: number, fileName: string): void {
  if (characters > LONGEST_ROW) throw new InputError(`${fileName} has a cell of over 16 million characters.`);
}

export function checkUnpacked(packedBytes: number, unpackedBytes: number, fileName: string): void {
  if (unpackedBytes <= Math.max(ALWAYS_UNPACKED, MOST_SHRINKAGE * packedBytes)) return;
  throw new InputError(
    `${fileName} unpacks to over 256 MB and over ${MOST_SHRINKAGE} times its size, and could fill the memory or the disk. If you trust it, save its table as plain CSV.`,
  );
}
