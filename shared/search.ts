import { allOf, counted, formatMetric, formatNumber, formatPercent } from './format';
import { LEARNERS, type LearnerKind } from './learners';
import { weightedMembers } from './learners/stack';
import { departuresInWords, memberInWords } from './member-list';
import { rankingMetric } from './metrics';
import type { Study } from './results';
import { departures } from './settings';
import type { Contender } from './verdict';

export const SEARCH_SECONDS = { min: 1, max: 86_400, usual: 60 };

/** Those that a search looks at unless it is told which. */
export const SEARCH_KINDS: LearnerKind[] = [
  'boosting',
  'forest',
  'svm',
  'knn',
  'lda',
  'linear',
  'loess',
  'tree',
  'elastic-net',
];

/** What became of one learner. `behind` and `slow` ones were not cross-validated. */
export interface Fate {
  kind: LearnerKind;
  fate: 'waiting' | 'kept' | 'behind' | 'slow' | 'unsuited' | 'failed';
  /** Sets of settings that were tried, and those of them that were dropped after one split. */
  tried: number;
  dropped: number;
  /** Why it does not suit, or failed. */
  reason?: string;
}

/** How a search stands. */
export interface Search {
  budget: number;
  seconds: number;
  /** What it is doing, in words; null once it has ended by itself. */
  doing: string | null;
  learners: Fate[];
  /** Whether the logarithm of the target was among the things to try. */
  logTarget: boolean;
  /** Whether a combination of the models was weighed up. */
  combined: boolean;
}

const labelsOf = (learners: Fate[], fate: Fate['fate']): string[] =>
  learners.filter((learner) => learner.fate === fate).map(({ kind }) => LEARNERS[kind].label);

/** What a model is made of, as far as it is not the default. */
function makeUp({ kind, result: { settings } }: Contender): string {
  const { specs } = LEARNERS.stack.settings.members;
  const members = kind === 'stack' && weightedMembers(LEARNERS.stack, settings);
  if (members) {
    const shares = members
      .sort((a, b) => b.weight - a.weight)
      .map((member) => `${formatPercent(member.weight, 0)} ${memberInWords(member, specs)}`);
    return `It is a weighted mean of ${allOf(shares)}.`;
  }
  const words = departuresInWords({ kind, settings: departures(LEARNERS[kind], settings) }, LEARNERS);
  return words ? `Its settings: ${words}.` : 'It has its default settings.';
}

/** What a search chose and why, a sentence at a time. `models` are ranked, best first. */
export function explainSearch(search: Search, models: Contender[], study: Study): string[] {
  const { learners, seconds, logTarget, combined, doing } = search;
  const kept = learners.filter(({ fate }) => fate === 'kept');
  const [tried, dropped] = (['tried', 'dropped'] as const).map((key) => kept.reduce((sum, own) => sum + own[key], 0));
  const [behind, slow] = [labelsOf(learners, 'behind'), labelsOf(learners, 'slow')];
  const [best] = models;
  const metric = rankingMetric(study);
  const figure = best?.result.cv?.metrics[metric];
  return [
    figure &&
      `${best.name} ${doing ? 'leads' : 'was chosen'}, with the lowest cross-validated ${{ error: 'error', cost: 'cost', rmse: 'RMSE' }[metric]}: ${formatMetric(metric, figure.value)}.` +
        (best.kind === 'baseline' ? '' : ` ${makeUp(best)}`),
    kept.length === 0
      ? 'No learner could be cross-validated in the time. Give the search longer.'
      : `In ${formatNumber(seconds, 2)} s it tried ${counted(tried, 'set')} of settings for ${counted(kept.length, 'learner')}` +
        `${dropped > 0 ? `, and dropped ${dropped} of them early` : ''}.`,
    logTarget && tried > kept.length && 'The target is skewed, so its logarithm was among them.',
    combined && !models.some(({ kind }) => kind === 'stack') && 'No combination did better than one model alone.',
    behind.length > 0 && `Far behind at a first look, and left out: ${allOf(behind)}.`,
    slow.length > 0 && `Left out for lack of time: ${allOf(slow)}.`,
    ...learners.map(({ kind, fate, reason }) => fate === 'failed' && `${LEARNERS[kind].label} failed. ${reason}`),
    models.some(({ result }) => result.tuned) && CORRECTED,
  ].filter((sentence) => typeof sentence === 'string');
}

export const CORRECTED =
  'The cross-validated figures of tuned models are corrected for the search: each row is predicted with the settings that did best on other rows. The test rows played no part.';
