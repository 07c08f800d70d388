import { z } from 'zod';
import { InputError } from '$shared/errors';
import { LEARNER_KINDS, LEARNERS } from '$shared/learners';
import type { Choices } from '$shared/project';
import { reportChoices } from '$shared/report';
import { resolveSettings } from '$shared/settings';
import { designChange, importOptions, settings, shape, threshold } from '../schemas/choices';
import { search, study, sweep } from './result-schemas';

export const PROJECT_FORMAT = 1;

/** Names of files are made of these, so none can lead out of its folder. */
const hash = z.string().regex(/^[\da-f]{32}$/);
const text = z.string();
const fileName = text.min(1).max(255);

const model = z
  .object({
    id: text,
    name: text.min(1),
    kind: z.enum(LEARNER_KINDS),
    settings,
    shape: shape.optional(),
    threshold: threshold.optional(),
    tuned: z.object({ tried: z.int().min(0), choices: z.array(settings) }).optional(),
    picked: settings.optional(),
  })
  .refine(({ kind, settings, picked = {}, tuned }) =>
    // A bad setting throws, with its own words.
    [settings, picked, ...(tuned?.choices ?? [])].every((values) => resolveSettings(LEARNERS[kind], values)),
  );

const choices: z.ZodType<Choices> = z.object({
  options: importOptions,
  design: designChange.required().extend({ costs: designChange.shape.costs }),
  positive: z.object({ target: text, name: text }).optional(),
  models: z
    .array(model)
    .refine((models) => models.filter(({ kind }) => kind === 'baseline').length === 1)
    .refine((models) => new Set(models.map(({ id }) => id)).size === models.length),
  report: reportChoices,
});

const dataRecord = z.object({
  name: fileName,
  /** Null for data that never had a lasting file. */
  path: text.nullable(),
  /** From the project's folder, with forward slashes. */
  relative: text.optional(),
  /** Stands for this state of the file in the keys of results, wherever the file goes. */
  version: hash,
  /** Its size and time of change when it was last read. */
  fingerprint: text,
  /** Absent while the file is still being hashed, or where it changed meanwhile. `stamp` saves hashing it again. */
  content: z.object({ sha256: text, bytes: z.number(), stamp: text }).optional(),
  /** Present where the project holds a copy. */
  embedded: z.object({ partner: fileName.optional() }).optional(),
});

export type DataRecord = z.infer<typeof dataRecord>;

const drafts = z
  .object({ shapes: z.array(shape.nullable()), place: z.int().min(0) })
  .refine(({ shapes, place }) => place < shapes.length);

const outcome = z.object({
  key: z.object({ analysis: text, settings: text }),
  result: hash,
  tree: hash.nullable(),
  files: hash.optional(),
});

const manifest = z
  .object({
    format: z.literal(PROJECT_FORMAT),
    version: text,
    choices,
    data: z.object({ table: dataRecord, test: dataRecord.optional() }),
    embeds: z.boolean(),
    summary: hash,
    study: z.object({ key: text, study }).nullable(),
    /** In the order of the choices' models. */
    models: z.array(
      z.object({
        outcome: outcome.nullable(),
        drafts: drafts.optional(),
        searchedOn: text.optional(),
        replaceable: z.boolean().optional(),
      }),
    ),
    sweeps: z.array(z.object({ modelId: text, key: text, sweep })),
    search: z.object({ key: text, search }).nullable(),
    views: hash,
  })
  .refine(({ choices, models }) => choices.models.length === models.length, { path: ['models'] })
  .refine(({ study, models }) => models.every(({ outcome }) => !outcome || outcome.key.analysis === study?.key), {
    path: ['study'],
  })
  .refine(({ choices, data }) => (choices.design.test.kind === 'file') === Boolean(data.test), { path: ['data'] });

/** What `project.json` holds. Large parts are files of their own, which it names by their hashes. */
export type Manifest = z.infer<typeof manifest>;

/** Its message ends the sentence "The project is damaged: …". */
export class Damage extends Error {}

/** Gives the value itself, whose keys are in the order in which they were written. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, part: string): T {
  const issue = schema.safeParse(value).error?.issues[0];
  if (issue) throw new Damage(`${issue.path.length > 0 ? `${issue.path.join('.')} in ` : ''}${part} is not valid`);
  return value as T;
}

/** `name` is the project's, for the message. */
export function checkManifest(value: unknown, name: string): Manifest {
  if (z.object({ format: z.number().gt(PROJECT_FORMAT) }).safeParse(value).success)
    throw new InputError(`The project "${name}" was saved by a newer version of Coppice. Update Coppice to open it.`);
  try {
    return checked(manifest, value, 'its description');
  } catch (error) {
    throw error instanceof InputError ? new Damage(error.message.replace(/\.$/, '')) : error;
  }
}

/** For `catch`. */
export const refuseDamaged =
  (name: string) =>
  (error: unknown): never => {
    throw error instanceof Damage ? new InputError(`The project "${name}" is damaged: ${error.message}.`) : error;
  };
