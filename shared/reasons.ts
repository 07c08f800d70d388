import type { JudgedModel } from './diagnosis';
import type { ColumnType, GridPage } from './table';

/** How a piece of a model is explained. Only `sampled` is not exact. */
export type Method = 'trees' | 'linear' | 'sampled';

/** Contributions add up to the prediction, or to the score that a link turns into it. */
export type Scale = 'prediction' | 'score';
export type ScoreScale = 'log' | 'logistic' | 'softmax';

export const DRAWS = { min: 2, max: 10_000, usual: 32 };

export interface ReasonsView {
  /** The class whose probability is explained, or 0. */
  output: number;
  scale: Scale;
  /** Takes several seconds, for more rows or draws. */
  thorough: boolean;
}

/** What contributions are, and how they were found. */
export interface Basis {
  output: number;
  methods: Method[];
  /** The scale of the model's own scores, if it has one, and whether the numbers are on it. */
  scoreScale: ScoreScale | null;
  onScores: boolean;
  /** Zero where all is exact. */
  draws: number;
  backgroundRows: number;
  /** Whether a thorough answer would rest on more. */
  improvable: boolean;
}

export type Cell = GridPage[number][number];

export interface RowReasons extends Basis {
  row: number;
  base: number;
  total: number;
  /** These are by predictor. */
  types: ColumnType[];
  cells: Cell[];
  values: number[];
  errors: number[] | null;
}

/** One predictor over the rows of a summary. */
export interface Swarm {
  column: number;
  type: ColumnType;
  /** Of an ordinal column, in order. */
  order: string[];
  cells: Cell[];
  values: number[];
}

export interface ReasonsSummary extends Basis {
  rows: number;
  /** By predictor: the mean size of its contributions. */
  sizes: number[];
  /** Of the predictors with the largest sizes, in that order. */
  swarms: Swarm[];
}

export interface PathStep {
  column: number;
  /** Follows the column's name. */
  condition: string;
  /** The column that the row lacks, where a surrogate answered. */
  standsInFor: number | null;
  /** Of the background rows: the share that came this way, and their mean leaf. */
  share: number;
  mean: number;
}

export interface TreePath {
  /** Its place among the model's `trees` for the class. */
  tree: number;
  trees: number;
  /** What its leaves hold. An addition is to the model's score. */
  gives: 'prediction' | 'logarithm' | 'addition';
  start: number;
  steps: PathStep[];
}

/** `Model` is how a model is named. `Lead` is what comes before it. */
interface Questions<Lead extends unknown[], Model> {
  /** Without a class, it is the one that the row is predicted to have. */
  rowReasons(
    ...question: [...Lead, model: Model, row: number, view: Omit<ReasonsView, 'output'> & { output: number | null }]
  ): Promise<RowReasons>;
  reasonsSummary(...question: [...Lead, model: Model, view: ReasonsView]): Promise<ReasonsSummary>;
  /** Null for a model that is no sum of trees. */
  treePath(...question: [...Lead, model: Model, row: number, output: number, tree: number]): Promise<TreePath | null>;
}

export type ReasonsQuestions = Questions<[], string>;
export type ReasonsCalls = Questions<[job: string], JudgedModel>;

/** What `coppice explain` adds to scoring. */
export interface ExplainOptions {
  className?: string;
  scale: Scale;
  draws: number;
  /** A file for sampled estimates to start from, in place of the one that is explained. */
  background?: string;
}

export interface Explained extends Pick<Basis, 'methods' | 'scoreScale' | 'onScores' | 'draws'> {
  /** Null for a number, and where each row's predicted class is explained. */
  className: string | null;
  ofClasses: boolean;
}

const SCORE_NAMES: Record<ScoreScale, string> = { log: 'logarithm', logistic: 'log-odds', softmax: 'centred log-odds' };

/** "probability", "log-odds" and the like. */
export const scaleName = (
  { scoreScale, onScores }: Pick<Basis, 'scoreScale' | 'onScores'>,
  ofClasses: boolean,
): string => (onScores && scoreScale ? SCORE_NAMES[scoreScale] : ofClasses ? 'probability' : 'prediction');

export function methodInWords({
  methods,
  draws,
  scoreScale,
  onScores,
}: Omit<Explained, 'className' | 'ofClasses'>): string {
  const estimated = `estimated from ${draws} draws`;
  if (methods.includes('sampled'))
    return methods.length > 1
      ? `Shapley values, exact for some members and ${estimated} for the rest.`
      : `Shapley values, ${estimated}.`;
  const exact = `Exact Shapley values${methods.includes('trees') ? ' (TreeSHAP)' : ''}`;
  return scoreScale && !onScores ? `${exact} of the ${SCORE_NAMES[scoreScale]}, rescaled to add up.` : `${exact}.`;
}
