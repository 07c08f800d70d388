import { InputError } from '$shared/errors';
import { studyExtent } from '$shared/extent';
import { resolveRecipe } from '../learners';
import { predictOnThreads } from '../model/predict';
import { inLanes, type Run } from '../run';
import { spacedRows } from '../table/sample';
import type { Predicted } from '../validation/evaluate';
import type { RowSplit } from '../validation/folds';
import { predictSplit } from '../validation/held-out';
import type { Setup } from '../validation/study';
import type { Budget } from './budget';
import type { Family } from './family';
import { lossesTask } from './losses';
import type { Venue } from './venue';

/** The shares of the budget that one learner's look at the sample may take, all of those, and the looks at a whole split. */
const SHARE = { each: 0.1, sampled: 0.2, whole: 0.2 };
const SAMPLE = { leastRows: 500, rowsASecond: 70, cellsASecond: 20_000 };
/** The learners that go on from the sample to a whole split. */
const FINALISTS = 3;
/** A learner with this multiple of the best loss is far behind. */
const BEHIND = 1.7;
/** Boosting gains more than the others from the rows that a sample lacks. */
const BOOSTING_HEAD_START = 0.75;

export interface Glimpse {
  family: Family;
  behind: boolean;
}

interface Look {
  family: Family;
  loss: number;
}

interface Terms {
  first: RowSplit;
  partOf: Uint8Array;
  budget: Budget;
  /** For a second survey, after one that came to nothing: a smaller sample, and twice the time. */
  patient: boolean;
}

/** Best first. */
function ranking(looks: Look[], headStart: number): Glimpse[] {
  const best = Math.min(...looks.map(({ loss }) => loss));
  return looks
    .map(({ family, loss }) => ({ family, loss: family.kind === 'boosting' ? headStart * loss : loss }))
    .sort((a, b) => a.loss - b.loss)
    .map(({ family, loss }) => ({ family, behind: loss > BEHIND * best }));
}

/** Fits each learner once on the first split, or on a sample of it, to see how good and how slow it is. Best first. */
export async function survey(
  setup: Setup,
  families: Family[],
  { first, partOf, budget, patient }: Terms,
  venue: Venue,
): Promise<Glimpse[]> {
  const { learning, columns, seed, study } = setup;
  const allowed = (share: number): number => (patient ? 2 : 1) * share * budget.seconds;

  async function predicted(family: Family, rows: Int32Array, run: Run): Promise<Predicted> {
    if (rows === first.kept) return predictSplit(setup, family.recipe(), 0, run);
    const { learner, settings } = resolveRecipe(family.recipe(), columns);
    const { predictor } = await learner.fit({ data: { ...learning, rows }, settings, seed, purpose: 'fold' }, run);
    const judged = spacedRows(first.heldOut, rows.length);
    return { rows: judged, predictions: await predictOnThreads(predictor, learning.features, judged, run) };
  }

  async function lookAt(some: Family[], rows: Int32Array, each: number, all: number): Promise<Look[]> {
    const data = { ...learning, rows };
    const end = venue.elapsed() + all;
    const looks = await inLanes(some.length, venue.run.threads, async (place): Promise<Look[]> => {
      const family = some[place];
      try {
        const look = await venue.attempt(Math.min(end, venue.elapsed() + each), (run) => predicted(family, rows, run));
        if (look) {
          family.timed(family.recipe(), data, look.seconds);
          const { total } = await venue.run.spawn(lossesTask, { data, predicted: look.value, split: 0, partOf });
          return [{ family, loss: total }];
        }
        family.fate = 'slow';
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        [family.fate, family.reason] = ['failed', error.message];
      }
      return [];
    });
    return looks.flat();
  }

  const affordable = budget.seconds * Math.min(SAMPLE.rowsASecond, SAMPLE.cellsASecond / studyExtent(study).width);
  const sample = spacedRows(first.kept, Math.ceil(Math.max(SAMPLE.leastRows, patient ? affordable / 4 : affordable)));
  const looks = await lookAt(families, sample, allowed(SHARE.each), allowed(SHARE.sampled));
  if (sample === first.kept) return ranking(looks, 1);

  // Neither a loss nor a time carries over well from a sample. A whole split tells, and counts towards cross-validation.
  const glimpses = ranking(looks, BOOSTING_HEAD_START);
  const finalists = glimpses
    .filter(({ family, behind }) => !behind && budget.toValidate(family) < 2 * budget.seconds)
    .slice(0, FINALISTS)
    .map(({ family }) => family);
  const proven = ranking(await lookAt(finalists, first.kept, allowed(SHARE.whole), allowed(SHARE.whole)), 1);
  return [...proven, ...glimpses.filter(({ family }) => !proven.some((other) => other.family === family))];
}
