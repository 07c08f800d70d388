import { rmSync } from 'node:fs';
import { chmod, mkdir, realpath, rename, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError } from '$shared/errors';
import { checkOutput, failedTo } from './files';
import { partnerOf } from './formats/partner';
import { passingName } from './leftovers';

/** An output on its way. It lies in a folder that this process can clear away, as a utility process that is killed cannot. */
export interface Staged {
  /** Where to write it. */
  path: string;
  /** Puts the written file in its place. */
  publish(): Promise<void>;
  /** For `catch`: a failure names the file that the user asked for. */
  failed(this: void, error: unknown): never;
  /** Removes whatever was not published. */
  clear(): void;
}

const unfinished = new Set<() => void>();
process.once('exit', () => unfinished.forEach((clear) => clear()));

/** Checks an output path before any long work. */
export async function stageOutput(given: string, inputs: string[]): Promise<Staged> {
  const partners = await Promise.all(inputs.map((input) => partnerOf(input).catch(() => null)));
  await checkOutput(given, [...inputs, ...partners.flatMap((partner) => partner ?? [])]);
  const target = await realpath(given).catch(() => given);
  const folder = join(dirname(target), `.coppice-${passingName()}`);
  await mkdir(folder, { mode: 0o700 }).catch(failedTo('write', given));
  const path = join(folder, basename(given));
  function clear(): void {
    unfinished.delete(clear);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
  unfinished.add(clear);
  return {
    path,
    clear,
    failed(error) {
      throw error instanceof InputError ? new InputError(error.message.replace(path, () => given)) : error;
    },
    async publish() {
      const old = await stat(target).catch(() => null);
      if (old) await chmod(path, old.mode);
      await rename(path, target).catch(failedTo('write', target));
    },
  };
}

/** Has `write` fill the path that it is given, and puts that in the place of `given` only if all went well. */
export async function writeStaged<T>(given: string, inputs: string[], write: (path: string) => Promise<T>): Promise<T> {
  const staged = await stageOutput(given, inputs);
  try {
    const result = await write(staged.path).catch(staged.failed);
    await staged.publish();
    return result;
  } finally {
    staged.clear();
  }
}
