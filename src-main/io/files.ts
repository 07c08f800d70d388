import { randomUUID } from 'node:crypto';
import { constants, mkdtempSync, rmSync } from 'node:fs';
import { access, open, readdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { InputError } from '$shared/errors';

const CAUSES = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['ENOTDIR', 'there is no such folder'],
  ['EISDIR', 'it is a folder'],
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['EBUSY', 'another program is using it'],
  ['EROFS', 'the disk is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EFBIG', 'the file would be larger than is allowed'],
  ['EDQUOT', 'the disk quota is used up'],
  ['ENAMETOOLONG', 'the name is too long'],
  ['ELOOP', 'its links go round in a circle'],
]);

/** What the user can put right as an `InputError`, and anything else as it is. */
export function explained(action: 'read' | 'write', path: string, error: unknown): unknown {
  const cause = CAUSES.get((error as NodeJS.ErrnoException).code ?? '');
  return cause ? new InputError(`Cannot ${action} "${path}": ${cause}.`) : error;
}

/** For `catch`. */
export const failedTo =
  (action: 'read' | 'write', path: string) =>
  (error: unknown): never => {
    throw explained(action, path, error);
  };

/** A suggested name may be made of a column's, which can hold anything. */
export const safeFileName = (name: string): string => name.replace(/[\\/:*?"<>|\0]|^\.*$/g, '-');

/** How the folders start in which a browser's files, samples and pasted tables are kept until the app ends. */
export const UPLOADS = join(tmpdir(), 'coppice-uploads-');

export const isTemporary = (path: string): boolean => path.startsWith(UPLOADS);

/** Checks that the path is a file that can be read, more than once, and returns its size and time of change. */
export async function inputFile(path: string): Promise<{ size: number; mtimeMs: number }> {
  const found = await stat(path).catch(failedTo('read', path));
  if (found.isDirectory()) throw new InputError(`Cannot read "${path}": it is a folder.`);
  if (!found.isFile()) throw new InputError(`Cannot read "${path}": it is a pipe or device. Save it as a file first.`);
  await access(path, constants.R_OK).catch(failedTo('read', path));
  return found;
}

/** Refuses a path that cannot be written, or that is one of the inputs under any name. */
export async function checkOutput(path: string, inputs: string[]): Promise<void> {
  if (/(^|[\\/])$/.test(path)) throw new InputError(`Cannot write "${path}": it is not the name of a file.`);
  await access(`${dirname(path)}/`, constants.W_OK).catch(failedTo('write', path));
  const output = await stat(path, { bigint: true }).catch(() => null);
  if (!output) return;
  if (!output.isFile())
    throw new InputError(`Cannot write "${path}": it is a ${output.isDirectory() ? 'folder' : 'pipe or device'}.`);
  for (const input of inputs) {
    const { dev, ino } = await stat(input, { bigint: true }).catch(failedTo('read', input));
    if (dev === output.dev && ino === output.ino)
      throw new InputError(`Writing "${path}" would overwrite the input "${input}". Choose another name.`);
  }
  await access(path, constants.W_OK).catch(failedTo('write', path));
}

/** No process is still writing a file that has not changed for this long. */
const PARTIAL_IDLE_MILLISECONDS = 600_000;

const partialStem = (path: string): string => `.${basename(path).slice(0, 40)}.`;

/** Writes a file beside `path` and renames it once whole, so a failure leaves the old file, or none. */
export async function writeWhole(
  path: string,
  content: Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>,
): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => null);
  const partial = join(dirname(target), `${partialStem(target)}${randomUUID()}.part`);
  try {
    const file = await open(partial, 'wx', old?.mode);
    try {
      for await (const part of content) await file.writeFile(part);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(partial, target);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    failedTo('write', path)(error);
  }
  await syncFolder(dirname(target));
}

/** Makes a rename outlast a power cut, on the systems that can open a folder. */
async function syncFolder(path: string): Promise<void> {
  const folder = await open(path).catch(() => null);
  await folder?.sync().catch(() => {});
  await folder?.close();
}

/** Deletes what `writeWhole` left beside `path` when its process was killed. */
export async function dropPartials(path: string): Promise<void> {
  const folder = dirname(path);
  for (const name of await readdir(folder)) {
    if (!name.startsWith(partialStem(path)) || !/\.[\da-f-]{36}\.part$/.test(name)) continue;
    const { mtimeMs } = await stat(join(folder, name));
    if (Date.now() - mtimeMs > PARTIAL_IDLE_MILLISECONDS) await rm(join(folder, name));
  }
}

let temporary: string | undefined;

/** A folder that only this user can read, and that lasts as long as this process. */
export function privateFolder(): string {
  if (temporary) return temporary;
  const made = mkdtempSync(UPLOADS);
  process.once('exit', () => rmSync(made, { recursive: true, force: true }));
  return (temporary = made);
}
