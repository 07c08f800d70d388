import { basename } from 'node:path';
import { TextDecoder } from 'node:util';
import { InputError } from '$shared/errors';
import type { Progress } from '../columns/sheet';
import { byteChunks } from '../import/bytes';
import { LONGEST_ROW } from '../import/limits';

function explain(error: unknown, path: string, encoding: string): never {
  const code = String((error as NodeJS.ErrnoException).code);
  if (code === 'ERR_ENCODING_NOT_SUPPORTED')
    throw new InputError(`There is no encoding "${encoding}". Common ones are utf-8, windows-1252 and utf-16le.`);
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA')
    throw new InputError(
      `${basename(path)} is not valid ${encoding} text. Set the encoding that it was saved in, such as windows-1252 or utf-16le, or save it again as CSV UTF-8.`,
    );
  throw error;
}

/** Cuts UTF-8 only between characters, and at a line end where there is one. */
async function* inWholeCharacters(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let held = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([held, chunk]);
    const end = 1 + bytes.lastIndexOf('\n') || bytes.findLastIndex((byte) => byte >> 6 !== 0b10);
    const cut = end > 0 || bytes.length <= 4 ? Math.max(0, end) : bytes.length;
    yield bytes.subarray(0, cut);
    held = bytes.subarray(cut);
  }
  yield held;
}

/** The text of a file in runs of whole lines, each ended by `\n` whatever the file has. */
export async function* textChunks(
  path: string,
  encoding: string,
  progress: Progress,
  length?: number,
): AsyncGenerator<string> {
  const withNewlines = (text: string): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text);
  try {
    const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    // Node decodes UTF-8 several times as fast if it need not keep a part of a character.
    const stream = decoder.encoding !== 'utf-8';
    const chunks = byteChunks(path, progress, length);
    let rest = '';
    let started = false;
    for await (const bytes of stream ? chunks : inWholeCharacters(chunks)) {
      let text = decoder.decode(bytes, { stream });
      if (!started && text) [text, started] = [text.replace(/^\ufeff/, ''), true];
      // A carriage return at the very end may be the first half of a line end.
      const end = 1 + text.lastIndexOf('\n') || 1 + text.slice(0, -1).lastIndexOf('\r');
      if (end > 0) yield withNewlines(rest + text.slice(0, end));
      rest = end > 0 ? text.slice(end) : rest + text;
      if (rest.length > LONGEST_ROW)
        throw new InputError(`${basename(path)} has a line of over 16 million characters.`);
    }
    // DOS programs end a file with Ctrl-Z.
    rest = (rest + decoder.decode()).replace('\x1a', '');
    if (rest) yield withNewlines(`${rest}\n`);
  } catch (error) {
    explain(error, path, encoding);
  }
}
