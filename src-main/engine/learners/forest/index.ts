import { SAMPLED_ROWS } from '$shared/forest';
import type { forest as spec } from '$shared/learners/forest';
import type { SettingsOf } from '$shared/settings';
import type { Run } from '../../run';
import { outputsOf, type Dataset } from '../../table/dataset';
import { importanceOf } from '../../trees/binning';
import type { Sampling } from '../../validation/resample';
import { noteRows } from '../budget';
import type { Need } from '../budget/need';
import type { Fit, FitRequest, Learner } from '../learner';
import { groveTask, growGroves, secondsFor, type Planted, type Planting } from './groves';
import { OUT_OF_BAG_TASKS, OutOfBagError } from './out-of-bag';
import { paste } from './pasting';
import { PERMUTATION_TASKS } from './permutation';
import { PROXIMITY_TASKS } from './proximity';
import { sampleTask, type Bags } from './sample';
import { SOIL_TASKS, soilNeed, TREE_BYTES_PER_ROW, withSoil } from './soil';

type Settings = SettingsOf<typeof spec>;

/** How bagging departs from a forest's bootstraps and averaged probabilities. */
interface Variation {
  sampling?: Sampling;
  votes?: boolean;
}

function columnsPerSplit({ features, classes }: Dataset, settings: Settings): number {
  if (settings.columnsPerSplit !== 'auto') return Math.min(settings.columnsPerSplit, features.length);
  return Math.floor(Math.max(Math.sqrt(features.length), classes ? 1 : features.length / 3));
}

/** Each tree draws at most `drawn` rows. */
export function forestNeed(data: Dataset, { trees }: Settings, drawn = Infinity): Need {
  const soil = soilNeed(data);
  return (rows, threads) => soil(rows, threads) + trees * TREE_BYTES_PER_ROW * Math.min(rows, drawn);
}

/** Only a final fit that somebody watches pays for it. */
async function followError(
  { data, judgedOn = data, settings, seed, purpose, watch }: FitRequest<Settings>,
  bags: Bags,
  mean: number[],
  run: Run,
): Promise<OutOfBagError | undefined> {
  if (purpose !== 'final' || !watch) return undefined;
  const sample = await run.spawn(sampleTask, { data: judgedOn, most: SAMPLED_ROWS.outOfBag, seed });
  const error = new OutOfBagError({ features: data.features, sample, bags }, mean, settings.trees, run);
  watch(() => error.curve());
  return error;
}

function plant(
  request: FitRequest<Settings>,
  planting: Planting,
  run: Run,
): Promise<Planted & { bags: Bags; error?: OutOfBagError }> {
  const { data, seed } = request;
  const { growth, trees } = planting;
  return withSoil(data, growth, seed, run, async ({ soil, mean, seats }) => {
    const bags = { seed, rows: data.rows.length, runningWeights: soil.runningWeights, sampling: growth.sampling };
    const error = await followError(request, bags, mean, run);
    const groves = await growGroves(soil, seats, planting, [0, trees], run, (place, grove) => error?.add(place, grove));
    return { groves, mean, bins: soil.bins, bags, error };
  });
}

export async function fitForest(
  request: FitRequest<Settings>,
  run: Run,
  { sampling, votes }: Variation = {},
): Promise<Fit> {
  const { data, settings, seed, memory } = request;
  const growth = {
    columnsPerSplit: columnsPerSplit(data, settings),
    minSplit: settings.minSplit === 'auto' ? (data.classes ? 2 : 5) : settings.minSplit,
    maxDepth: settings.maxDepth,
    sampling,
  };
  const planting = { growth, trees: settings.trees, seed, votes, share: 1 / settings.trees };
  const outcome = memory ? await paste(data, planting, memory, run) : { roomy: run };
  if ('roomy' in outcome) {
    const { bags, error, ...planted } = await plant(request, planting, outcome.roomy);
    const { predictor, details } = forestOf(request, planted);
    return { predictor, bags, details: { ...(await error?.finish()), ...details } };
  }
  const { predictor, details } = forestOf(request, outcome);
  details.facts.push({ label: ROWS_IN_A_SAMPLE, value: outcome.rowsPerTree });
  return { predictor, details: noteRows(details, outcome.rowsMet, data.rows.length, outcome.how) };
}

export const ROWS_IN_A_SAMPLE = 'Rows in a sample';

function forestOf({ data, settings }: FitRequest<Settings>, { groves, mean, bins }: Planted): Fit {
  const { classes } = data;
  // The classes' shares count as one more vote, so that no class that was seen is ever called impossible.
  const votes = settings.trees + (classes ? 1 : 0);
  const leaves = groves.reduce((sum, { trees }) => sum + trees.cuts.length + trees.roots.length, 0);
  return {
    predictor: {
      form: 'trees',
      base: mean.map((share) => (classes ? share / votes : 0)),
      scale: 1 / votes,
      leafWidth: outputsOf(data),
      link: 'identity',
      groves: groves.map(({ trees }) => trees),
    },
    details: {
      facts: [
        { label: 'Trees', value: settings.trees },
        { label: 'Leaves per tree', value: Math.round(leaves / settings.trees) },
        { label: 'Columns per split', value: columnsPerSplit(data, settings) },
      ],
      importance: importanceOf(
        bins,
        groves.map(({ gains }) => gains),
      ),
    },
  };
}

export const forest: Learner<Settings> = {
  tasks: [...SOIL_TASKS, groveTask, sampleTask, ...PERMUTATION_TASKS, ...OUT_OF_BAG_TASKS, ...PROXIMITY_TASKS],
  cost: (data, settings) => secondsFor(settings.trees, data.rows.length, columnsPerSplit(data, settings)),
  need: forestNeed,
  keeps: (_, { trees }) => trees * TREE_BYTES_PER_ROW,
  pages: true,
  fit: fitForest,
};
