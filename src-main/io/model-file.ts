import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { z } from 'zod';
import { InputError } from '$shared/errors';
import { LEARNER_KINDS } from '$shared/learners';
import { sharedArray } from '../engine/memory';
import { MODEL_FORMAT, treeSumsOf, type Model, type Predictor } from '../engine/model/model';
import type { Trees } from '../engine/trees/tree';
import { failedTo, inputFile, writeWhole } from './files';
import { flawIn } from './model-check';

const MANIFEST = 'model.json';
const CHECKSUM = 'sha256';
const MOST_BYTES = 2 ** 31 - 2 ** 20;

/** Each is one entry of the archive, holding that array of every grove, end to end. */
const PARTS = ['roots', 'splits', 'cuts', 'ways', 'values'] as const;

const length = z.int().min(0);
const column = z.object({
  name: z.string(),
  type: z.enum(['numeric', 'categorical', 'ordinal', 'date', 'text']),
  levels: z.array(z.string()),
});
const costs = z.array(z.array(z.number().min(0))).optional();
const treeSum = z.object({
  form: z.literal('trees'),
  base: z.array(z.number()).min(1),
  scale: z.number(),
  leafWidth: length,
  link: z.enum(['identity', 'log', 'logistic', 'softmax']),
  groves: z.array(z.record(z.enum(PARTS), length)),
  costs,
});
const committee = z.object({
  form: z.literal('committee'),
  rule: z.enum(['average', 'vote', 'median']),
  get members(): z.ZodArray<z.ZodDiscriminatedUnion<[typeof treeSum, typeof committee]>> {
    return z.array(predictorSchema).min(1);
  },
  says: z.array(z.number().positive()),
  prior: z.array(z.number().min(0)).optional(),
  costs,
});
const predictorSchema = z.discriminatedUnion('form', [treeSum, committee]);
const manifestSchema = z.object({
  format: z.literal(MODEL_FORMAT),
  kind: z.enum(LEARNER_KINDS),
  settings: z.record(z.string(), z.union([z.number(), z.string()])),
  seed: z.number(),
  task: z.enum(['classification', 'regression']),
  target: column,
  columns: z.array(column),
  predictor: predictorSchema,
});

type Entries = Record<string, Uint8Array>;

const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

const checksumOf = (entries: Entries): string =>
  [MANIFEST, ...PARTS].reduce((hash, name) => hash.update(entries[name]), createHash('sha256')).digest('hex');

/** A predictor as the manifest describes it, with the lengths of its arrays in place of them. */
type Described = z.infer<typeof predictorSchema>;

function describe(predictor: Predictor): Described {
  if (predictor.form === 'committee') return { ...predictor, members: predictor.members.map(describe) };
  const lengthsOf = (grove: Trees): Record<keyof Trees, number> =>
    Object.fromEntries(PARTS.map((part) => [part, grove[part].length])) as Record<keyof Trees, number>;
  return { ...predictor, groves: predictor.groves.map(lengthsOf) };
}

export async function saveModel(path: string, model: Model): Promise<void> {
  const groves = treeSumsOf(model.predictor).flatMap((sum) => sum.groves);
  if (groves.flatMap((grove) => PARTS.map((part) => grove[part].byteLength)).reduce((a, b) => a + b, 0) > MOST_BYTES)
    throw new InputError('The model is over 2 GB, too large to save. Use fewer or smaller trees.');
  // Parsing also puts the keys in one order, which with the fixed date gives equal models equal bytes.
  const manifest = manifestSchema.parse({ ...model, predictor: describe(model.predictor) });
  const entries: Entries = { [MANIFEST]: strToU8(JSON.stringify(manifest)) };
  for (const part of PARTS) entries[part] = Buffer.concat(groves.map((grove) => bytesOf(grove[part])));
  entries[CHECKSUM] = strToU8(checksumOf(entries));
  await writeWhole(path, [zipSync(entries, { level: 0, mtime: new Date(2000, 0, 1) })]);
}

/** Null unless the bytes are an archive with a manifest. Only stored entries are read, so none outgrows the file. */
function openArchive(bytes: Uint8Array): { entries: Entries; manifest: unknown } | null {
  const wanted = new Set<string>([MANIFEST, CHECKSUM, ...PARTS]);
  try {
    const entries = unzipSync(bytes, {
      filter({ name, compression }) {
        if (!wanted.delete(name) || compression !== 0) throw new Error(`Unexpected entry ${name}.`);
        return true;
      },
    });
    return wanted.size > 0 ? null : { entries, manifest: JSON.parse(strFromU8(entries[MANIFEST])) };
  } catch {
    return null;
  }
}

/** The model's arrays are in shared memory. */
export async function loadModel(path: string): Promise<Model> {
  const { size } = await inputFile(path);
  const archive = size < 2 ** 31 && openArchive(await readFile(path).catch(failedTo('read', path)));
  if (!archive) throw new InputError(`"${path}" is not a Coppice model, or is damaged.`);
  const { entries } = archive;
  const damaged = (flaw: string): Error => new InputError(`The model "${path}" is damaged: ${flaw}. Train it again.`);

  if (z.object({ format: z.number().gt(MODEL_FORMAT) }).safeParse(archive.manifest).success)
    throw new InputError(`The model "${path}" was saved by a newer version of Coppice. Update Coppice to use it.`);
  if (strFromU8(entries[CHECKSUM]) !== checksumOf(entries)) throw damaged('its checksum does not match');
  const { data: manifest, error } = manifestSchema.safeParse(archive.manifest);
  if (error) throw damaged(`its ${error.issues[0].path.join('.') || 'description'} is not valid`);

  const take = <Kind extends 'i32' | 'f64'>(
    part: keyof Trees,
    kind: Kind,
    count: number,
  ): ReturnType<typeof sharedArray<Kind>> => {
    const bytes = count * (kind === 'i32' ? 4 : 8);
    if (bytes > entries[part].length) throw damaged(`its ${part} are cut short`);
    const array = sharedArray(kind, count);
    bytesOf(array).set(entries[part].subarray(0, bytes));
    entries[part] = entries[part].subarray(bytes);
    return array;
  };
  const takeGrove = (lengths: Record<keyof Trees, number>): Trees => ({
    roots: take('roots', 'i32', lengths.roots),
    splits: take('splits', 'i32', lengths.splits),
    cuts: take('cuts', 'f64', lengths.cuts),
    ways: take('ways', 'i32', lengths.ways),
    values: take('values', 'f64', lengths.values),
  });
  const restore = (described: Described): Predictor =>
    described.form === 'trees'
      ? { ...described, groves: described.groves.map(takeGrove) }
      : { ...described, members: described.members.map(restore) };
  const model = { ...manifest, predictor: restore(manifest.predictor) };
  const flaw = flawIn(model);
  if (flaw) throw damaged(flaw);
  return model;
}
