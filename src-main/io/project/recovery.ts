import { readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Recoverable } from '$shared/project';
import { isAbandoned } from './ownership';
import { EXPIRY_MARK, latestState, WorkingCopy } from './working-copy';

/** The newest copies are kept for good, up to these limits. Any other is listed with the day on which it will go. */
const KEPT = { copies: 10, bytes: 5e9 };
const NOTICE_MILLISECONDS = 30 * 24 * 3600 * 1000;

async function bytesIn(folder: string): Promise<number> {
  const entries = await readdir(folder, { recursive: true });
  const found = await Promise.all(entries.map((entry) => stat(join(folder, entry))));
  return found.reduce((sum, own) => sum + (own.isFile() ? own.size : 0), 0);
}

/** Null for one that is in use. One that holds nothing unsaved is deleted. */
async function describe(root: string, id: string): Promise<Recoverable | null> {
  const folder = join(root, id);
  if (!isAbandoned(folder)) return null;
  // One that cannot be read is listed all the same, and recovering it gives the reason.
  const latest = await latestState(folder).catch(async () => ({
    label: { name: 'Unreadable work', file: null, standing: 'unsaved', models: 0 },
    changed: (await stat(folder)).mtime.toISOString(),
  }));
  if (!latest || latest.label.standing === 'saved') {
    WorkingCopy.claim(root, id).remove();
    return null;
  }
  const { name, file, standing, models } = latest.label;
  const downloaded = standing === 'downloaded';
  return {
    id,
    name,
    file: file?.path ?? null,
    changed: latest.changed,
    models,
    bytes: await bytesIn(folder),
    downloaded,
  };
}

/** Starts the period of notice, unless it has begun. Null once that is over and the copy has been deleted. */
async function giveNotice(root: string, copy: Recoverable): Promise<Recoverable | null> {
  const mark = join(root, copy.id, EXPIRY_MARK);
  const since = await stat(mark).catch(() => writeFile(mark, '').then(() => stat(mark)));
  const expires = new Date(since.mtimeMs + NOTICE_MILLISECONDS);
  if (expires > new Date()) return { ...copy, expires: expires.toISOString() };
  WorkingCopy.claim(root, copy.id).remove();
  return null;
}

/** The working copies that no running app owns, newest first. Another app may take any of them meanwhile. */
export async function listRecoverable(root: string): Promise<Recoverable[]> {
  const ids = (await readdir(root).catch(() => [])).filter((name) => z.uuid().safeParse(name).success);
  const copies = (await Promise.all(ids.map((id) => describe(root, id).catch(() => null))))
    .filter((copy) => copy !== null)
    .sort((a, b) => b.changed.localeCompare(a.changed));
  const listed: (Recoverable | null)[] = [];
  let [count, bytes] = [0, 0];
  for (const copy of copies) {
    const stays = !copy.downloaded && (count === 0 || (count < KEPT.copies && bytes + copy.bytes <= KEPT.bytes));
    if (stays) {
      [count, bytes] = [count + 1, bytes + copy.bytes];
      await rm(join(root, copy.id, EXPIRY_MARK), { force: true }).catch(() => {});
    }
    listed.push(stays ? copy : await giveNotice(root, copy).catch(() => copy));
  }
  return listed.filter((copy) => copy !== null);
}
