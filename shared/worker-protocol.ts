import type { Analysis } from './analysis';
import type { Decision } from './decisions';
import type { DiagnosisCalls } from './diagnosis';
import type { EffectCalls } from './effects';
import type { ImportanceCalls } from './importance';
import type { Failure } from './errors';
import type { ExportCalls } from './export';
import type { Proximities } from './forest';
import type { Finding } from './health';
import type { Intervals } from './intervals';
import type { LabCalls } from './lab/lab';
import type { Neighbours } from './neighbours';
import type { Recipe } from './learners';
import type { Regression } from './linear';
import type { Delivery } from './project';
import type { StudioQuestions } from './protocol';
import type { ReasonsCalls } from './reasons';
import type { Curve, Figures, Judgement, ModelResult, PermutationImportance, Study } from './results';
import type { ScoringCalls } from './scoring';
import type { Search } from './search';
import type { SettingValues } from './settings';
import type { FilterStep, FormulaStep, FormulaTrial } from './shaping';
import type { Stability } from './stability';
import type { Json } from './studio';
import type { Measurement, SweepCalls } from './sweep/sweep';
import type { GridPage, GridRange, TablePreview, TableSource, TableSummary } from './table';
import type { MemberView, TreeView } from './tree-view';
import type { WhatIfCalls } from './what-if';

export interface Training {
  study: Study;
  /** About the fit. */
  notices: string[];
  /** As in `FitDetails`. */
  fittedRows?: number;
  /** Of a linear model. */
  regression?: Regression;
  test: Figures | null;
  decision: Decision;
  /** At the level that was asked for. */
  intervals?: Intervals[];
  /** Wall seconds. */
  timings: { fit: number; predict: number };
}

/** All that is needed to grow a model's large tree again. */
export interface TreeSource {
  analysis: Analysis;
  /** Every one of them. */
  settings: SettingValues;
  /** The size of the fitted tree, which is within reach however large it is. */
  leaves: number;
}

export type ForestSource = Pick<TreeSource, 'analysis' | 'settings'>;

export interface ForestCalls {
  permutation(job: string, forest: ForestSource): Promise<PermutationImportance>;
  proximities(job: string, forest: ForestSource): Promise<Proximities>;
}

export type StudioCalls = StudioQuestions<TreeSource>;

/**
 * What main asks of the utility process, which is started as `worker.mjs RESOURCES`. Calls that take a `job` report
 * progress under that name, and reject with `Cancelled` after `cancel`. A table that is not in memory is read first.
 */
export interface WorkerCalls
  extends
    DiagnosisCalls,
    EffectCalls,
    ExportCalls,
    ImportanceCalls,
    LabCalls,
    ReasonsCalls,
    ScoringCalls,
    StudioCalls,
    SweepCalls,
    ForestCalls,
    WhatIfCalls {
  preview(source: TableSource): Promise<TablePreview>;
  load(job: string, source: TableSource): Promise<TableSummary>;
  /** Reads a table that a project knows already. Calls that need it meanwhile share the reading. */
  reload(job: string, source: TableSource, fingerprint: string): Promise<TableSummary>;
  page(source: TableSource, fingerprint: string, range: GridRange): Promise<GridPage>;
  tryFormula(
    source: TableSource,
    fingerprint: string,
    step: FormulaStep | FilterStep,
    place: number,
  ): Promise<FormulaTrial>;
  /** Checks the design and divides the rows, without fitting anything. */
  study(job: string, analysis: Analysis): Promise<Study>;
  /** The target may be '', which leaves the findings that need none. */
  health(job: string, analysis: Analysis): Promise<Finding[]>;
  /** Cross-validates the recipes and fits them on all learning rows. Each ends with `finished` or `failed`. */
  compare(job: string, analysis: Analysis, recipes: Recipe[]): Promise<void>;
  /** Tunes and combines the learners, keeping the settings that they come with. `started` is by `Date.now`. */
  search(
    job: string,
    analysis: Analysis,
    learners: Recipe[],
    budget: { seconds: number; started: number },
  ): Promise<Search>;
  /** Judges a model's kept predictions again, under the analysis's costs and the recipe's threshold. */
  judge(job: string, analysis: Analysis, recipe: Recipe): Promise<Judgement>;
  /** Fits one model on the learning rows and, given a path, saves it. Given a level, it gets intervals. */
  train(job: string, analysis: Analysis, recipe: Recipe, modelPath: string | null, level?: number): Promise<Training>;
  /** Writes the files of a model that has been compared. `saved` is their path, without an extension. */
  keepModel(job: string, analysis: Analysis, recipe: Recipe, delivery: Delivery, saved: string): Promise<void>;
  stability(job: string, tree: TreeSource, draw: number): Promise<Stability>;
  /** Of a forest, or of nearest neighbours. */
  neighbours(job: string, analysis: Analysis, recipe: Recipe, row: number): Promise<Neighbours>;
  memberTree(job: string, analysis: Analysis, recipe: Recipe, place: number): Promise<Json<MemberView>>;
  /** Resolves once the tables that were read are in the cache, or will not be. */
  cached(): Promise<void>;
  cancel(job: string): void;
}

/** What the utility process tells main. `recipe` is a place in the list given to `compare`. */
export interface WorkerNotices {
  /** `fraction` is of the whole job; `parts` has one for each recipe of a comparison. `curves` are those that have changed. */
  progress(job: string, fraction: number, parts: number[], curves: [recipe: number, curve: Curve][]): void;
  finished(job: string, recipe: number, result: ModelResult, tree: TreeView | null): void;
  /** `trial` is a place in the list given to `sweep`. */
  measured(job: string, trial: number, measurement: Measurement): void;
  searching(job: string, search: Search): void;
  /** A search has cross-validated a model. It supersedes any earlier one of its kind. */
  found(job: string, recipe: Recipe, result: ModelResult, tree: TreeView | null): void;
  failed(job: string, recipe: number, failure: Failure): void;
}
