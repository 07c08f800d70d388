import { basename } from 'node:path';
import { InputError } from '$shared/errors';
import { counted } from '$shared/format';
import type { TableSource } from '$shared/table';
import type { Batch, Progress, Sheet } from '../columns/sheet';
import { inputFile } from '../files';
import { byteChunks, headOf } from '../import/bytes';
import { checkColumns } from '../import/limits';
import { partnerOf } from './partner';
import { numberText, typedSheet, type Field } from './typed';

const BYTE_TEXTS = Array.from({ length: 256 }, (_, byte) => String(byte));

interface Coding {
  bytes: number;
  text(buffer: Buffer, at: number): string;
}

/** By the third byte of the file. */
const CODINGS = new Map<number, Coding>([
  [0x08, { bytes: 1, text: (buffer, at) => BYTE_TEXTS[buffer[at]] }],
  [0x09, { bytes: 1, text: (buffer, at) => String(buffer.readInt8(at)) }],
  [0x0b, { bytes: 2, text: (buffer, at) => String(buffer.readInt16BE(at)) }],
  [0x0c, { bytes: 4, text: (buffer, at) => String(buffer.readInt32BE(at)) }],
  [0x0d, { bytes: 4, text: (buffer, at) => numberText(buffer.readFloatBE(at)) }],
  [0x0e, { bytes: 8, text: (buffer, at) => numberText(buffer.readDoubleBE(at)) }],
]);

interface IdxFile {
  path: string;
  name: string;
  coding: Coding;
  items: number;
  /** The sizes of one item: [28, 28] for a picture, none for a label. */
  shape: number[];
  cells: number;
}

const wrongLength = ({ name, items }: Pick<IdxFile, 'name' | 'items'>): InputError =>
  new InputError(`${name} is damaged or incomplete: it should hold ${counted(items, 'item')}.`);

async function describe(path: string): Promise<IdxFile> {
  const name = basename(path);
  const { head, gzipped } = await headOf(path);
  const coding = CODINGS.get(head[2]);
  const whole = coding && head.readUInt16BE() === 0 && head[3] > 0 && head.length >= 4 + 4 * head[3];
  const [items, ...shape] = Array.from({ length: whole ? head[3] : 0 }, (_, axis) => head.readUInt32BE(4 + 4 * axis));
  if (!whole || shape.includes(0)) throw new InputError(`${name} is a damaged or incomplete IDX file.`);
  const cells = shape.reduce((product, size) => product * size, 1);
  checkColumns(cells, name);
  // A damaged size would first have thousands of columns set up.
  if (!gzipped && (await inputFile(path)).size !== 4 + 4 * head[3] + items * cells * coding.bytes)
    throw wrongLength({ name, items });
  return { path, name, coding, items, shape, cells };
}

/** The cells of each item, some items at a time. */
async function* itemsOf(file: IdxFile, progress: Progress): AsyncGenerator<string[][]> {
  const { coding, cells } = file;
  const size = cells * coding.bytes;
  let rest: Buffer = Buffer.alloc(0);
  let at = 8 + 4 * file.shape.length;
  let left = file.items;
  for await (const chunk of byteChunks(file.path, progress)) {
    rest = Buffer.concat([rest, chunk]);
    const items: string[][] = [];
    for (; at + size <= rest.length; at += size) {
      const item = new Array<string>(cells);
      for (let cell = 0; cell < cells; cell++) item[cell] = coding.text(rest, at + cell * coding.bytes);
      items.push(item);
    }
    if ((left -= items.length) < 0) throw wrongLength(file);
    if (items.length > 0) [rest, at] = [rest.subarray(at), 0];
    yield items;
  }
  if (left > 0 || rest.length > at) throw wrongLength(file);
}

async function* batchesOf(images: IdxFile, labels: IdxFile | undefined, progress: Progress): AsyncGenerator<Batch> {
  const classes: string[] = [];
  if (labels) for await (const items of itemsOf(labels, () => {})) for (const [label] of items) classes.push(label);
  let done = 0;
  for await (const rows of itemsOf(images, progress)) {
    if (labels) rows.forEach((row, at) => row.push(classes[done + at]));
    yield { rows, lines: rows.map(() => ++done) };
  }
}

/** `p3_27` is the pixel in row 3 and column 27, both counted from 0. */
const pixelNames = (shape: number[]): string[] =>
  shape.reduce<string[]>(
    (names, size, axis) =>
      names.flatMap((name) => Array.from({ length: size }, (_, at) => name + (axis > 0 ? '_' : '') + at)),
    ['p'],
  );

/** Opens the images, with their labels if they lie beside them, whichever of the two files is named. */
export async function openIdx({ path, options }: TableSource): Promise<Sheet> {
  const partner = await partnerOf(path);
  const files = [await describe(path), ...(partner ? [await describe(partner)] : [])];
  const images = files.find(({ shape }) => shape.length > 0);
  const labels = files.find((file) => file !== images);
  const together = 'Keep the two files in one folder under their usual names, or drop both on the window.';
  if (!images) throw new InputError(`${files[0].name} holds labels, but their images were not found. ${together}`);
  if (labels && (labels.items !== images.items || labels.cells > 1))
    throw new InputError(
      `${labels.name} does not hold one label for each of the ${counted(images.items, 'image')} in ${images.name}.`,
    );
  const fields: Field[] = pixelNames(images.shape).map((name) => ({ name, type: 'numeric' }));
  if (labels) fields.push({ name: 'label', type: 'categorical' });
  return typedSheet(
    'idx',
    { path, options },
    fields,
    (progress) => batchesOf(images, labels, progress),
    () => (labels ? [] : [`The labels of these images were not found. ${together}`]),
  );
}
