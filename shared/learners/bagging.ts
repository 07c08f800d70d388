import type { LearnerSpec, Setting, SettingValues } from '../settings';
import { classWeights } from './class-weights';

/** The value of `learner` for the trees that bagging grows itself. */
export const FULL_TREES = 'unpruned';

const sampling = {
  trees: {
    kind: 'number',
    label: 'Members',
    initial: 'auto',
    min: 1,
    max: 10_000,
    whole: true,
    help: 'More members are steadier and slower. Auto is 200 unpruned trees, or 25 of another learner.',
  },
  sampling: {
    kind: 'choice',
    label: 'Samples',
    initial: 'bootstrap',
    options: { bootstrap: 'Bootstrap', fraction: 'A share of the rows', pasting: 'Pasting' },
    help: 'A bootstrap draws with replacement. A share, or pasting’s small fixed number of rows, is drawn without.',
  },
  fraction: {
    kind: 'number',
    label: 'Share of rows',
    when: ['sampling', 'fraction'],
    initial: 0.5,
    min: 0.0001,
    max: 1,
    help: 'A half behaves much like a bootstrap; a quarter is faster and smoother.',
  },
  sampleRows: {
    kind: 'number',
    label: 'Rows in a sample',
    when: ['sampling', 'pasting'],
    initial: 1000,
    min: 1,
    max: 1e9,
    whole: true,
    help: 'The time for a member depends on this, however long the table is.',
  },
  combine: {
    kind: 'choice',
    task: 'classification',
    label: 'Combine by',
    initial: 'average',
    options: { average: 'Averaging', vote: 'Voting' },
    help: 'A class gets the mean of the members’ probabilities, or the share of members that predict it.',
  },
  classWeights,
} as const satisfies LearnerSpec['settings'];

const learner = {
  kind: 'choice',
  label: 'Learner',
  initial: FULL_TREES,
  options: { [FULL_TREES]: 'Unpruned trees' } as Record<string, string>,
  help: 'What each member is. Unpruned trees are by far the fastest, and usually gain the most.',
} as const satisfies Setting;

export const bagging = {
  label: 'Bagging',
  summary: 'The average of many models, each fitted to a sample of the rows. Steadies a learner that varies a lot.',
  settings: { ...sampling, learner },
} as const satisfies LearnerSpec;

/** A member's settings become `KIND.KEY`, in use while it is the learner. Bagging's own class weights stand for its. */
function nested(kind: string, { label, settings }: LearnerSpec): [string, Setting][] {
  return Object.entries(settings)
    .filter(([, setting]) => setting !== classWeights)
    .map(([key, setting]) => [
      `${kind}.${key}`,
      {
        ...setting,
        label: `${label}: ${setting.label[0].toLowerCase()}${setting.label.slice(1)}`,
        when: setting.when ? [`${kind}.${setting.when[0]}`, setting.when[1]] : ['learner', kind],
      },
    ]);
}

/** Bagging, with the choice of these learners as its members. */
export function baggingOf(members: Record<string, LearnerSpec>): typeof bagging {
  const kinds = Object.entries(members);
  const labels = Object.fromEntries(kinds.map(([kind, { label }]) => [kind, label]));
  return {
    ...bagging,
    settings: {
      ...sampling,
      learner: { ...learner, options: { ...learner.options, ...labels } },
      ...Object.fromEntries(kinds.flatMap(([kind, spec]) => nested(kind, spec))),
    },
  };
}

/** The settings of the chosen learner, under its own keys. */
export function memberSettings(settings: SettingValues): SettingValues {
  const prefix = `${settings.learner}.`;
  return Object.fromEntries(
    Object.entries(settings).flatMap(([key, value]) =>
      key.startsWith(prefix) ? [[key.slice(prefix.length), value]] : [],
    ),
  );
}
