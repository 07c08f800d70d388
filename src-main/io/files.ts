import { constants, mkdirSync, rmSync } from 'node:fs';
import { access, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError } from '$shared/errors';
import { dropLeftovers, passingName } from './leftovers';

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
const UPLOADS = join(tmpdir(), 'coppice-uploads-');

export const isTemporary = (path: string): boolean => path.startsWith(UPLOADS);

/** Checks that the path is a file that can be read, more than once, and returns its size and time of change. */
export async function inputFile(path: string): Promise<{ size: number; mtimeMs: number }> {
  const found = await stat(path).catch(failedTo('read', path));
  if (found.isDirectory()) throw new InputError(`Cannot read "${path}": it is a folder.`);
  if (!found.isFile()) throw new InputError(`Cannot read "${path}": it is a pipe or device. Save it as a file first.`);
  await access(path, constants.R_OK).catch(failedTo('read', path));
  return found;
}

/** Refuses a path that cannot be written, or that is one of the inputs under any name. Clears what a crash left beside it. */
export async function checkOutput(path: string, inputs: string[]): Promise<void> {
  if (/(^|[\\/])$/.test(path)) throw new InputError(`Cannot write "${path}": it is not the name of a file.`);
  await access(`${dirname(path)}/`, constants.W_OK).catch(failedTo('write', path));
  await dropLeftovers(dirname(path));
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

/** Writes a file beside `path` and renames it once whole, so a failure leaves the old file, or none. */
export async function writeWhole(
  path: string,
  content: Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>,
): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => null);
  const partial = join(dirname(target), `.coppice-${passingName()}`);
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

/** A folder that only this user can read, and that lasts as long as this process. */
export function newPrivateFolder(): string {
  const made = UPLOADS + passingName();
  try {
    mkdirSync(made, { mode: 0o700 });
  } catch (error) {
    failedTo('write', tmpdir())(error);
  }
  process.once('exit', () => rmSync(made, { recursive: true, force: true }));
  return made;
}

let temporary: string | undefined;

export const privateFolder = (): string => (temporary ??= newPrivateFolder());
