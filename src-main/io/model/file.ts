import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { strFromU8, strToU8, unzipSync, Zip, type ZipInputFile } from 'fflate';
import { z } from 'zod';
import { InputError } from '$shared/errors';
import { LEARNER_KINDS } from '$shared/learners';
import { fitsModel } from '../../engine/explain/reasons/background';
import { MODEL_FORMAT, type Model } from '../../engine/model/model';
import { failedTo, inputFile, writeWhole } from '../files';
import { columnStep } from '../schemas/steps';
import { flawIn, predictorSchema } from './forms';
import { count, f64, typed } from './forms/form';
import { pack, unpack } from './packing';

const MANIFEST = 'model.json';
const ARRAYS = 'arrays';
const CHECKSUM = 'sha256';
const MOST_BYTES = 2 ** 31 - 2 ** 20;

const column = z.object({
  name: z.string(),
  type: z.enum(['numeric', 'categorical', 'ordinal', 'date', 'text']),
  levels: z.array(z.string()),
});
const intervalRule = z.object({
  level: z.number().gt(0).lt(1),
  spread: z
    .object({ at: z.array(z.number()).min(1), sizes: z.array(z.number().positive()) })
    .refine(({ at, sizes }) => at.length === sizes.length && at.slice(1).every((own, before) => own > at[before])),
  below: z.number().min(0),
  above: z.number().min(0),
  nonNegative: z.boolean(),
});
const profile = z
  .object({ ordered: z.boolean(), marks: z.array(z.number()).max(100), counts: z.array(z.int().min(0)) })
  .refine(({ marks, counts }) => counts.length === marks.length + 2);
const background = z.object({
  rows: count,
  covers: z.array(z.array(typed<Uint16Array>(Uint16Array))),
  means: z.array(f64),
  references: z.array(f64).optional(),
});
const replay = z.object({ inputs: z.array(column), steps: z.array(columnStep) });
const modelSchema = z.object({
  format: z.literal(MODEL_FORMAT),
  kind: z.enum(LEARNER_KINDS),
  settings: z.record(z.string(), z.union([z.number(), z.string()])),
  seed: z.number(),
  task: z.enum(['classification', 'regression']),
  target: column,
  columns: z.array(column),
  replay: replay.optional(),
  targetReplay: replay.optional(),
  predictor: predictorSchema,
  intervals: intervalRule.optional(),
  profiles: z.array(profile).optional(),
  background: background.optional(),
});

type Entries = Record<string, Uint8Array>;

const checksumOf = (parts: Uint8Array[]): string =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');

/** The pieces of an archive of stored entries. The entries' own parts are among them, and are not copied. */
function zipped(entries: Record<string, Uint8Array[]>): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  for (const [filename, parts] of Object.entries(entries)) {
    const size = parts.reduce((sum, { length }) => sum + length, 0);
    // Node's checksum is several times quicker than the library's. An empty part may have no memory, and would restart it.
    const crc = parts.reduce((before, part) => (part.length > 0 ? crc32(part, before) : before), 0);
    const entry: ZipInputFile = { filename, size, crc, compression: 0, mtime: new Date(2000, 0, 1) };
    zip.add(entry);
    for (const part of parts) entry.ondata!(null, part as Uint8Array<ArrayBuffer>, false);
    entry.ondata!(null, new Uint8Array(0), true);
  }
  zip.end();
  return pieces;
}

export async function saveModel(path: string, model: Model): Promise<void> {
  // Parsing also puts the keys in one order, which with the fixed date gives equal models equal bytes.
  const { json, arrays } = pack(modelSchema.parse(model));
  if (arrays.reduce((sum, { length }) => sum + length, 0) > MOST_BYTES)
    throw new InputError('The model is over 2 GB, too large to save. Use fewer or smaller trees, or fewer rows.');
  const manifest = strToU8(json);
  const checksum = strToU8(checksumOf([manifest, ...arrays]));
  await writeWhole(path, zipped({ [MANIFEST]: [manifest], [ARRAYS]: arrays, [CHECKSUM]: [checksum] }));
}

/** Null unless the bytes are an archive with a manifest. Only stored entries are read, so none outgrows the file. */
function openArchive(bytes: Uint8Array): { entries: Entries; manifest: unknown } | null {
  const wanted = new Set<string>([MANIFEST, ARRAYS, CHECKSUM]);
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
  if (strFromU8(entries[CHECKSUM]) !== checksumOf([entries[MANIFEST], entries[ARRAYS]]))
    throw damaged('its checksum does not match');
  const { data: model, error } = modelSchema.safeParse(unpack(archive.manifest, entries[ARRAYS]));
  if (error) throw damaged(`its ${error.issues[0].path.join('.') || 'description'} is not valid`);
  if (model.profiles && model.profiles.length !== model.columns.length)
    throw damaged('its profiles do not match its columns');
  const flaw = flawIn(model);
  if (flaw) throw damaged(flaw);
  if (model.background && !fitsModel(model.background, model))
    throw damaged('its counts of learning rows do not fit it');
  return model;
}
