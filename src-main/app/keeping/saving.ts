import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '$shared/errors';
import { checkOutput, isTemporary } from '../../io/files';
import { writeArchive } from '../../io/project/archive';
import { findOriginal, relativePath, withPartner } from '../../io/project/data';
import { fitPath, modelPath } from '../../io/project/fit-file';
import type { DataRecord } from '../../io/project/manifest';
import { dataEntries, modelEntries, packWork, type Work } from '../../io/project/work';
import { asEmbedded, hasLastingFile, isAsRead, type HeldFile } from './data-files';

interface Saving {
  path: string;
  /** The file that the project came from. */
  from: string | null;
  /** The table's file, and then any test file. */
  data: HeldFile[];
  signal: AbortSignal;
}

async function checkAsRead(held: HeldFile): Promise<void> {
  if (held.standing === 'same' && (await isAsRead(held))) return;
  throw new InputError(
    `"${held.record.name}" is not as it was when the results were made, so it cannot go into the project. Save without the data.`,
  );
}

/** How the project will name one of its files, and the files to put in it. */
async function recordOf(
  held: HeldFile,
  embeds: boolean,
  { path, from, signal }: Saving,
): Promise<{ record: DataRecord; files: string[] }> {
  const placed = (record: DataRecord): DataRecord => {
    if (!hasLastingFile(record)) return { ...record, path: null, relative: undefined };
    // What is downloaded has no folder to be relative to.
    return {
      ...record,
      relative: record.relative ?? (isTemporary(path) ? undefined : relativePath(path, record.path!)),
    };
  };
  if (embeds || (!hasLastingFile(held.record) && held.standing === 'same')) {
    await checkAsRead(held);
    const files = await withPartner(held.path);
    return { record: placed(asEmbedded(held.record, files)), files };
  }
  if (!held.record.embedded) return { record: placed(held.record), files: [] };
  const { standing, record } = await findOriginal(held.record, from, signal);
  if (standing === 'same') return { record: placed({ ...record, embedded: undefined }), files: [] };
  throw new InputError(
    `"${record.name}" is no longer at "${record.path}" as it was, so the project may hold the only copy. Keep the data in it.`,
  );
}

/** Writes the project file. The models of `work` have their files already. */
export async function saveWork(work: Work, saving: Saving): Promise<void> {
  const { path, data, signal } = saving;
  await checkOutput(path, data.map((held) => held.path).filter(existsSync));
  const records = await Promise.all(data.map((held) => recordOf(held, work.embeds, saving)));
  const files = new Map<string, string>();
  const add = (entries: string[], paths: string[]): void =>
    entries.forEach((entry, place) => files.set(entry, paths[place]));
  for (const { record, files } of records) add(dataEntries(record), files);
  for (const saved of work.models.flatMap(({ outcome }) => outcome?.saved ?? []))
    add(modelEntries(basename(saved)), [modelPath(saved), fitPath(saved)]);

  const [table, test] = records.map(({ record }) => record);
  const check = async (): Promise<void> => {
    for (const [place, held] of data.entries()) if (records[place].files.length > 0) await checkAsRead(held);
  };
  await writeArchive(path, packWork({ ...work, data: { table, ...(test && { test }) } }), { files, check, signal });
}
