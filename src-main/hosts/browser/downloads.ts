import { createReadStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '$shared/errors';
import { failedTo, safeFileName } from '../../io/files';

/** The browser may be on another machine, so a file is written to a private folder and then streamed to it. */
export class Downloads {
  private readonly reserved = new Set<string>();

  constructor(private readonly folder: string) {}

  /** A path for main to write to. No other path can be downloaded. */
  async reserve(name: string): Promise<string> {
    const own = await mkdtemp(join(this.folder, 'download-')).catch(failedTo('write', dirname(this.folder)));
    const path = join(own, safeFileName(name));
    this.reserved.add(path);
    return path;
  }

  /** The file is removed once all of it has been sent. */
  async send(path: string, response: ServerResponse): Promise<void> {
    if (!this.reserved.has(path)) throw new InputError('There is no such download.');
    const { size } = await stat(path).catch(failedTo('read', path));
    response.writeHead(200, {
      'Content-Type': 'application/octet-stream',
      'Content-Disposition': 'attachment',
      'Content-Length': size,
      'X-Content-Type-Options': 'nosniff',
    });
    try {
      await pipeline(createReadStream(path), response);
    } catch {
      // The browser shows a download that was broken off, and can ask for it again.
      return;
    }
    this.reserved.delete(path);
    await rm(dirname(path), { recursive: true, force: true });
  }
}
