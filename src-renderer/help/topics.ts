import type { LearnerKind } from '$shared/learners';

export const LEARNER_TOPICS: Record<LearnerKind, string> = {
  baseline: 'models',
  tree: 'tree',
  forest: 'forest',
  boosting: 'boosting',
  adaboost: 'boosting#adaboost',
  bagging: 'forest#bagging',
  linear: 'linear',
  lda: 'linear#linear-discriminants',
  'elastic-net': 'linear#elastic-net',
  knn: 'neighbours',
  loess: 'neighbours#loess',
  svm: 'svm',
  stack: 'combinations',
};

/** The address in the manual for each screen, and for those of its tabs that have one of their own. */
export const TOPICS = {
  start: { page: 'first-analysis', tabs: {} },
  data: {
    page: 'first-analysis#check-the-data',
    tabs: { steps: 'shaping', health: 'health', notices: 'import', design: 'validation', import: 'import' },
  },
  models: { page: 'models', tabs: LEARNER_TOPICS },
  tree: { page: 'tree-studio', tabs: {} },
  compare: {
    page: 'comparison',
    tabs: {
      Curves: 'comparison#curves',
      Subgroups: 'comparison#error-by-subgroup',
      Decisions: 'decisions',
      Complexity: 'tuning#sweeping-a-setting',
    },
  },
  explain: {
    page: 'explain',
    tabs: {
      Effects: 'explain#effects',
      Reasons: 'reasons',
      'What if': 'explain#what-if',
      Fitted: 'explain#fitted-functions',
    },
  },
  lab: { page: 'lab', tabs: {} },
  deliver: { page: 'scoring', tabs: { Report: 'reports', Export: 'export' } },
};
