import { LEARNERS, type LearnerKind } from '$shared/learners';
import { settingsInUse, type LearnerSpec, type SettingValues } from '$shared/settings';
import type { Random } from '../random';

/** What to try after a learner's defaults, likeliest first. Each goes a different way, since there may be time for only a few. */
const PROMISING: Partial<Record<LearnerKind, SettingValues[]>> = {
  boosting: [
    { leaves: 8, minLeaf: 5, trees: 3000 },
    { leaves: 127, minLeaf: 10, columnShare: 0.7, ridge: 1 },
    { leaves: 16, minLeaf: 3, columnShare: 0.35, ridge: 3, trees: 3000 },
    { leaves: 63, minLeaf: 5, learningRate: 0.025, subsample: 0.7, ridge: 5, trees: 3000 },
    { leaves: 4, minLeaf: 3, learningRate: 0.03, subsample: 0.6, trees: 5000 },
    { learningRate: 0.02, columnShare: 0.2, minLeaf: 3, subsample: 0.7, trees: 4000 },
  ],
  svm: [{ logColumns: 'skewed' }, { epsilon: 0.05, logColumns: 'skewed' }, { components: 40, scale: 'false' }],
  knn: [
    { votes: 'distance', logColumns: 'skewed' },
    { votes: 'distance', distance: 'manhattan' },
    { votes: 'distance', distance: 'manhattan', logColumns: 'skewed' },
    { votes: 'distance', components: 40 },
  ],
  'elastic-net': [{ logColumns: 'skewed' }, { mixing: 0.1, logColumns: 'skewed' }],
  linear: [
    { logColumns: 'skewed' },
    { degree: 2, logColumns: 'skewed' },
    { degree: 2, interactions: 'all', logColumns: 'skewed' },
  ],
  lda: [{ logColumns: 'skewed' }],
  loess: [{ degree: 1 }],
};

/** What to make do with where a learner's defaults would outlast the budget, dearest first. */
export const THRIFTY: Partial<Record<LearnerKind, SettingValues[]>> = {
  boosting: [
    { stopping: 'none', trees: 200, learningRate: 0.15 },
    { stopping: 'none', trees: 80, learningRate: 0.25, leaves: 16 },
    { stopping: 'none', trees: 25, learningRate: 0.4, leaves: 16, subsample: 0.5 },
  ],
  forest: [{ trees: 100 }, { trees: 25 }],
  'elastic-net': [{ folds: 3 }],
};

const MOST_DRAWS: Partial<Record<LearnerKind, number>> = { boosting: 200, forest: 12 };
const USUAL_DRAWS = 4;

/** What is known about the table before anything is fitted. */
export interface Lie {
  predictors: number;
  classes: number;
  skewedColumns: boolean;
}

/** A forest's main setting is a share of the columns, which no fixed list can hold. */
function columnsPerSplit({ predictors, classes }: Lie): SettingValues[] {
  const usual = classes ? Math.sqrt(predictors) : predictors / 3;
  return [2, 0.5, 4].map((times) => ({ columnsPerSplit: Math.min(predictors, Math.ceil(times * usual)) }));
}

function drawn(kind: LearnerKind, lie: Lie, random: Random): SettingValues {
  const pick = <T>(values: readonly T[]): T => values[random.below(values.length)];
  const spec: LearnerSpec = LEARNERS[kind];
  const tuned = Object.entries(spec.settings).flatMap(([key, setting]) =>
    'tune' in setting && setting.tune ? [[key, pick(setting.tune)] as const] : [],
  );
  return {
    ...(kind === 'boosting' && { trees: 5000 }),
    ...(kind === 'forest' && pick(columnsPerSplit(lie))),
    ...('logColumns' in spec.settings && { logColumns: 'skewed' }),
    ...Object.fromEntries(tuned),
  };
}

/** Settings to try after the defaults. They are fixed before any result is seen, so that trying them cannot fit the folds. */
export function candidatesFor(kind: LearnerKind, lie: Lie, random: Random): SettingValues[] {
  const listed = kind === 'forest' ? columnsPerSplit(lie) : (PROMISING[kind] ?? []);
  const draws = Array.from({ length: MOST_DRAWS[kind] ?? USUAL_DRAWS }, () => drawn(kind, lie, random));
  const task = lie.classes ? 'classification' : 'regression';
  return [...listed, ...draws]
    .filter(({ components = 0 }) => 2 * Number(components) < lie.predictors)
    .map((settings) => {
      const inUse = new Set(settingsInUse(LEARNERS[kind], settings, task).map(([key]) => key));
      if (!lie.skewedColumns) inUse.delete('logColumns');
      return Object.fromEntries(Object.entries(settings).filter(([key]) => inUse.has(key)));
    });
}
