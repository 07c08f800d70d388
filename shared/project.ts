import type { Design } from './analysis';
import type { IntervalRule } from './intervals';
import type { Recipe } from './learners';
import { withPositive } from './metrics';
import type { ReportChoices } from './report';
import type { Study } from './results';
import type { SettingValues } from './settings';
import type { ImportOptions } from './table';

export const PROJECT_EXTENSION = 'coppice';

export const isProjectFile = (path: string): boolean => path.toLowerCase().endsWith(`.${PROJECT_EXTENSION}`);

export interface ModelChoice extends Recipe {
  id: string;
  name: string;
  /** The values that were taken from sweeps. */
  picked?: SettingValues;
}

/** All that the user has decided, as plain data. With the table, it is enough to make every result again. */
export interface Choices {
  /** The shaping steps are among them. */
  options: ImportOptions;
  design: Design;
  /** The class that precision and recall are about, where the user has named one. */
  positive?: { target: string; name: string };
  models: ModelChoice[];
  report: ReportChoices;
}

/** The study with the user's positive class, for as long as the target has that class and one other. */
export function withChosenPositive(study: Study, positive: Choices['positive']): Study {
  const { target, name = '' } = positive ?? {};
  if (target === study.target && study.classes.length === 2 && study.classes.includes(name))
    return withPositive(study, name);
  const plain = { ...study };
  delete plain.namedPositive;
  return plain;
}

/** A file that a project refers to, and that is not as it was when the project was saved. */
export interface DataTrouble {
  kind: 'missing' | 'changed';
  file: 'table' | 'test';
  /** Where it was last seen or, if it has changed, where it is. */
  path: string;
}

export interface ProjectState {
  /** Differs from one open project to the next. */
  id: string;
  /** Of its file, without the extension, or else of its table. */
  name: string;
  /** Null until it is first saved. */
  file: string | null;
  /** Whether it holds work that its file does not. The working copy has it all the same. */
  unsaved: boolean;
  /** Of one with no file: how a copy that holds all of its work has passed through a browser. */
  copy: 'downloaded' | 'uploaded' | null;
  saving: boolean;
  /** Whether the data goes into the file. It `must` where it has no lasting file: a sample, a paste, an upload. */
  embeds: 'no' | 'yes' | 'must';
  /** While there is any, the saved results are shown and their models score and export, but nothing can be fitted. */
  trouble: DataTrouble | null;
  /** Why the working copy cannot be written, such as a full disk. It is tried again with each change. */
  keepingError: string | null;
}

/** Unsaved work that was left when the app ended or another table was opened. */
export interface Recoverable {
  id: string;
  name: string;
  /** The project file that it is a later state of. */
  file: string | null;
  /** An ISO time. */
  changed: string;
  /** Those with a result. */
  models: number;
  bytes: number;
  /** It was downloaded as it is, but a browser does not say whether the download was stored. */
  downloaded: boolean;
  /** The ISO time after which it is deleted. The newest ones have none. */
  expires?: string;
}

/** How a result's predictions were turned into classes or intervals, which its model file has to repeat. */
export interface Delivery {
  costs?: number[][];
  intervals?: IntervalRule;
}

export interface ProjectRequests {
  /** Resolves once its results are on show; the table is read after that. `openFile` hands such files on to this. */
  openProject(path: string): Promise<void>;
  /** With no path, to the project's own file. Resolves once the file is whole and on the disk. */
  saveProject(path?: string): Promise<void>;
  /** Takes effect at the next save. */
  embedData(embeds: boolean): void;
  /** Says where the file in `trouble` is now. If it is not the same data, the trouble becomes `changed`. */
  locateData(path: string): Promise<void>;
  /** Goes on with the changed file, or without a missing test file. The results become stale. */
  acceptChangedData(): Promise<void>;
  /** These two take a `Recoverable`'s id. */
  recoverProject(id: string): Promise<void>;
  discardProject(id: string): Promise<void>;
}
