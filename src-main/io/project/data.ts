// How a project knows its data again, wherever the files have gone.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { dirname, join, parse, relative, resolve, sep } from 'node:path';
import { identityOf } from '../cache/identity';
import { failedTo, safeFileName } from '../files';
import { fingerprintOf } from '../fingerprint';
import { partnerOf } from '../formats/partner';
import type { DataRecord } from './manifest';
import { dataEntries } from './work';

const CHUNK_BYTES = 2 ** 20;

/** `record` is brought up to date where the data is the `same`. */
export interface FoundData {
  standing: 'same' | 'changed' | 'missing';
  path: string;
  record: DataRecord;
}

/** The file, and the other one of its pair if it has one. */
export const withPartner = async (path: string): Promise<string[]> => [path, (await partnerOf(path)) ?? []].flat();

const identify = (path: string): ReturnType<typeof identityOf> => identityOf({ path, options: {} }, '');

export async function* chunksOf(path: string, signal?: AbortSignal): AsyncGenerator<Buffer> {
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
      signal?.throwIfAborted();
      yield chunk as Buffer;
    }
  } catch (error) {
    failedTo('read', path)(error);
  }
}

export async function contentOf(path: string, signal?: AbortSignal): Promise<NonNullable<DataRecord['content']>> {
  const { state: stamp, bytes } = await identify(path);
  const hash = createHash('sha256');
  for (const file of await withPartner(path)) for await (const chunk of chunksOf(file, signal)) hash.update(chunk);
  return { sha256: hash.digest('hex'), bytes, stamp };
}

/** Whether the file at `path` holds the record's data. It is read whole only if it has been moved or touched. */
export async function examine(record: DataRecord, path: string, signal?: AbortSignal): Promise<FoundData> {
  const [fingerprint, { state, bytes }] = await Promise.all([fingerprintOf(path), identify(path)]);
  const known = record.content;
  const content = known && known.stamp !== state && known.bytes === bytes ? await contentOf(path, signal) : known;
  const same = known ? known.bytes === bytes && known.sha256 === content!.sha256 : record.fingerprint === fingerprint;
  if (!same) return { standing: 'changed', path, record };
  return { standing: 'same', path, record: { ...record, path, relative: undefined, fingerprint, content } };
}

export const relativePath = (projectFile: string, path: string): string =>
  relative(dirname(projectFile), path).replaceAll(sep, '/');

/** Where to look, in turn. A project that is moved or copied along with its data means the data that came along. */
function placesOf(record: DataRecord, projectFile: string | null): string[] {
  const folder = projectFile && dirname(projectFile);
  const places = [
    folder && record.relative && resolve(folder, record.relative),
    record.path && resolve(record.path),
    folder && join(folder, safeFileName(record.name)),
  ];
  // On Windows, a look at another machine's share would send it the user's credentials.
  const isNear = (path: string): boolean =>
    !path.startsWith('\\\\') || parse(path).root === parse(projectFile ?? '').root;
  return [...new Set(places)].filter((path): path is string => Boolean(path && isNear(path)));
}

/** Looks for the file that the record refers to, whether or not the project holds a copy. */
export async function findOriginal(
  record: DataRecord,
  projectFile: string | null,
  signal?: AbortSignal,
): Promise<FoundData> {
  let changed: FoundData | undefined;
  for (const path of placesOf(record, projectFile)) {
    const found = await examine(record, path, signal).catch((error: unknown) => {
      if (signal?.aborted) throw error;
    });
    if (found?.standing === 'same') return found;
    changed ??= found ?? undefined;
  }
  return changed ?? { standing: 'missing', path: record.path ?? record.name, record };
}

/** The project's own copy, in `folder`, or else the original. */
export async function findData(
  record: DataRecord,
  projectFile: string | null,
  folder: string,
  signal?: AbortSignal,
): Promise<FoundData> {
  const path = record.embedded && join(folder, dataEntries(record)[0]);
  const fingerprint = path && (await fingerprintOf(path).catch(() => null));
  if (path && fingerprint) return { standing: 'same', path, record: { ...record, fingerprint } };
  return findOriginal({ ...record, embedded: undefined }, projectFile, signal);
}
