import { createHash, type Hash } from 'node:crypto';
import { open, realpath } from 'node:fs/promises';
import { basename } from 'node:path';
import type { TableSource } from '$shared/table';
import { failedTo, inputFile } from '../files';
import { partnerOf } from '../formats/partner';

const PROBES = 64;
const PROBE_BYTES = 2 ** 15;

/** What a cached table has to match. A new `state` replaces the entry of the same `name`. */
export interface Identity {
  /** A hash of which file it is and how it is read. */
  name: string;
  /** A hash of what the file holds and of the program that reads it. */
  state: string;
  bytes: number;
}

const sorted = (options: object): unknown[] =>
  Object.entries(options)
    .filter(([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0))
    .sort(([a], [b]) => (a < b ? -1 : 1));

/**
 * An edit can keep a file's size and time of modification, but not the time at which its inode changed. Some file
 * systems have no such time, so stretches from all over the file are compared too.
 */
async function addFile(state: Hash, path: string): Promise<number> {
  await inputFile(path);
  const file = await open(path).catch(failedTo('read', path));
  try {
    const { dev, ino, size, mtimeNs, ctimeNs } = await file.stat({ bigint: true });
    state.update([basename(path), dev, ino, size, mtimeNs, ctimeNs].join());
    const bytes = Number(size);
    const probes = Math.min(PROBES, Math.ceil(bytes / PROBE_BYTES));
    const step = probes > 1 ? (bytes - PROBE_BYTES) / (probes - 1) : 0;
    const probe = Buffer.alloc(PROBE_BYTES);
    for (let i = 0; i < probes; i++) {
      const { bytesRead } = await file.read(probe, 0, PROBE_BYTES, Math.round(i * step));
      state.update(probe.subarray(0, bytesRead));
    }
    return bytes;
  } finally {
    await file.close();
  }
}

export async function identityOf({ path, options }: TableSource, build: string): Promise<Identity> {
  const state = createHash('sha256').update(build);
  let bytes = await addFile(state, path);
  const partner = await partnerOf(path);
  if (partner) bytes += await addFile(state, partner);
  const name = createHash('sha256').update(JSON.stringify([await realpath(path), sorted(options)]));
  return { name: name.digest('hex'), state: state.digest('hex'), bytes };
}
