import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { InputError } from '$shared/errors';
import { areIdxPair } from '$shared/idx-pair';
import { failedTo, newPrivateFolder } from '../../io/files';

/** A browser gives a file's bytes but not its path, so they are copied to a folder that only this user can read. */
export class Uploads {
  readonly folder = newPrivateFolder();
  private readonly copies = new Set<string>();

  /**
   * Returns the copy's path. The same file gets the same path, so the app knows it for the one that is open. With
   * `beside`, the path of an earlier copy, it joins that one as the other file of a pair.
   */
  async receive(name: string, body: Readable, beside: string | null = null): Promise<string> {
    if (/^\.{0,2}$|[/\\\0]/.test(name)) throw new InputError(`"${name}" cannot be used as the name of a file.`);
    if (beside !== null && !(this.copies.has(beside) && areIdxPair(name, basename(beside))))
      throw new InputError(`"${name}" is not the other file of a pair.`);
    const partial = join(this.folder, randomUUID());
    const hash = createHash('sha256');
    try {
      await pipeline(
        // The request has to outlast a failure to write, or it could not be told of it.
        body.iterator({ destroyOnReturn: false }),
        async function* (chunks: AsyncIterable<Buffer>) {
          for await (const chunk of chunks) {
            hash.update(chunk);
            yield chunk;
          }
        },
        createWriteStream(partial),
      );
      const folder = beside ? dirname(beside) : join(this.folder, hash.digest('hex').slice(0, 32));
      const path = join(folder, name);
      await mkdir(folder, { recursive: true });
      if (beside || !existsSync(path)) await rename(partial, path);
      this.copies.add(path);
      return path;
    } catch (error) {
      body.resume();
      return failedTo('write', dirname(this.folder))(error);
    } finally {
      await rm(partial, { force: true });
    }
  }
}
