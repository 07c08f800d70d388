import { LEARNERS, type LearnerKind, type Recipe } from '$shared/learners';
import { departures, resolveSettings, type LearnerSpec, type SettingsOf, type SettingValues } from '$shared/settings';
import type { ColumnInfo } from '$shared/table';
import { adaboost } from './adaboost';
import { baggingWith } from './bagging';
import { baseline } from './baseline';
import { boosting } from './boosting';
import { withinBudget } from './budget';
import { withClassWeights } from './class-weights';
import { elasticNet } from './elastic-net';
import { forest } from './forest';
import { knn } from './knn';
import { lda } from './lda';
import type { Learner } from './learner';
import { linear } from './linear';
import { loess } from './loess';
import { withLogTarget } from './log-target';
import { withDirections } from './monotone';
import { stackWith } from './stack';
import { svm } from './svm';
import { tree } from './tree';
import { shapedTree } from './tree/studio/learner';

/** Its members' settings may name `columns`. */
const baggingOver = (columns: ColumnInfo[]): ReturnType<typeof baggingWith> =>
  withClassWeights(baggingWith((member) => resolveRecipe(member, columns)));

export const IMPLEMENTATIONS: { [Kind in LearnerKind]: Learner<SettingsOf<(typeof LEARNERS)[Kind]>> } = {
  baseline,
  tree,
  forest: withClassWeights(forest),
  boosting: withClassWeights(boosting),
  adaboost: withClassWeights(adaboost),
  'elastic-net': withClassWeights(elasticNet),
  knn: withClassWeights(knn),
  linear: withClassWeights(linear),
  lda: withClassWeights(lda),
  loess,
  svm: withClassWeights(svm),
  bagging: baggingOver([]),
  stack: stackWith(resolveRecipe),
};

/** A recipe's learner, and all its settings, checked against the learner's description. Edits and constraints need the `columns`. */
export function resolveRecipe(
  { kind, settings, shape }: Recipe,
  columns: ColumnInfo[] = [],
): {
  learner: Learner<SettingValues>;
  settings: SettingValues;
} {
  const learner = kind === 'bagging' ? baggingOver(columns) : IMPLEMENTATIONS[kind];
  const spec: LearnerSpec = LEARNERS[kind];
  const directed = withDirections(
    (shape ? shapedTree(shape, columns) : learner) as Learner<SettingValues>,
    spec,
    columns,
  );
  const logged = 'logTarget' in spec.settings ? withLogTarget(directed) : directed;
  // A stack's members each keep to the budget, as they would alone.
  const whole = kind === 'stack' ? logged : withinBudget(logged);
  return {
    learner: { ...whole, fit: (request, run) => whole.fit({ columns, ...request }, run) },
    settings: resolveSettings(spec, settings),
  };
}

/** Equal for recipes that fit the same model, whether or not they spell out their initial settings. */
export const recipeKey = ({ kind, settings, shape }: Recipe): string =>
  JSON.stringify([kind, departures(LEARNERS[kind], settings), shape]);
