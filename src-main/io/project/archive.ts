import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { openPromise, type Entry, type ZipFile as Reader } from 'yauzl';
import { ZipFile as Writer } from 'yazl';
import { packView } from '$shared/added-views';
import { InputError } from '$shared/errors';
import { failedTo, inputFile, writeWhole } from '../files';
import { chunksOf } from './data';
import { checkManifest, Damage, refuseDamaged, type Manifest } from './manifest';
import { parseEntry, type PackedWork } from './work';

const MANIFEST = 'project.json';
/** A little under the longest string. */
const MOST_TEXT_BYTES = 5e8;

interface Writing {
  /** The paths of the entries that are not JSON, by their names. */
  files: Map<string, string>;
  /** Has the last word before the new file takes the old one's place. */
  check(): Promise<void>;
  signal: AbortSignal;
}

/** Streams a project into one zip file, which is whole or not there. */
export async function writeArchive(
  path: string,
  { manifest, texts }: PackedWork,
  { files, check, signal }: Writing,
): Promise<void> {
  const sizes = await Promise.all([...files.values()].map(async (file) => (await inputFile(file)).size));
  let reading: Readable | undefined;
  async function* bytes(): AsyncGenerator<Buffer> {
    const zip = new Writer();
    const output = zip.outputStream as Readable;
    // The writer stumbles over a file that has changed under it, and the check can say which.
    zip.on('error', (error: Error) => {
      check().then(
        () => output.destroy(error),
        (cause: Error) => output.destroy(cause),
      );
    });
    for (const [name, json] of [[MANIFEST, packView(manifest)], ...texts])
      zip.addBuffer(Buffer.from(json), name, { compress: false });
    [...files].forEach(([name, file], place) =>
      zip.addReadStreamLazy(name, { compress: false, size: sizes[place] }, (give) => {
        reading = Readable.from(chunksOf(file), { objectMode: false });
        reading.on('error', (error) => zip.emit('error', error));
        give(null, reading);
      }),
    );
    zip.end();
    for await (const chunk of output as AsyncIterable<Buffer>) {
      signal.throwIfAborted();
      yield chunk;
    }
    await check();
  }
  await writeWhole(path, bytes()).finally(() => reading?.destroy());
}

/** A project file that is being read. Entries are only ever asked for by names that are made from the checked manifest. */
export class Archive {
  private readonly entries = new Map<string, Entry>();

  private constructor(
    private readonly zip: Reader,
    private readonly signal?: AbortSignal,
  ) {}

  /** Lends the open file to `use`. Damage that either of them meets is refused by the file's name. */
  static async read<T>(
    path: string,
    use: (archive: Archive, manifest: Manifest) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    const { size } = await inputFile(path);
    const foreign = (): never => {
      throw new InputError(`"${path}" is not a Coppice project, or is damaged.`);
    };
    const archive = new Archive(await openPromise(path, { autoClose: false }).catch(foreign), signal);
    try {
      await archive.list().catch(foreign);
      if (!archive.entries.has(MANIFEST)) foreign();
      const manifest = checkManifest(parseEntry(await archive.text(MANIFEST), MANIFEST), path);
      // So what is unpacked never takes more room than the file does.
      if ([...archive.entries.values()].reduce((sum, entry) => sum + entry.uncompressedSize, 0) > size)
        throw new Damage('its entries are larger than the file');
      return await use(archive, manifest);
    } catch (error) {
      return refuseDamaged(path)(error);
    } finally {
      archive.zip.close();
    }
  }

  async text(name: string): Promise<string> {
    if (this.entry(name).uncompressedSize > MOST_TEXT_BYTES) throw new Damage(`${name} is too large`);
    return text(this.bytes(name));
  }

  async extract(name: string, folder: string): Promise<void> {
    const path = join(folder, name);
    await mkdir(dirname(path), { recursive: true, mode: 0o700 }).catch(failedTo('write', folder));
    await writeWhole(path, this.bytes(name));
  }

  private async list(): Promise<void> {
    for await (const entry of this.zip.eachEntry()) this.entries.set(entry.fileName, entry);
  }

  private entry(name: string): Entry {
    const entry = this.entries.get(name);
    if (!entry) throw new Damage(`it lacks ${name}`);
    return entry;
  }

  private async *bytes(name: string): AsyncGenerator<Buffer> {
    const entry = this.entry(name);
    let checksum = 0;
    try {
      for await (const chunk of (await this.zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        if (this.signal?.aborted) break;
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
    } catch {
      throw new Damage(`${name} cannot be read`);
    }
    this.signal?.throwIfAborted();
    if (checksum !== entry.crc32) throw new Damage(`the checksum of ${name} does not match`);
  }
}
