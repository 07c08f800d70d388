import { counted } from '../format';
import type { Recipe } from '../learners';

/** A learner with one setting left free, which decides how closely it can follow its sample. */
export interface Family {
  label: string;
  setting: string;
  help: string;
  /** Rising. */
  values: number[];
  initial: number;
  logScale: boolean;
  /** It has too many terms, or no near rows, on more than a few columns. */
  oneColumn?: true;
  fewestRows(value: number): number;
  recipe(value: number): Recipe;
}

export type FamilyName = 'polynomial' | 'loess' | 'knn' | 'tree' | 'bagging' | 'forest' | 'boosting';

const TREE_COUNTS = [1, 2, 3, 5, 10, 20, 50, 100];

export const FAMILIES: Record<FamilyName, Family> = {
  polynomial: {
    label: 'Polynomial',
    setting: 'Degree',
    help: 'Least squares. 0 is the baseline’s mean, 1 a straight line, and each degree more allows another bend.',
    values: Array.from({ length: 25 }, (_, degree) => degree),
    initial: 3,
    logScale: false,
    oneColumn: true,
    // With fewer, the linear model would add a ridge penalty.
    fewestRows: (degree) => degree + 2,
    recipe: (degree): Recipe =>
      degree ? { kind: 'linear', settings: { degree } } : { kind: 'baseline', settings: {} },
  },
  loess: {
    label: 'Loess',
    setting: 'Span',
    help: 'The share of the rows in each local line. A smaller span follows the sample more closely.',
    values: Array.from({ length: 18 }, (_, place) => (place + 1) / 20),
    initial: 0.2,
    logScale: false,
    oneColumn: true,
    // The farthest neighbour has no weight, and a line needs two that have.
    fewestRows: (span) => Math.ceil(3 / span),
    recipe: (span) => ({ kind: 'loess', settings: { span, degree: 1 } }),
  },
  knn: {
    label: 'Nearest neighbours',
    setting: 'k',
    help: 'The number of nearest rows that are averaged. Fewer follow the sample more closely.',
    values: [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100],
    initial: 10,
    logScale: true,
    fewestRows: (k) => k,
    recipe: (k) => ({ kind: 'knn', settings: { k, scale: 'true' } }),
  },
  tree: {
    label: 'Tree',
    setting: 'Leaves',
    help: 'The tree is grown out, and pruned back to at most this many.',
    values: [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64],
    initial: 8,
    logScale: true,
    fewestRows: (leaves) => leaves,
    recipe: () => ({ kind: 'tree', settings: { prune: 'none', minSplit: 2, minLeaf: 1, sequence: 'exact' } }),
  },
  bagging: {
    label: 'Bagging',
    setting: 'Trees',
    help: 'Unpruned trees, averaged. More of them lower the variance and leave the bias as it is.',
    values: TREE_COUNTS,
    initial: 20,
    logScale: true,
    fewestRows: () => 1,
    recipe: (trees) => ({ kind: 'bagging', settings: { trees } }),
  },
  forest: {
    label: 'Random forest',
    setting: 'Trees',
    help: 'As bagging, but each split tries only some of the columns. On one column the two are the same.',
    values: TREE_COUNTS,
    initial: 20,
    logScale: true,
    fewestRows: () => 1,
    recipe: (trees) => ({ kind: 'forest', settings: { trees } }),
  },
  boosting: {
    label: 'Boosting',
    setting: 'Trees',
    help: 'Trees of four leaves, at a learning rate of 0.1. More of them follow the sample more closely.',
    values: [...TREE_COUNTS, 200, 500],
    initial: 50,
    logScale: true,
    fewestRows: () => 1,
    recipe: (trees) => ({ kind: 'boosting', settings: { trees, leaves: 4, learningRate: 0.1, stopping: 'none' } }),
  },
};

export const FAMILY_NAMES = Object.keys(FAMILIES) as FamilyName[];

/** Null where a sample of that many rows is enough. */
export function whyTooFew(family: FamilyName, value: number, rows: number): string | null {
  const { setting, fewestRows } = FAMILIES[family];
  const fewest = fewestRows(value);
  return rows < fewest
    ? `With ${setting.toLowerCase()} at ${value}, a sample needs ${counted(fewest, 'row')} or more.`
    : null;
}
