import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { TextDecoder } from 'node:util';
import { createGunzip } from 'node:zlib';
import { InputError } from '$shared/errors';
import type { Progress } from '../columns/sheet';
import { failedTo, inputFile } from '../files';

const CHUNK_BYTES = 1 << 16;
export const LONGEST_ROW = 1 << 24;

const GZIP = '\x1f\x8b';
const OTHER_FORMATS = new Map([
  ['PK\x03\x04', 'an Excel workbook or a zip archive'],
  ['\xd0\xcf\x11\xe0', 'an Excel workbook or another Office file'],
  ['PAR1', 'a Parquet file'],
  ['%PDF', 'a PDF document'],
]);

async function* byteChunks(path: string, progress: Progress, length: number): AsyncGenerator<Buffer> {
  const { size } = await inputFile(path);
  const file = await open(path);
  try {
    const start = (await file.read(Buffer.alloc(4), 0, 4, 0)).buffer.toString('latin1');
    const format = OTHER_FORMATS.get(start);
    if (format) throw new InputError(`${basename(path)} is ${format}, not a text table. Save the table as CSV.`);
    const stored = file.createReadStream({ start: 0, highWaterMark: length, autoClose: false });
    // An error in the pipeline also destroys its last stream, and so reaches the loop below.
    const bytes: Readable = start.startsWith(GZIP)
      ? pipeline(stored, createGunzip({ chunkSize: Math.max(64, length) }), () => {})
      : stored;
    for await (const chunk of bytes) {
      progress(Math.min(1, stored.bytesRead / size));
      yield chunk;
    }
  } finally {
    await file.close();
  }
}

function explain(error: unknown, path: string, encoding: string): never {
  const code = String((error as NodeJS.ErrnoException).code);
  if (code === 'ERR_ENCODING_NOT_SUPPORTED')
    throw new InputError(`There is no encoding "${encoding}". Common ones are utf-8, windows-1252 and utf-16le.`);
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA')
    throw new InputError(
      `${basename(path)} is not valid ${encoding} text. Set the encoding that it was saved in, such as windows-1252 or utf-16le, or save it again as CSV UTF-8.`,
    );
  if (code.startsWith('Z_')) throw new InputError(`${basename(path)} is a damaged or incomplete gzip file.`);
  return failedTo('read', path)(error);
}

/** The text of a file in runs of whole lines, each ended by `\n` whatever the file has. */
export async function* textChunks(
  path: string,
  encoding: string,
  progress: Progress,
  length = CHUNK_BYTES,
): AsyncGenerator<string> {
  const withNewlines = (text: string): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text);
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    let rest = '';
    for await (const bytes of byteChunks(path, progress, length)) {
      const text = decoder.decode(bytes, { stream: true });
      // A carriage return at the very end may be the first half of a line end.
      const end = 1 + Math.max(text.lastIndexOf('\n'), text.slice(0, -1).lastIndexOf('\r'));
      if (end > 0) yield withNewlines(rest + text.slice(0, end));
      rest = end > 0 ? text.slice(end) : rest + text;
      if (rest.length > LONGEST_ROW)
        throw new InputError(`${basename(path)} has a line of over 16 million characters.`);
    }
    // DOS programs end a file with Ctrl-Z.
    rest = (rest + decoder.decode()).replace('\x1a', '');
    if (rest) yield withNewlines(`${rest}\n`);
  } catch (error) {
    explain(error, path, encoding);
  }
}
