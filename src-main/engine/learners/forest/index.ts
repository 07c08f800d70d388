import { SAMPLED_ROWS } from '$shared/forest';
import type { forest as spec } from '$shared/learners/forest';
import type { SettingsOf } from '$shared/settings';
import { layOut, withMemory } from '../../kernels/arena';
import { COARSE_BINS, scratchFor } from '../../kernels/forest';
import { sharedArray } from '../../memory';
import { Random } from '../../random';
import { defineTask, ranges, settle, type Run } from '../../run';
import { outputsOf, type Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import { targetMean } from '../../table/target';
import { binningTask, emptyBins, fillBins, importanceOf, varyingColumns, type Bins } from '../../trees/binning';
import type { Trees } from '../../trees/tree';
import { runningWeightsOf } from '../../validation/resample';
import type { FitRequest, Learner } from '../learner';
import { Grower, type Soil } from './grower';
import { OUT_OF_BAG_TASKS, OutOfBagError } from './out-of-bag';
import { permutationTask } from './permutation';
import { PROXIMITY_TASKS } from './proximity';
import { sampleTask, treeRandom, type Bags } from './sample';

type Settings = SettingsOf<typeof spec>;

interface Grove {
  trees: Trees;
  /** By column. */
  gains: Float64Array;
}

/** On a very long table, fewer trees are grown at once than there are threads. */
const SCRATCH_BYTES = 2 ** 30;
const FINE_BINS = 4081;
const BINS_IN_ALL = 1e6;
/** A forest's thresholds need not be even, and on a wide table sorting more would take longer than growing the trees. */
const SAMPLE_PER_BIN = 3;
/** Trees are grown in groves of about this much work, whatever the number of threads. */
const GROVE_SECONDS = 0.05;

const targetTask = defineTask('forest.target', (data: Omit<Dataset, 'features'>) => ({
  target: gather(data.target, data.rows, sharedArray('f64', data.rows.length)),
  mean: targetMean(data),
  runningWeights: runningWeightsOf(data),
}));

const groveTask = defineTask(
  'forest.grove',
  (input: { soil: Soil; seat: number; seed: number; trees: [number, number]; share: number }, context): Grove => {
    const grower = new Grower(input.soil, input.seat, context);
    for (let tree = input.trees[0]; tree < input.trees[1]; tree++) {
      grower.addTree(treeRandom(input.seed, tree));
      context.advance(input.share);
    }
    return { trees: grower.builder.finish(), gains: grower.gains };
  },
);

function columnsPerSplit({ features, classes }: Dataset, settings: Settings): number {
  if (settings.columnsPerSplit !== 'auto') return Math.min(settings.columnsPerSplit, features.length);
  return Math.floor(Math.max(Math.sqrt(features.length), classes ? 1 : features.length / 3));
}

function cost(data: Dataset, settings: Settings): number {
  const rows = data.rows.length;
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
): Promise<{ groves: Grove[]; mean: number[]; bins: Bins; bags: Bags; error?: OutOfBagError }> {
  const { data, settings, seed } = request;
  const { features, rows, classes } = data;
  const fineBins = Math.min(FINE_BINS, rows.length + 1, Math.floor(BINS_IN_ALL / features.length));
  const bins = emptyBins(features, Math.max(COARSE_BINS, fineBins));
  const codeBytes = 2 * bins.count.length * rows.length;
  const seatBytes = scratchFor(rows.length, classes).bytes;
  const seats = Math.min(run.threads, Math.ceil(SCRATCH_BYTES / seatBytes));
  const { at, bytes } = layOut({
    codes: codeBytes,
    scratch: seats * seatBytes,
  });
  return withMemory(bytes, async (memory) => {
    const { target, mean, runningWeights } = await run.spawn(targetTask, {
      target: data.target,
      weights: data.weights,
      classes,
      rows,
    });
    const codes = new Uint8Array(memory.buffer, at.codes, codeBytes);
    await fillBins(
      bins,
      { features, rows, learningRows: rows.length, sampleRows: bins.stride * SAMPLE_PER_BIN, fewestRows: 1, codes },
      new Random(seed, 'bins'),
      run,
    );
    const soil: Soil = {
      memory,
      at,
      bins,
      target,
      runningWeights,
      classes,
      columns: varyingColumns(bins),
      columnsPerSplit: columnsPerSplit(data, settings),
      minSplit: settings.minSplit === 'auto' ? (classes ? 2 : 5) : settings.minSplit,
      maxDepth: settings.maxDepth,
    };
    const bags = { seed, rows: rows.length, runningWeights };
    const error = await followError(request, bags, mean, run);
    const batches = ranges(settings.trees, cost(data, settings) / GROVE_SECONDS);
    const groves: Grove[] = [];
    let taken = 0;
    await settle(
      Array.from({ length: seats }, async (_, seat) => {
        for (let batch; (batch = taken++) < batches.length;) {
          groves[batch] = await run.spawn(groveTask, {
            soil,
            seat,
            seed,
            trees: batches[batch],
            share: 1 / settings.trees,
          });
          error?.add(batch, { trees: groves[batch].trees, first: batches[batch][0] });
        }
      }),
    );
    return { groves, mean, bins, bags, error };
  });
}

export const forest: Learner<Settings> = {
  tasks: [binningTask, targetTask, groveTask, sampleTask, permutationTask, ...OUT_OF_BAG_TASKS, ...PROXIMITY_TASKS],
  cost,
  async fit(request, run) {
    const { data, settings } = request;
    const { classes } = data;
    const { groves, mean, bins, bags, error } = await plant(request, run);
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
  },
};
