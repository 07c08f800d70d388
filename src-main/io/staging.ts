import { rmSync } from 'node:fs';
import { chmod, mkdtemp, realpath, rename, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { checkOutput, failedTo } from './files';
import { partnerOf } from './formats/partner';

/** An output on its way. It lies in a folder that this process can clear away, as a utility process that is killed cannot. */
export interface Staged {
  /** Where to write it. */
  path: string;
  /** Puts the written file in its place. */
  publish(): Promise<void>;
  /** Removes whatever was not published. */
  clear(): void;
}

/** Checks an output path before any long work. */
export async function stageOutput(given: string, inputs: string[]): Promise<Staged> {
  const partners = await Promise.all(inputs.map((input) => partnerOf(input).catch(() => null)));
  await checkOutput(given, [...inputs, ...partners.flatMap((partner) => partner ?? [])]);
  const target = await realpath(given).catch(() => given);
  const folder = await mkdtemp(join(dirname(target), '.coppice-')).catch(failedTo('write', given));
  const path = join(folder, basename(given));
  function clear(): void {
    process.off('exit', clear);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
  process.once('exit', clear);
  return {
    path,
    clear,
    async publish() {
      const old = await stat(target).catch(() => null);
      if (old) await chmod(path, old.mode);
      await rename(path, target).catch(failedTo('write', target));
    },
  };
}
