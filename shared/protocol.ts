import type { AddedEntry, AddedViewRequests } from './added-views';
import type { Design } from './analysis';
import type { CommandQuestions } from './command';
import type { Threshold } from './decisions';
import type { DiagnosisQuestions } from './diagnosis';
import type { EffectQuestions } from './effects';
import type { ExportRequests } from './export';
import type { Proximities } from './forest';
import type { Health } from './health';
import type { ImportanceQuestions } from './importance';
import type { LabQuestions } from './lab/lab';
import type { Neighbours } from './neighbours';
import type { LearnerKind, Recipe } from './learners';
import type { ProjectRequests, ProjectState, Recoverable } from './project';
import type { ReportChoices, ReportRequests } from './report';
import type { Storage } from './resources';
import type { Curve, ModelResult, Study } from './results';
import type { Channel } from './rpc';
import type { ReasonsQuestions } from './reasons';
import type { ScoringRequests } from './scoring';
import type { Search } from './search';
import type { SettingValues } from './settings';
import type { FilterStep, FormulaStep, FormulaTrial } from './shaping';
import type { Stability } from './stability';
import type {
  CandidateSplit,
  ColumnProfile,
  Competition,
  Draft,
  GrownTree,
  Json,
  NodeAddress,
  NodePage,
  Shape,
} from './studio';
import type { SweepEntry, SweepRequests } from './sweep/sweep';
import type { GridPage, GridRange, ImportOptions, TablePreview, TableSummary } from './table';
import type { MemberView, TreeView } from './tree-view';
import type { NextSteps, UndoRequests } from './undo';
import type { WhatIfQuestions } from './what-if';

export interface Sample {
  id: string;
  title: string;
  description: string;
  credit: string;
  rows: number;
  columns: number;
  target: string;
}

/** The open file. The preview comes first; then the summary, or else the error. */
export interface DataState {
  fileName: string;
  options: ImportOptions;
  preview: TablePreview | null;
  summary: TableSummary | null;
  error: string | null;
}

export interface ModelEntry extends Recipe {
  id: string;
  name: string;
  /** The fraction done while it is being run. */
  progress: number | null;
  result: ModelResult | null;
  /** The data, design or settings have changed since the result was made. */
  stale: boolean;
  error: string | null;
  /** Absent until the tree is worked on in the studio. */
  draft?: Draft;
  /** The keys of the settings whose values were taken from sweeps. */
  picked?: string[];
}

export interface ModelChange {
  name?: string;
  /** Replaces all of the model's own. */
  settings?: SettingValues;
  /** Changes these alone, so that a window need not have heard of its last change before it makes the next. */
  set?: SettingValues;
}

export interface Job {
  id: string;
  title: string;
  status: 'running' | 'cancelling' | 'failed';
  fraction: number;
  secondsLeft: number | null;
  error: string | null;
}

/** Main owns this; the window shows it. */
export interface AppState {
  samples: Sample[];
  /** Newest first. */
  recent: { path: string; name: string }[];
  /** Newest first. */
  recoverable: Recoverable[];
  /** Null until a table has been read. */
  project: ProjectState | null;
  nextSteps: NextSteps;
  data: DataState | null;
  /** The name of the file that was open before, until the one that replaces it has been read. */
  waiting: string | null;
  /** The target is '' until one is picked. */
  design: Design;
  /** How the present design divides the table, or why it cannot; null without a target and while it is worked out. */
  plan: { study: Study } | { error: string } | null;
  /** About the present table and design. */
  health: Health;
  /** Results are large, so what changes often is apart from them. The window puts each model's `progress` back. */
  models: Omit<ModelEntry, 'progress'>[];
  /** These two are of the models that are being run. */
  progress: { modelId: string; fraction: number }[];
  curves: { modelId: string; curve: Curve }[];
  sweeps: SweepEntry[];
  /** The views that were added to the report. */
  added: AddedEntry[];
  report: ReportChoices;
  /** The study that the models' results belong to, stale or not. */
  study: Study | null;
  /** The latest search, if it was of the present design. It has a job while it runs. */
  search: (Search & { jobId: string | null }) | null;
  /** A job leaves the list when it ends, unless it failed. */
  jobs: Job[];
}

/** The tree studio's questions, about a tree that the window names by its model's id. `column` is a predictor's place. */
export interface StudioQuestions<Tree> {
  grownTree(tree: Tree): Promise<Json<GrownTree>>;
  editedTree(tree: Tree, shape: Shape): Promise<Json<TreeView>>;
  competition(tree: Tree, node: NodeAddress): Promise<Competition>;
  profile(tree: Tree, node: NodeAddress, column: number): Promise<ColumnProfile>;
  candidates(tree: Tree, node: NodeAddress, column: number, start: number, end: number): Promise<CandidateSplit[]>;
  /** The range counts only the node's learning rows. */
  nodePage(tree: Tree, node: NodeAddress, range: GridRange): Promise<NodePage>;
}

/** What the window asks of main. Calls return at once; long work shows up in `jobs`. Bad input rejects with `InputError`. */
export interface MainCalls
  extends
    AddedViewRequests,
    CommandQuestions,
    DiagnosisQuestions,
    EffectQuestions,
    ExportRequests,
    ImportanceQuestions,
    LabQuestions,
    ProjectRequests,
    ReasonsQuestions,
    ReportRequests,
    ScoringRequests,
    StudioQuestions<string>,
    SweepRequests,
    UndoRequests,
    WhatIfQuestions {
  state(): AppState;
  openFile(path: string): void;
  /** Where a project would be saved under a name that the user has typed, for a host with no Save dialog. */
  projectPlace(typed: string): { path: string; exists: boolean };
  /** Opens the text of the clipboard as a table. */
  openPasted(text: string): void;
  /** Also picks the sample's usual target. */
  openSample(id: string): void;
  /** Gives up the file that has not been read, and shows the work on the `waiting` one again. */
  returnToWaiting(): void;
  /** Replaces the options and, unless only the steps differ, reads the file again. */
  setImportOptions(options: ImportOptions): void;
  page(range: GridRange): Promise<GridPage>;
  /** As if it were the step at `place`. Nothing is changed. */
  tryFormula(step: FormulaStep | FilterStep, place: number): Promise<FormulaTrial>;
  setDesign(change: Partial<Design>): void;
  /** Those of the test file; none unless it is a workbook. */
  testSheets(): Promise<string[]>;
  /** Findings are worked out unasked. This starts that again if it was cancelled. */
  checkHealth(): void;
  /** Of two classes. No figure has to be made again. */
  setPositive(name: string): void;
  /** These two return the new model's id. */
  addModel(kind: LearnerKind): string;
  copyModel(id: string): string;
  changeModel(id: string, change: ModelChange): void;
  /** Judges the model's predictions again, and fits nothing. Null takes the threshold away. */
  setThreshold(id: string, threshold: Threshold | null): void;
  /** The baseline cannot be removed. */
  removeModel(id: string): void;
  /** Runs the given models, or else all that have no current result. The baseline joins in if it has none. */
  run(ids?: string[]): void;
  /** Searches for the best model for that many seconds, adding models as it finds them. */
  findBest(seconds: number): void;
  /** Cancels a running job, or dismisses a failed one. */
  endJob(id: string): void;
  tree(modelId: string): TreeView | null;
  /** One tree of an ensemble, counted from 0. Runs as a job. */
  memberTree(modelId: string, place: number): Promise<Json<MemberView>>;
  setDraft(modelId: string, shape: Shape | null): void;
  /** Undoes, or redoes, one change of the draft. */
  moveDraft(modelId: string, steps: -1 | 1): void;
  /** Adds the tree in that shape as a model of its own, runs it and returns its id. */
  keepTree(modelId: string, shape: Shape): string;
  /** Runs as a job. Each `draw`, from 0, is another way of halving the learning rows. */
  stability(modelId: string, draw: number): Promise<Stability>;
  /** These three are about a forest, and run as jobs. The first adds its answer to the model's result. */
  measurePermutation(modelId: string): Promise<void>;
  proximities(modelId: string): Promise<Proximities>;
  neighbours(modelId: string, row: number): Promise<Neighbours>;
  storage(): Storage;
  /** It is remembered. A memory of null is the usual one; results made under another budget are stale. */
  setLimits(change: { memory?: number | null; cache?: boolean }): void;
  clearCache(): Promise<void>;
}

export type MenuCommand =
  'open' | 'save' | 'saveAs' | 'embedData' | 'undo' | 'redo' | 'run' | 'saveReport' | 'help' | 'shortcuts' | 'about';

/** What the desktop's menus show of the page. `undo` and `redo` are whole labels; `embeds` is null with no project. */
export interface MenuState {
  undo: string;
  redo: string;
  embeds: ProjectState['embeds'] | null;
}

/** What main tells the window. */
export interface WindowNotices {
  /** The parts of the state that have changed. */
  changed(parts: Partial<AppState>): void;
  command(name: MenuCommand): void;
}

/** What the Open dialog offers. */
export const TABLE_EXTENSIONS = [
  'csv',
  'tsv',
  'tab',
  'txt',
  'dat',
  'data',
  'gz',
  'xlsx',
  'xlsm',
  'parquet',
  'pq',
  'arff',
  'idx3-ubyte',
  'idx1-ubyte',
];

/** All that the window needs of its host. `Dropped` is the page's `File`. */
export interface Bridge<Dropped> extends Channel {
  /** Present where main can go away while the window stays. */
  onLost?(lost: (error: Error) => void): void;
  /** Shows the Open dialog; null if it is cancelled. */
  chooseTable(orProject?: boolean): Promise<string | null>;
  chooseModel(): Promise<string | null>;
  /** Present where there are menus outside the page. */
  showInMenu?(state: MenuState): Promise<void>;
  /** A path at which main can read a dropped file. `partner` is the other file of an IDX pair. */
  pathOf(file: Dropped, partner?: Dropped): Promise<string>;
  clipboardText(): Promise<string>;
  /** Lets the user save the bytes; false if that is cancelled. */
  save(suggestedName: string, bytes: Uint8Array): Promise<boolean>;
  /** Makes a PDF of a page of our host's: saved where the user says, or through the browser's print dialog. */
  print(address: string, suggestedName: string): Promise<void>;
  /** A path at which main or the utility process may write a file for the user; null if that is cancelled. */
  chooseOutput(suggestedName: string): Promise<string | null>;
  /**
   * Present where a path of `chooseOutput` is only a passing place, which means nothing to the user. It sends the
   * written file to the browser, after which the path is gone.
   */
  download?(path: string): void;
}
