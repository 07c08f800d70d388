import { layOut, withMemory } from '../../kernels/arena';
import { COARSE_BINS, scratchFor } from '../../kernels/forest';
import { sharedArray } from '../../memory';
import { Random } from '../../random';
import { defineTask, type AnyTask, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import { targetMean } from '../../table/target';
import { binningTask, emptyBins, fillBins, varyingColumns } from '../../trees/binning';
import { runningWeightsOf } from '../../validation/resample';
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

/** Bins the rows once, and lends them to `work` with scratch memory for `seats` growers. */
export function withSoil<T>(
  data: Dataset,
  growth: Pick<Soil, 'columnsPerSplit' | 'minSplit' | 'maxDepth' | 'sampling'>,
  seed: number,
  run: Run,
  work: (prepared: { soil: Soil; mean: number[]; seats: number }) => Promise<T>,
): Promise<T> {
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
    const soil: Soil = { memory, at, bins, target, runningWeights, classes, columns: varyingColumns(bins), ...growth };
    return work({ soil, mean, seats });
  });
}
