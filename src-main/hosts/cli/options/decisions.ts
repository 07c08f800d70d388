import { Option, type Command } from 'commander';
import {
  COSTS,
  hasTwoClasses,
  NESTED_THRESHOLD_NOTE,
  positiveOf,
  seenFrom,
  thresholdInWords,
  thresholdSource,
  THRESHOLD,
  type Decision,
} from '$shared/decisions';
import { InputError } from '$shared/errors';
import { formatNumber, formatPercent } from '$shared/format';
import { DEFAULT_INTERVAL_LEVEL, type Intervals } from '$shared/intervals';
import type { Recipe } from '$shared/learners';
import type { Study } from '$shared/results';
import { parseSetting } from '$shared/settings';
import { layOut } from '../output/terminal';

export const addDecisionFlags = (command: Command): Command =>
  command
    .option('--costs <"ACTUAL as PREDICTED:NUMBER,...">', 'the costs of mistakes; the others cost 1', (text) =>
      parseSetting('--costs', COSTS, text),
    )
    .option('--threshold <NUMBER|auto>', THRESHOLD.help, (text) => parseSetting('--threshold', THRESHOLD, text));

/** Takes 0.9, 90 and 90% alike. */
function parseLevel(text: string): number {
  const number = Number(text.replace(/%$/, ''));
  const level = number >= 1 ? number / 100 : number;
  if (level >= 0.5 && level < 1) return level;
  throw new InputError(`--intervals must be a share from 0.5 to under 1, such as 0.9 or 90%, not "${text}".`);
}

export const intervalsOption = (): Option =>
  new Option('--intervals [LEVEL]', 'cross-validate, and save prediction intervals with the model')
    .preset(String(DEFAULT_INTERVAL_LEVEL))
    .argParser(parseLevel);

/** What `--threshold` adds to a recipe. The study has the user's positive class. */
export function thresholdFor({ threshold }: Pick<Recipe, 'threshold'>, study: Study): Pick<Recipe, 'threshold'> {
  if (threshold === undefined) return {};
  if (hasTwoClasses(study))
    return { threshold: threshold === 'auto' ? threshold : seenFrom(positiveOf(study), threshold) };
  const { target, task, classes } = study;
  const instead = task === 'regression' ? 'is predicted as a number.' : `has ${classes.length}. Use --costs instead.`;
  throw new InputError(`--threshold is for two classes, and "${target}" ${instead}`);
}

/** The keys that a model gains in the JSON. */
export function decisionRecord(study: Study, decision?: Decision, intervals?: Intervals[]): object {
  return {
    threshold: decision?.threshold === undefined ? undefined : seenFrom(positiveOf(study), decision.threshold),
    predictionIntervals: intervals?.map(({ rule, test }) => ({
      level: rule.level,
      ...(test && { coverage: test.coverage.value, meanWidth: test.meanWidth }),
    })),
  };
}

/** Nothing where each model just predicts its likelier class. */
export function thresholdLines(study: Study, models: { name: string; decision?: Decision }[]): string[] {
  const lines = models.flatMap(({ name, decision }) =>
    decision?.threshold !== undefined && (decision.asked !== undefined || decision.costs)
      ? `${name} predicts ${thresholdInWords(decision.threshold, study)}, ${thresholdSource(decision)}.`
      : [],
  );
  const nested = models.some(({ decision }) => decision?.asked === 'auto' && decision.counts);
  return lines.length > 0 ? ['', ...lines, ...(nested ? [NESTED_THRESHOLD_NOTE] : [])] : [];
}

export function intervalLines(name: string, intervals: Intervals[] = []): string[] {
  const rows = intervals.map(({ rule, test }) => [
    `  ${formatNumber(100 * rule.level)}% intervals`,
    test ? `cover ${formatPercent(test.coverage.value)} of the test rows` : 'are ready for new rows',
    test ? `and are ${formatNumber(test.meanWidth)} wide on average` : '',
  ]);
  return rows.length > 0 ? ['', `${name}, from its cross-validated misses:`, ...layOut(rows, 'lll')] : [];
}
