import { layOut, withMemory } from '../../kernels/arena';
import { COARSE_BINS, scratchFor } from '../../kernels/forest';
import { sharedArray } from '../../memory';
import { Random } from '../../random';
import { defineTask, type AnyTask, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import { targetMean } from '../../table/target';
import { binningTask, columnCount, emptyBins, fillBins, varyingColumns } from '../../trees/binning';
import { runningWeightsOf } from '../../validation/resample';
import { labelsOf, type Labels } from '../budget/draw';
import type { Need } from '../budget/need';
import type { Soil } from './grower';

/** On a very long table, fewer trees are grown at once than there are threads. */
const SCRATCH_BYTES = 2 ** 30;
const FINE_BINS = 4081;
const BINS_IN_ALL = 1e6;
/** A forest's thresholds need not be even, and on a wide table sorting more would take longer than growing the trees. */
const SAMPLE_PER_BIN = 3;

const targetTask = defineTask('forest.target', (data: Omit<Dataset, 'features'>) => ({
  target: gather(data.target, data.rows, sharedArray('f64', data.rows.length)),
  mean: targetMean(data),
  runningWeights: runningWeightsOf(data),
}));

export const SOIL_TASKS: AnyTask[] = [binningTask, targetTask];

export type Growth = Pick<Soil, 'columnsPerSplit' | 'minSplit' | 'maxDepth' | 'sampling'>;

const binsFor = ({ features }: Dataset, rows: number): number =>
  Math.max(COARSE_BINS, Math.min(FINE_BINS, rows + 1, Math.floor(BINS_IN_ALL / features.length)));

export function soilLayout(
  { features, classes }: Dataset,
  rows: number,
  threads: number,
): { at: Soil['at']; bytes: number; codeBytes: number; seats: number } {
  const codeBytes = 2 * columnCount(features) * rows;
  const seatBytes = scratchFor(rows, classes).bytes;
  const seats = Math.min(threads, Math.ceil(SCRATCH_BYTES / seatBytes));
  return { ...layOut({ codes: codeBytes, scratch: seats * seatBytes }), codeBytes, seats };
}

/** Without the finished trees. Each thread also bins a column, draws a bootstrap and builds a tree. */
export const soilNeed =
  (data: Dataset): Need =>
  (rows, threads) =>
    soilLayout(data, rows, threads).bytes +
    8 * columnCount(data.features) * binsFor(data, rows) +
    rows * (48 + 40 * threads);

/** The most that a full tree takes for each row that it draws: noise needs a split for every second one. */
export const TREE_BYTES_PER_ROW = 12;

/**
 * Bins the rows once, and lends them to `work` with scratch memory for `seats` growers. A pasted sample brings its own
 * `labels`, and the `memory` that all samples use.
 */
export function withSoil<T>(
  data: Dataset & { labels?: Labels; memory?: WebAssembly.Memory },
  growth: Growth,
  seed: number,
  run: Run,
  work: (prepared: { soil: Soil; mean: number[]; seats: number }) => Promise<T>,
): Promise<T> {
  const { features, rows, classes, labels = data } = data;
  const bins = emptyBins(features, binsFor(data, rows.length));
  const { at, bytes, codeBytes, seats } = soilLayout(data, rows.length, run.threads);
  return withMemory(
    bytes,
    async (memory) => {
      const { target, mean, runningWeights } = await run.spawn(targetTask, labelsOf(labels));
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
        ...growth,
      };
      return work({ soil, mean, seats });
    },
    data.memory,
  );
}
