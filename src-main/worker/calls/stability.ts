import type { Stability } from '$shared/stability';
import type { SettingValues } from '$shared/settings';
import type { TreeSettings } from '../../engine/learners/tree/method';
import { rootSplits, treePair } from '../../engine/learners/tree/stability';
import type { Setup } from '../../engine/validation/study';
import type { Job } from '../pool/job';
import { treeSetup } from '../store/fits';

/** `settings` are those of a fitted tree, so they are whole and have been checked. */
export async function stability(whole: Setup, settings: SettingValues, draw: number, job: Job): Promise<Stability> {
  const { setup } = await treeSetup(whole, job.strand());
  const [pair, roots] = await Promise.all([
    treePair(setup, settings as TreeSettings, draw, [job.strand(1), job.strand(1)]),
    draw === 0 ? rootSplits(setup, settings as TreeSettings, job.strand(2)) : null,
  ]);
  return { pair, roots };
}
