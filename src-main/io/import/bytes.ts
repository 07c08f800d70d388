import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError } from '$shared/errors';
import type { Progress } from '../columns/sheet';
import { failedTo, inputFile } from '../files';
import { checkUnpacked, MOST_SHRINKAGE } from './limits';

const CHUNK_BYTES = 1 << 16;
const GZIP = 0x1f8b;

/** `packed` counts the bytes of a gzip file that have been unpacked, and is null for any other file. */
async function* stream(
  path: string,
  progress: Progress,
  length = CHUNK_BYTES,
): AsyncGenerator<{ chunk: Buffer; packed: number | null }> {
  const { size } = await inputFile(path);
  const file = await open(path).catch(failedTo('read', path));
  try {
    const gzipped = (await file.read(Buffer.alloc(2), 0, 2, 0)).buffer.readUInt16BE() === GZIP;
    const stored = file.createReadStream({ start: 0, highWaterMark: length, autoClose: false });
    // An error in the pipeline also destroys its last stream, and so reaches the loop below.
    const gunzip = gzipped ? pipeline(stored, createGunzip({ chunkSize: Math.max(64, length) }), () => {}) : null;
    let unpacked = 0;
    for await (const chunk of (gunzip ?? stored) as AsyncIterable<Buffer>) {
      if (gunzip) checkUnpacked(gunzip.bytesWritten, (unpacked += chunk.length), basename(path));
      progress(Math.min(1, stored.bytesRead / size));
      yield { chunk, packed: gunzip && gunzip.bytesWritten };
    }
  } catch (error) {
    if (String((error as NodeJS.ErrnoException).code).startsWith('Z_'))
      throw new InputError(`${basename(path)} is a damaged or incomplete gzip file.`);
    failedTo('read', path)(error);
  } finally {
    await file.close();
  }
}

/** The bytes of a file, unpacked if it is gzipped. */
export async function* byteChunks(path: string, progress: Progress, length?: number): AsyncGenerator<Buffer> {
  for await (const { chunk } of stream(path, progress, length)) yield chunk;
}

/**
 * The first 64 kB of `byteChunks`. Unpacking goes on for as long as the file shrinks beyond belief, since without
 * parsing it takes only a moment to reach the limit.
 */
export async function headOf(path: string): Promise<{ head: Buffer; gzipped: boolean }> {
  const chunks: Buffer[] = [];
  let [unpacked, gzipped] = [0, false];
  for await (const { chunk, packed } of stream(path, () => {})) {
    if (unpacked < CHUNK_BYTES) chunks.push(chunk);
    unpacked += chunk.length;
    gzipped = packed !== null;
    if (unpacked >= CHUNK_BYTES && (packed === null || packed * MOST_SHRINKAGE > unpacked + 2 ** 20)) break;
  }
  return { head: Buffer.concat(chunks), gzipped };
}
