import { extentOf } from '$shared/extent';
import type { Recipe } from '$shared/learners';
import type { Curve, FitDetails } from '$shared/results';
import type { ColumnInfo } from '$shared/table';
import type { TreeView } from '$shared/tree-view';
import type { Predictor } from '../model/model';
import type { AnyTask, Run } from '../run';
import type { Dataset } from '../table/dataset';
import type { Need } from './budget/need';
import type { Bags } from './forest/sample';

export interface FitRequest<Settings> {
  data: Dataset;
  /** The same rows with their own weights, where those in `data` have been multiplied by class weights. */
  judgedOn?: Dataset;
  /** By feature. Read it with `columnsOf`. */
  columns?: ColumnInfo[];
  settings: Settings;
  seed: number;
  /** A fold's model is only scored, so its details may be left empty. */
  purpose: 'final' | 'fold';
  /** Given to a learner that `pages`, where its rows do not fit: the bytes that it has to keep within. */
  memory?: number;
  /** Finds another recipe's fit on the same rows with the same seed, where one is at hand. */
  fitted?: (recipe: Recipe) => Fit | undefined;
  /** Takes a function that gives the learning curve so far. A later one replaces it. */
  watch?(curve: () => Curve): void;
}

/** The features' names and levels; where none are given, their places. */
export const columnsOf = ({ columns, data }: Pick<FitRequest<unknown>, 'columns' | 'data'>): ColumnInfo[] =>
  columns?.length
    ? columns
    : data.features.map(({ levels }, place) => ({
        name: String(place),
        type: levels ? 'categorical' : 'numeric',
        levels: Array.from({ length: levels }, (_, level) => String(level)),
      }));

/** About the columns of a matrix of the features. */
export const roughWidth = ({ classes, rows, features }: Dataset): number =>
  extentOf(
    classes,
    rows.length,
    features.map(({ levels }) => levels),
  ).width;

export interface Fit {
  predictor: Predictor;
  details: FitDetails;
  /** Where it was fitted on one sample of the data: those rows of the table. */
  rows?: Int32Array;
  /** Of a forest whose trees all drew from all the rows. */
  bags?: Bags;
  /** Where the model is one tree. `columns` is by feature. */
  viewTree?(columns: ColumnInfo[]): TreeView;
}

export interface Learner<Settings> {
  /** All that `fit` spawns. */
  tasks: AnyTask[];
  /** Rough processor seconds. It only weighs this fit against others in a job's progress. */
  cost(data: Dataset, settings: Settings): number;
  need(data: Dataset, settings: Settings): Need;
  /** The most bytes of its model for each row, where that grows with the rows. */
  keeps?(data: Dataset, settings: Settings): number;
  /** Whether it can go through more rows than fit in memory. Any other learner is then given a sample. */
  pages?: true;
  /** Runs on the dispatching thread, so anything that grows with the rows belongs in a task. Their shares add up to 1. */
  fit(request: FitRequest<Settings>, run: Run): Promise<Fit>;
}
