import { sequence, sharedArray } from '../../memory';
import type { Knn } from '../../model/knn';
import { Random } from '../../random';
import { defineTask, inLanes, partOf, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import { assignFolds, foldsWithin, splitOffFold } from '../../validation/folds';
import type { Subsample } from '../forest/sample';
import { buildIndex } from './build';
import type { Judge } from './tuning';

const FOLDS = 5;

export const votersTask = defineTask(
  'knn.voters',
  ({ rows, target, weights }: Dataset): Pick<Knn, 'target' | 'weights'> => ({
    target: gather(target, rows, sharedArray('f64', rows.length)),
    ...(weights && { weights: gather(weights, rows, sharedArray('f64', rows.length)) }),
  }),
);

export const foldsTask = defineTask('knn.folds', (input: { data: Dataset; sample: Subsample; seed: number }) => {
  const { data, sample, seed } = input;
  const folds = foldsWithin(data, FOLDS);
  const foldOf = assignFolds(data, folds, new Random(seed, 'neighbours'));
  return Array.from({ length: folds }, (_, fold) => ({
    rows: splitOffFold(data.rows, foldOf, fold).kept,
    places: sequence(sample.rows.length).filter((place) => foldOf[sample.places[place]] === fold),
  })).filter(({ places }) => places.length > 0);
});

/** A row is judged by all the others, unless that would let its own group or period speak for it: then by the other folds. */
export async function judgesOf(model: Knn, data: Dataset, sample: Subsample, seed: number, run: Run): Promise<Judge[]> {
  if (!data.grouping) return [{ model, places: sequence(sample.rows.length), hasRows: true }];
  const bare = { ...data, features: [] };
  const folds = await run.spawn(foldsTask, { data: bare, sample, seed });
  const { preparation, distance } = model;
  return inLanes(folds.length, run.threads, async (fold) => {
    const { rows, places } = folds[fold];
    const index = await buildIndex({ preparation, distance, features: data.features, rows }, partOf(run, 0));
    return { model: { ...model, index, ...(await run.spawn(votersTask, { ...bare, rows })) }, places, hasRows: false };
  });
}
