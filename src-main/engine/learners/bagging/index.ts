import { FULL_TREES, memberSettings, type bagging as spec } from '$shared/learners/bagging';
import type { LearnerKind, Recipe } from '$shared/learners';
import { forest as forestSpec } from '$shared/learners/forest';
import { resolveSettings, type SettingsOf } from '$shared/settings';
import type { Dataset } from '../../table/dataset';
import type { Sampling } from '../../validation/resample';
import { fitForest, forest, forestNeed, ROWS_IN_A_SAMPLE } from '../forest';
import type { Learner } from '../learner';
import { bagMembers, MEMBER_TASKS, membersNeed, type Member } from './members';

type Settings = SettingsOf<typeof spec>;

const countOf = ({ trees, learner }: Settings): number =>
  trees !== 'auto' ? trees : learner === FULL_TREES ? 200 : 25;

function samplingOf({ rows: { length } }: Dataset, { sampling, fraction, sampleRows }: Settings): Sampling {
  if (sampling === 'bootstrap') return { size: length, replace: true };
  const wanted = sampling === 'pasting' ? sampleRows : Math.round(fraction * length);
  return { size: Math.max(1, Math.min(length, wanted)), replace: false };
}

/** Bagged trees are a forest that tries every column at each split. */
const asForest = ({ features }: Dataset, settings: Settings): SettingsOf<typeof forestSpec> =>
  resolveSettings(forestSpec, { trees: countOf(settings), columnsPerSplit: features.length }) as SettingsOf<
    typeof forestSpec
  >;

/** Bagging (Breiman, 1996) and pasting (Breiman, 1999) of any learner that `resolve` knows. */
export function baggingWith(resolve: (recipe: Recipe) => Member): Learner<Settings> {
  const memberOf = (settings: Settings): Member =>
    resolve({ kind: settings.learner as LearnerKind, settings: memberSettings(settings) });
  return {
    tasks: MEMBER_TASKS,
    cost(data, settings) {
      const sample = { ...data, rows: data.rows.subarray(0, samplingOf(data, settings).size) };
      if (settings.learner === FULL_TREES) return forest.cost(sample, asForest(data, settings));
      const member = memberOf(settings);
      return countOf(settings) * member.learner.cost(sample, member.settings);
    },
    need(data, settings) {
      const { size } = samplingOf(data, settings);
      if (settings.learner === FULL_TREES) return forestNeed(data, asForest(data, settings), size);
      return membersNeed(data, memberOf(settings), countOf(settings), size);
    },
    pages: true,
    async fit(request, run) {
      const { data, settings } = request;
      const bagged = { sampling: samplingOf(data, settings), votes: data.classes > 0 && settings.combine === 'vote' };
      const fit = await (settings.learner === FULL_TREES
        ? fitForest({ ...request, settings: asForest(data, settings) }, run, bagged)
        : bagMembers(request, memberOf(settings), { ...bagged, count: countOf(settings) }, run));
      // A fit that the budget has changed says so itself.
      if (!fit.details.fittedRows) fit.details.facts.push({ label: ROWS_IN_A_SAMPLE, value: bagged.sampling.size });
      return fit;
    },
  };
}
