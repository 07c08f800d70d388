import { whyUnsuited, type Extent } from '../extent';
import { counted } from '../format';
import { memberInWords, parseMembers, parseWeights, writeMembers, type ListedMember, type Specs } from '../member-list';
import { sumOf } from '../numbers';
import type { LearnerSpec, ListSetting, MembersSetting, SettingValues } from '../settings';

/** Learners whose errors differ: the first of each line that suits the table. */
const USUAL = [['forest'], ['boosting'], ['linear', 'elastic-net']];

const settings = {
  combine: {
    kind: 'choice',
    label: 'Combine by',
    initial: 'stack',
    options: { stack: 'Stacking', average: 'Averaging', vote: 'Voting' },
    help: 'Stacking averages with the weights that predict best. A vote on numbers takes the median.',
  },
  weights: {
    kind: 'list',
    label: 'Weights',
    when: ['combine', 'stack'],
    initial: 'auto',
    allowed: 'auto, or NUMBER,... with a number from 0 up for each member, not all 0',
    read: (text): string | null => parseWeights(text)?.join() ?? null,
    help: 'Auto learns them from out-of-fold predictions. Or give one for each member, such as 2,1,1.',
  } satisfies ListSetting,
  folds: {
    kind: 'number',
    label: 'Inner folds',
    when: ['weights', 'auto'],
    initial: 5,
    min: 2,
    max: 20,
    whole: true,
    help: 'Each member is fitted this many more times, to predict rows that it has not seen.',
  },
} as const satisfies LearnerSpec['settings'];

export interface StackSpec extends LearnerSpec {
  settings: typeof settings & { members: MembersSetting };
}

/** The members that a value of the setting stands for. */
export function membersFor(text: string, specs: Specs, extent: Extent): ListedMember[] {
  const suits = (kind: string): boolean => Object.hasOwn(specs, kind) && !whyUnsuited(specs[kind], {}, extent);
  if (text !== 'auto') return parseMembers(text, specs)!;
  return USUAL.flatMap((kinds) => kinds.filter(suits).slice(0, 1)).map((kind) => ({ kind, settings: {} }));
}

/** The members that count, and their shares, where a stack spells out both; otherwise null. */
export function weightedMembers(
  spec: StackSpec,
  { members, combine, weights }: SettingValues,
): (ListedMember & { weight: number })[] | null {
  const given = combine === 'stack' && members !== 'auto' && parseWeights(String(weights));
  if (!given) return null;
  const total = sumOf(given);
  return parseMembers(String(members), spec.settings.members.specs)!
    .map((member, place) => ({ ...member, weight: given[place] / total }))
    .filter(({ weight }) => weight > 0);
}

function objection(specs: Specs, extent: Extent, { members: text, combine, weights }: SettingValues): string | null {
  const members = membersFor(String(text), specs, extent);
  const given = combine === 'stack' && parseWeights(String(weights));
  if (given && given.length !== members.length)
    return `The combination has ${counted(members.length, 'member')} (${writeMembers(members)}) but ${counted(given.length, 'weight')}. Give one for each, or auto.`;
  for (const member of members) {
    const reason = whyUnsuited(specs[member.kind], member.settings, extent);
    if (reason) return `The member ${memberInWords(member, specs)} does not suit this table. ${reason}`;
  }
  return null;
}

/** A combination, with the choice of these learners as its members. */
export const stackOf = (specs: Specs): StackSpec => ({
  label: 'Combination',
  summary: 'Several models as one: their vote, their average, or a stack that learns how far to trust each.',
  settings: {
    members: {
      kind: 'members',
      label: 'Members',
      initial: 'auto',
      specs,
      allowed: 'auto, or KIND,KIND(KEY=VALUE,...),...',
      read(text) {
        const members = parseMembers(text, specs);
        return members && writeMembers(members);
      },
      help: 'The models to combine. Auto is a forest, boosting and a linear model.',
    },
    ...settings,
  },
  unsuited: (extent, values) => objection(specs, extent, values),
});
