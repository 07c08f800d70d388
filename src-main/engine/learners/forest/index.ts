import { SAMPLED_ROWS } from '$shared/forest';
import type { forest as spec } from '$shared/learners/forest';
import type { SettingsOf } from '$shared/settings';
import { defineTask, inLanes, ranges, type Run } from '../../run';
import { outputsOf, type Dataset } from '../../table/dataset';
import { importanceOf, type Bins } from '../../trees/binning';
import type { Trees } from '../../trees/tree';
import type { Sampling } from '../../validation/resample';
import type { Fit, FitRequest, Learner } from '../learner';
import { Grower, type Soil } from './grower';
import { OUT_OF_BAG_TASKS, OutOfBagError } from './out-of-bag';
import { PERMUTATION_TASKS } from './permutation';
import { PROXIMITY_TASKS } from './proximity';
import { sampleTask, treeRandom, type Bags } from './sample';
import { SOIL_TASKS, withSoil } from './soil';
import { castVotes } from './votes';

type Settings = SettingsOf<typeof spec>;

/** How bagging departs from a forest's bootstraps and averaged probabilities. */
interface Variation {
  sampling?: Sampling;
  votes?: boolean;
}

interface Grove {
  trees: Trees;
  /** By column. */
  gains: Float64Array;
}

/** Trees are grown in groves of about this much work, whatever the number of threads. */
const GROVE_SECONDS = 0.05;

const groveTask = defineTask(
  'forest.grove',
  (
    input: { soil: Soil; seat: number; seed: number; trees: [number, number]; share: number; votes?: boolean },
    context,
  ): Grove => {
    const grower = new Grower(input.soil, input.seat, context);
    for (let tree = input.trees[0]; tree < input.trees[1]; tree++) {
      grower.addTree(treeRandom(input.seed, tree));
      context.advance(input.share);
    }
    const trees = grower.builder.finish();
    if (input.votes) castVotes(trees, input.soil.classes);
    return { trees, gains: grower.gains };
  },
);

function columnsPerSplit({ features, classes }: Dataset, settings: Settings): number {
  if (settings.columnsPerSplit !== 'auto') return Math.min(settings.columnsPerSplit, features.length);
  return Math.floor(Math.max(Math.sqrt(features.length), classes ? 1 : features.length / 3));
}

function cost(data: Dataset, settings: Settings, rows = data.rows.length): number {
  return 4e-9 * settings.trees * rows * Math.log2(rows + 1) * (columnsPerSplit(data, settings) + 2);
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
  run: Run,
  { sampling, votes }: Variation,
): Promise<{ groves: Grove[]; mean: number[]; bins: Bins; bags: Bags; error?: OutOfBagError }> {
  const { data, settings, seed } = request;
  const growth = {
    columnsPerSplit: columnsPerSplit(data, settings),
    minSplit: settings.minSplit === 'auto' ? (data.classes ? 2 : 5) : settings.minSplit,
    maxDepth: settings.maxDepth,
    sampling,
  };
  return withSoil(data, growth, seed, run, async ({ soil, mean, seats }) => {
    const bags = { seed, rows: data.rows.length, runningWeights: soil.runningWeights, sampling };
    const error = await followError(request, bags, mean, run);
    const batches = ranges(settings.trees, cost(data, settings, sampling?.size) / GROVE_SECONDS);
    const groves = await inLanes(batches.length, seats, async (batch, seat) => {
      const trees = batches[batch];
      const grove = await run.spawn(groveTask, { soil, seat, seed, trees, share: 1 / settings.trees, votes });
      error?.add(batch, grove.trees);
      return grove;
    });
    return { groves, mean, bins: soil.bins, bags, error };
  });
}

export async function fitForest(request: FitRequest<Settings>, run: Run, variation: Variation = {}): Promise<Fit> {
  const { data, settings } = request;
  const { classes } = data;
  const { groves, mean, bins, bags, error } = await plant(request, run, variation);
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
    bags,
    details: {
      ...(await error?.finish()),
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
  cost,
  fit: fitForest,
};
