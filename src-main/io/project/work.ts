import { createHash } from 'node:crypto';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { packView, unpackView, type AddedView } from '$shared/added-views';
import type { ModelResult } from '$shared/results';
import type { TableSummary } from '$shared/table';
import type { TreeView } from '$shared/tree-view';
import { safeFileName } from '../files';
import { fitPath, modelPath } from './fit-file';
import { checked, Damage, PROJECT_FORMAT, type DataRecord, type Manifest } from './manifest';
import { result, summary, tree } from './result-schemas';

export interface Outcome {
  key: { analysis: string; settings: string };
  result: ModelResult;
  tree: TreeView | null;
  /** The path, without its extension, of the latest files of its fit. */
  saved?: string;
}

export type StampedView = AddedView & { stamp: string };

/** All that a project holds, apart from its fitted models and embedded data. */
export interface Work extends Omit<Manifest, 'format' | 'summary' | 'models' | 'views'> {
  summary: TableSummary;
  models: (Omit<Manifest['models'][number], 'outcome'> & { outcome: Outcome | null })[];
  views: StampedView[];
}

export interface PackedWork {
  manifest: Manifest;
  /** JSON, by the name of its entry. */
  texts: Map<string, string>;
}

const text = z.string();
const views: z.ZodType<StampedView[]> = z.array(
  z.object({ view: text, title: text, modelIds: z.array(text), data: text, holdsRows: z.boolean(), stamp: text }),
);

export const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32);

// An entry has the same name in a project file as in a working copy's folder.
export const MODELS_FOLDER = 'models';
export const RESULTS_FOLDER = 'results';
const textEntry = (hash: string): string => `${RESULTS_FOLDER}/${hash}.json`;

export const modelEntries = (key: string): string[] =>
  [modelPath, fitPath].map((pathOf) => pathOf(`${MODELS_FOLDER}/${key}`));

/** The file itself comes first, and then any partner. */
export const dataEntries = ({ version, name, embedded }: DataRecord): string[] =>
  embedded ? [name, embedded.partner ?? []].flat().map((own) => `data/${version}/${safeFileName(own)}`) : [];

/** The entries that are not JSON. */
export const fileEntries = ({ data, models }: Manifest): string[] => [
  ...new Set([
    ...Object.values(data).flatMap(dataEntries),
    ...models.flatMap(({ outcome }) => (outcome?.files ? modelEntries(outcome.files) : [])),
  ]),
];

/** Results are replaced and never altered, so each is turned into text once. */
const packed = new WeakMap<object, { hash: string; text: string }>();

export function packWork(work: Work): PackedWork {
  const texts = new Map<string, string>();
  const part = (value: object): string => {
    if (!packed.has(value)) {
      const text = packView(value);
      packed.set(value, { hash: hashOf(text), text });
    }
    const { hash, text } = packed.get(value)!;
    texts.set(textEntry(hash), text);
    return hash;
  };
  const models = work.models.map(({ outcome, ...model }) => ({
    ...model,
    outcome: outcome && {
      key: outcome.key,
      result: part(outcome.result),
      tree: outcome.tree && part(outcome.tree),
      files: outcome.saved && basename(outcome.saved),
    },
  }));
  const parts = { summary: part(work.summary), models, views: part(work.views) };
  return { manifest: { format: PROJECT_FORMAT, ...work, ...parts }, texts };
}

export function parseEntry(text: string, entry: string): unknown {
  try {
    return unpackView(text);
  } catch {
    throw new Damage(`${entry} is not JSON`);
  }
}

/** `folder` is where the entries that are not JSON are, or will be. */
export async function unpackWork(
  manifest: Manifest,
  read: (entry: string) => Promise<string>,
  folder: string,
): Promise<Work> {
  const part = async <T>(schema: z.ZodType<T>, hash: string): Promise<T> => {
    const entry = textEntry(hash);
    return checked(schema, parseEntry(await read(entry), entry), entry);
  };
  const models: Work['models'] = [];
  for (const { outcome, ...model } of manifest.models) {
    models.push({
      ...model,
      outcome: outcome && {
        key: outcome.key,
        result: await part(result, outcome.result),
        tree: outcome.tree === null ? null : await part(tree, outcome.tree),
        saved: outcome.files && join(folder, MODELS_FOLDER, outcome.files),
      },
    });
  }
  const { version, choices, data, embeds, study, sweeps, search } = manifest;
  const parts = { summary: await part(summary, manifest.summary), models, views: await part(views, manifest.views) };
  return { version, choices, data, embeds, study, sweeps, search, ...parts };
}
