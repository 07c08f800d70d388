import { ranges } from '../../run';
import type { Dataset } from '../../table/dataset';
import { foldsWithin } from '../../validation/folds';
import type { Learner } from '../learner';
import { viewTree } from './describe';
import { classSettingsOf } from './method';
import { dealTask, finalTask, foldTask, sortTask, type TreeSettings } from './tasks';

const PRUNING_FOLDS = 10;
/** The work of sorting the columns, in trees. */
const SORTING_WORK = 1;
/** At most, for a tree that is grown out on noise, with its surrogates. */
const NODE_BYTES_PER_ROW = 200;
const MODEL_BYTES_PER_ROW = 30;

function foldsFor(data: Dataset, { prune }: TreeSettings): number {
  return prune === 'none' || data.rows.length < 2 ? 0 : foldsWithin(data, PRUNING_FOLDS);
}

/** CART (Breiman, Friedman, Olshen and Stone, 1984). */
export const tree: Learner<TreeSettings> = {
  tasks: [sortTask, dealTask, foldTask, finalTask],

  cost(data, settings) {
    const levels = Math.min(settings.maxDepth, Math.log2(data.rows.length + 1));
    return (
      6e-9 * data.rows.length * (data.features.length + 2) * levels * (foldsFor(data, settings) + 1 + SORTING_WORK)
    );
  },

  // The sorted columns, and on each thread a copy of them and the nodes of a tree.
  need:
    ({ features }) =>
    (rows, threads) =>
      rows * (4 * features.length + threads * (4 * features.length + NODE_BYTES_PER_ROW)),
  keeps: () => MODEL_BYTES_PER_ROW,

  async fit({ data, settings, seed, purpose }, run) {
    const { features, rows } = data;
    // Refuses a mistyped class before any work is done.
    if (data.classes) classSettingsOf(data, settings);
    const folds = foldsFor(data, settings);
    const share = 1 / (folds + 1 + SORTING_WORK);
    const sorting = ranges(features.length, 2 * run.threads).map(([start, end]) =>
      run.spawn(sortTask, {
        features: features.slice(start, end),
        rows,
        share: (SORTING_WORK * share * (end - start)) / features.length,
      }),
    );
    const seedbed = { data, settings, columns: (await Promise.all(sorting)).flat(), share };
    const foldOf = folds ? await run.spawn(dealTask, { data, folds, seed }) : new Uint8Array(0);
    const curves = await Promise.all(
      Array.from({ length: folds }, (_, fold) => run.spawn(foldTask, { ...seedbed, foldOf, fold })),
    );
    const { predictor, details, view } = await run.spawn(finalTask, { ...seedbed, curves, purpose });
    return { predictor, details, ...(purpose === 'final' && { viewTree: (columns) => viewTree(view, columns) }) };
  },
};
