import xmlbuilder from 'xmlbuilder';
import { InputError } from '$shared/errors';
import { quoted } from '../../columns/words';

/** The content may be made as it is read, so that a forest is never held as elements all at once. */
export interface Element {
  name: string;
  attributes: Record<string, string | number | boolean>;
  content: Iterable<Element> | string;
}

export const element = (
  name: string,
  attributes: Element['attributes'] = {},
  content: Element['content'] = [],
): Element => ({ name, attributes, content });

/** XML cannot hold these, even escaped. */
const FORBIDDEN = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

const CHUNK_CHARACTERS = 2 ** 16;

function checked(value: string | number | boolean): void {
  if (typeof value === 'string' && FORBIDDEN.test(value))
    throw new InputError(
      `${quoted(value)} has a control character, which PMML cannot hold. Export the model as ONNX, or take the character out of the table and train again.`,
    );
}

export function toXml(root: Element): Buffer {
  const chunks: Buffer[] = [];
  let pending = '';
  const document = xmlbuilder.begin((text: string) => {
    pending += text;
    if (pending.length < CHUNK_CHARACTERS) return;
    chunks.push(Buffer.from(pending));
    pending = '';
  });
  function write({ name, attributes, content }: Element): void {
    Object.values(attributes).forEach(checked);
    document.element(name, attributes);
    if (typeof content === 'string') {
      checked(content);
      document.text(content);
    } else
      for (const child of content) {
        // The library's own layout would also put spaces around texts.
        document.raw('\n');
        write(child);
      }
    document.up();
  }
  document.declaration('1.0', 'UTF-8');
  write(root);
  document.end();
  return Buffer.concat([...chunks, Buffer.from(pending)]);
}
