import { resolve } from 'node:path';
import type { Choices } from '$shared/project';
import { privateFolder } from '../files';
import { Archive } from './archive';
import { findData, type FoundData } from './data';
import type { Manifest } from './manifest';
import { dataEntries, fileEntries, unpackWork, type Work } from './work';

/** Reads and checks all of a project file. Its models and embedded data are put in `folder`. */
export const unpackProject = (path: string, folder: string, signal?: AbortSignal): Promise<Work> =>
  Archive.read(
    path,
    async (archive, manifest) => {
      const work = await unpackWork(manifest, (entry) => archive.text(entry), folder);
      for (const entry of fileEntries(manifest)) await archive.extract(entry, folder);
      return work;
    },
    signal,
  );

export interface ReadProject {
  /** A test file's path is only its name, until it is found. */
  choices: Choices;
  /** Looks for one of its files; null if it has no test file. Embedded data is unpacked for as long as this process lasts. */
  find(file: keyof Manifest['data']): Promise<FoundData | null>;
}

/** What it takes to repeat a project's analysis. */
export async function readProject(path: string): Promise<ReadProject> {
  const { choices, data } = await Archive.read(path, async (_archive, manifest) => manifest);
  return {
    choices,
    async find(file) {
      const record = data[file];
      if (!record) return null;
      for (const entry of dataEntries(record))
        await Archive.read(path, (archive) => archive.extract(entry, privateFolder()));
      return findData(record, resolve(path), privateFolder());
    },
  };
}
