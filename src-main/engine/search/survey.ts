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
import type { Family } from './family';
import { lossesTask } from './losses';
import type { Venue } from './venue';

/** The shares of the budget that one learner's first look, and all of them, may take. */
const SHARE = { each: 0.12, all: 0.25 };
const SAMPLE = { leastRows: 500, rowsASecond: 70, cellsASecond: 20_000 };
/** Ensembles of trees gain more than the others from the rows that a sample lacks. */
const HEAD_START = new Map([
  ['boosting', 0.75],
  ['forest', 0.9],
]);

export interface Glimpse {
  family: Family;
  /** Comparable between the learners of one survey. */
  loss: number;
}

interface Terms {
  first: RowSplit;
  partOf: Uint8Array;
  budget: number;
  /** For a second survey, after one that came to nothing: a smaller sample, and twice the time. */
  patient: boolean;
}

/** Fits each learner once, on a sample of the first split, to see how good and how slow it is. Best first. */
export async function survey(
  setup: Setup,
  families: Family[],
  { first, partOf, budget, patient }: Terms,
  venue: Venue,
): Promise<Glimpse[]> {
  const { learning, columns, seed, study } = setup;
  const affordable = budget * Math.min(SAMPLE.rowsASecond, SAMPLE.cellsASecond / studyExtent(study).width);
  const size = Math.ceil(Math.max(SAMPLE.leastRows, patient ? affordable / 4 : affordable));
  const sampled = size < first.kept.length;
  const data = { ...learning, rows: spacedRows(first.kept, size) };
  const rows = spacedRows(first.heldOut, size);

  async function predicted(family: Family, run: Run): Promise<Predicted> {
    if (!sampled) return predictSplit(setup, family.recipe(), 0, run);
    const { learner, settings } = resolveRecipe(family.recipe(), columns);
    const { predictor } = await learner.fit({ data, settings, seed, purpose: 'fold' }, run);
    return { rows, predictions: await predictOnThreads(predictor, data.features, rows, run) };
  }

  const allowed = (share: number): number => (patient ? 2 : 1) * share * budget;
  const end = venue.elapsed() + allowed(SHARE.all);
  const glimpses = await inLanes(families.length, venue.run.threads, async (place): Promise<Glimpse[]> => {
    const family = families[place];
    try {
      const until = Math.min(end, venue.elapsed() + allowed(SHARE.each));
      const look = await venue.attempt(until, (run) => predicted(family, run));
      if (look) {
        family.timed(family.recipe(), data, look.seconds);
        const { total } = await venue.run.spawn(lossesTask, { data, predicted: look.value, split: 0, partOf });
        return [{ family, loss: total * ((sampled && HEAD_START.get(family.kind)) || 1) }];
      }
      family.fate = 'slow';
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      [family.fate, family.reason] = ['failed', error.message];
    }
    return [];
  });
  return glimpses.flat().sort((a, b) => a.loss - b.loss);
}
