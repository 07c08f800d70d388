import { basename } from 'node:path';
import { InputError } from '$shared/errors';
import type { Origin, TableSource } from '$shared/table';
import type { Sheet } from '../columns/sheet';
import { openCsv } from '../csv';
import { headOf } from '../import/bytes';

type Format = Origin['format'];
type Opener = (source: TableSource, expected: string[]) => Promise<Sheet>;

/** All but text are loaded when they are first needed, so that nothing else waits for their libraries. */
const OPENERS: Record<Format, () => Promise<Opener>> = {
  text: async () => openCsv,
  xlsx: async () => (await import('./xlsx')).openWorkbook,
  parquet: async () => (await import('./parquet')).openParquet,
  arff: async () => (await import('./arff')).openArff,
  idx: async () => (await import('./idx')).openIdx,
};

const SAVE = 'Save the table as CSV, xlsx or Parquet.';
const UNPACK = 'Unpack it, and open the table in it.';

/** Files that people take for tables, by their first bytes. */
const REFUSED: [start: string, what: string][] = [
  ['\xd0\xcf\x11\xe0', 'an old Excel workbook (.xls), or one with a password. Save it as .xlsx, without a password.'],
  ['PARE', 'an encrypted Parquet file. Save it without encryption.'],
  ['%PDF-', `a PDF document. ${SAVE}`],
  ['SQLite format 3\0', `an SQLite database. ${SAVE}`],
  ['ARROW1\0', `an Arrow or Feather file. ${SAVE}`],
  ['\x89HDF', `an HDF5 file. ${SAVE}`],
  ['$FL2@', `an SPSS file. ${SAVE}`],
  ['<stata_dta>', `a Stata file. ${SAVE}`],
  [`${'\0'.repeat(12)}\xc2\xea\x81\x60`, `a SAS file. ${SAVE}`],
  ['RDX3\n', `an R data file. ${SAVE}`],
  ['X\n\0\0\0', `an R data file. ${SAVE}`],
  ['\x89PNG', 'a picture, not a table.'],
  ['\xff\xd8\xff', 'a picture, not a table.'],
  ['7z\xbc\xaf', `a 7z archive. ${UNPACK}`],
  ['Rar!\x1a', `a RAR archive. ${UNPACK}`],
  ['\xfd7zXZ', `an xz archive. ${UNPACK}`],
  ['BZh91AY', `a bzip2 archive. ${UNPACK}`],
  ['\x28\xb5\x2f\xfd', `a Zstandard archive. ${UNPACK}`],
];

/** Some programs export a web page under the name of a workbook. */
const MARKUP = /^(\xef\xbb\xbf)?\s*<(!doctype html|html[\s>]|table[\s>]|\?xml )/i;

function formatOf(head: Buffer, fileName: string): Format {
  const text = head.toString('latin1');
  // Text may begin with the same letters as Parquet, whose pages begin with a control character.
  const isBinary = head.subarray(4, 16).some((byte) => byte < 9 || byte === 0x15);
  const refused = REFUSED.find(([start]) => text.startsWith(start) && (start !== 'PARE' || isBinary));
  if (refused) throw new InputError(`${fileName} is ${refused[1]}`);
  if (text.startsWith('ustar', 257) && head[262] <= 32 && head[99] === 0)
    throw new InputError(`${fileName} is a tar archive. ${UNPACK}`);
  if (MARKUP.test(text)) throw new InputError(`${fileName} is a web page or XML. Open it in a spreadsheet. ${SAVE}`);
  if (text.startsWith('PK\x03\x04')) return 'xlsx';
  if (text.startsWith('PAR1') && isBinary) return 'parquet';
  if (text.startsWith('\0\0') && head[2] >= 0x08 && head[2] <= 0x0e) return 'idx';
  const firstStatement = /^[ \t]*[^%\s].*/m.exec(text.replace('\xef\xbb\xbf', ''))?.[0];
  return /^\s*@relation\b/i.test(firstStatement ?? '') ? 'arff' : 'text';
}

export const isText = async (path: string): Promise<boolean> =>
  formatOf((await headOf(path)).head, basename(path)) === 'text';

/** Opens a table of any format, which is told by its content. `expected` are names that its header is known to hold. */
export async function openSheet(source: TableSource, expected: string[] = []): Promise<Sheet> {
  const fileName = basename(source.path);
  const { head, gzipped } = await headOf(source.path);
  const format = formatOf(head, fileName);
  if (gzipped && (format === 'xlsx' || format === 'parquet'))
    throw new InputError(
      `${fileName} is a gzipped ${format === 'xlsx' ? 'workbook' : 'Parquet file'}. Unpack it first.`,
    );
  return (await OPENERS[format]())(source, expected);
}
