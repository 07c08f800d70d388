import type { FitDetails } from '$shared/results';
import type { SettingValues } from '$shared/settings';
import { sharedArray } from '../../memory';
import { deriveSeed, Random } from '../../random';
import { defineTask, inLanes, partOf, type AnyTask, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { cellAt, toBlocks } from '../../table/table';
import { targetMeanTask } from '../../table/target';
import { Sampler, type Sampling } from '../../validation/resample';
import type { Fit, FitRequest, Learner } from '../learner';

export interface Member {
  learner: Learner<SettingValues>;
  settings: SettingValues;
}

/** A row that is drawn twice gets twice its weight, so that a member's own validation cannot meet it on both sides. */
const sampleTask = defineTask(
  'bagging.sample',
  (
    input: Pick<Dataset, 'rows' | 'weights'> & { sampling: Sampling; seed: number },
  ): Pick<Dataset, 'rows' | 'weights'> => {
    const { rows, weights, sampling, seed } = input;
    const { places, counts } = new Sampler(rows.length, null, sampling).draw(new Random(seed, 'sample'));
    const drawn = sharedArray('i32', places.length);
    places.forEach((place, i) => (drawn[i] = rows[place]));
    if (!sampling.replace) return { rows: drawn, weights };
    const repeated = new Float64Array(rows.at(-1)! + 1);
    drawn.forEach((row, i) => (repeated[row] = counts[places[i]] * (weights ? cellAt(weights, row) : 1)));
    return { rows: drawn, weights: toBlocks(repeated) };
  },
);

export const MEMBER_TASKS: AnyTask[] = [sampleTask, targetMeanTask];

export function meanImportance(details: Pick<FitDetails, 'importance'>[], says?: number[]): number[] | undefined {
  const sums = details[0].importance?.map((_, feature) =>
    details.reduce((sum, { importance }, member) => sum + (says?.[member] ?? 1) * (importance?.[feature] ?? 0), 0),
  );
  const total = sums?.reduce((sum, share) => sum + share, 0) || 1;
  return sums?.map((sum) => sum / total);
}

/** Fits any learner to each of `count` samples. */
export async function bagMembers(
  { data, seed, purpose }: FitRequest<unknown>,
  { learner, settings }: Member,
  { count, sampling, votes }: { count: number; sampling: Sampling; votes: boolean },
  run: Run,
): Promise<Fit> {
  const { rows, target, weights, classes } = data;
  const memberRun = partOf(run, 1 / count);
  // No more at once than there are threads, since each holds working memory.
  const fits = await inLanes(count, run.threads, async (member) => {
    const own = deriveSeed(seed, 'member', member);
    const sample = await run.spawn(sampleTask, { rows, weights, sampling, seed: own });
    const { predictor, details } = await learner.fit(
      { data: { ...data, ...sample }, settings, seed: own, purpose },
      memberRun,
    );
    return { predictor, importance: details.importance };
  });
  const members = fits.map(({ predictor }) => predictor);
  const { costs } = members[0];
  return {
    predictor: {
      form: 'committee',
      rule: votes ? 'vote' : 'average',
      members,
      says: members.map(() => 1),
      ...(classes > 0 && { prior: await run.spawn(targetMeanTask, { target, weights, classes, rows }) }),
      // Votes have heeded the costs already.
      ...(costs && !votes && { costs }),
    },
    details: {
      facts: [{ label: 'Members', value: count }],
      importance: meanImportance(fits),
    },
  };
}
