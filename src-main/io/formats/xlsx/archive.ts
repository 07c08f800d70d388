import { basename } from 'node:path';
import { crc32 } from 'node:zlib';
import { Parser } from 'saxen';
import { openPromise, type Entry, type ZipFile } from 'yauzl';
import { InputError } from '$shared/errors';
import { checkCell, checkUnpacked } from '../../import/limits';
import { damaged } from '../typed';

/** Names come without their prefix, which differs from program to program. */
export interface XmlReader {
  open(name: string, attribute: (name: string) => string | undefined): void;
  close?(name: string): void;
  text?(text: string): void;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The parts of a zip file, each unpacked as it is read. No file is held open in between. */
export class Archive {
  readonly fileName: string;
  /** By their names in lower case. */
  private readonly entries = new Map<string, Entry>();

  private constructor(private readonly path: string) {
    this.fileName = basename(path);
  }

  static async open(path: string): Promise<Archive> {
    const archive = new Archive(path);
    try {
      const zip = await openPromise(path);
      for await (const entry of zip.eachEntry()) archive.entries.set(entry.fileName.toLowerCase(), entry);
    } catch (error) {
      archive.refuse(error);
    }
    return archive;
  }

  /** Unpacked, in bytes; 0 for a part that is absent. */
  size(part: string): number {
    return this.entries.get(part.toLowerCase())?.uncompressedSize ?? 0;
  }

  refuse(error: unknown): never {
    return damaged(this.fileName, 'Excel workbook or zip archive')(error);
  }

  /** The library fails a part that outgrows its stated size, so that size can be trusted. */
  async *text(part: string): AsyncGenerator<string> {
    let zip: ZipFile | undefined;
    try {
      const entry = this.entries.get(part.toLowerCase());
      if (!entry) throw new Error(`it lacks ${part}`);
      if (entry.isEncrypted()) throw new InputError(`${this.fileName} has a password. Save it without one.`);
      checkUnpacked(entry.compressedSize, entry.uncompressedSize, this.fileName);
      zip = await openPromise(this.path, { autoClose: false });
      const decoder = new TextDecoder('utf-8', { fatal: true });
      let checksum = 0;
      for await (const bytes of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        checksum = crc32(bytes, checksum);
        yield decoder.decode(bytes, { stream: true });
      }
      if (checksum !== entry.crc32) throw new Error(`the checksum of ${part} does not match`);
    } catch (error) {
      this.refuse(error);
    } finally {
      zip?.close();
    }
  }

  /** Feeds a part to the reader, and pauses after each piece with the fraction done. */
  async *parse(part: string, reader: XmlReader): AsyncGenerator<number> {
    const parser = new Parser();
    let [done, sinceTag] = [0, 0];
    parser.on('openTag', (name, attributes, decode) => {
      sinceTag = 0;
      reader.open(localName(name), (wanted) => {
        const all = attributes();
        const value =
          all[wanted] ?? (wanted === 'id' ? all[Object.keys(all).find((key) => key.endsWith(':id'))!] : undefined);
        return value && decode(value);
      });
    });
    parser.on('closeTag', (name) => reader.close?.(localName(name)));
    parser.on('text', (text, decode) => reader.text?.(decode(text)));
    parser.on('cdata', (text) => reader.text?.(text));
    parser.on('error', (error) => this.refuse(error));
    for await (const xml of this.text(part)) {
      checkCell((sinceTag += xml.length), this.fileName);
      parser.write(xml);
      yield (done += xml.length) / this.size(part);
    }
    parser.end();
  }

  /** Reads a whole part, if it is there. */
  async read(part: string | undefined, reader: XmlReader): Promise<void> {
    if (!part || this.size(part) === 0) return;
    if (this.size(part) > 2 ** 30)
      throw new InputError(`${this.fileName} holds over 1 GB of texts or styles. Save the table as CSV.`);
    const pieces = this.parse(part, reader);
    while (!(await pieces.next()).done);
  }
}
