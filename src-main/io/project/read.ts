import { resolve } from 'node:path';
import type { Choices } from '$shared/project';
import type { TableSummary } from '$shared/table';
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
  /** Of its table, as it was when the project was saved. */
  summary: TableSummary;
  /** By model: the key of the analysis on which a search chose its settings. */
  searchedOn: (string | undefined)[];
  /** Where its files were last seen. */
  paths: string[];
  /** Looks for one of its files; null if it has no test file. Embedded data is unpacked for as long as this process lasts. */
  find(file: keyof Manifest['data']): Promise<FoundData | null>;
}

/** What it takes to repeat a project's analysis. */
export async function readProject(path: string): Promise<ReadProject> {
  const { choices, data, summary, models } = await Archive.read(path, (archive, manifest) =>
    unpackWork(manifest, (entry) => archive.text(entry), ''),
  );
  return {
    choices,
    summary,
    searchedOn: models.map(({ searchedOn }) => searchedOn),
    paths: Object.values(data).flatMap((record) => record.path ?? []),
    async find(file) {
      const record = data[file];
      if (!record) return null;
      for (const entry of dataEntries(record))
        await Archive.read(path, (archive) => archive.extract(entry, privateFolder()));
      return findData(record, resolve(path), privateFolder());
    },
  };
}
