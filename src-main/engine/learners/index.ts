import { LEARNERS, type LearnerKind, type Recipe } from '$shared/learners';
import { resolveSettings, type SettingsOf, type SettingValues } from '$shared/settings';
import { baseline } from './baseline';
import { boosting } from './boosting';
import { forest } from './forest';
import type { Learner } from './learner';
import { tree } from './tree';

export const IMPLEMENTATIONS: { [Kind in LearnerKind]: Learner<SettingsOf<(typeof LEARNERS)[Kind]>> } = {
  baseline,
  tree,
  forest,
  boosting,
};

/** A recipe's learner, and all its settings, checked against the learner's description. */
export function resolveRecipe({ kind, settings }: Recipe): {
  learner: Learner<SettingValues>;
  settings: SettingValues;
} {
  return {
    learner: IMPLEMENTATIONS[kind] as Learner<SettingValues>,
    settings: resolveSettings(LEARNERS[kind], settings),
  };
}
