import { InputError } from '$shared/errors';
import { SAMPLE_SIZES, type Resampling } from '$shared/lab/lab';
import { sequence } from '../memory';
import { Random } from '../random';
import { defineTask } from '../run';
import type { Dataset } from '../table/dataset';
import { drawnRows } from '../table/sample';
import { gather, toBlocks, type Block } from '../table/table';
import { assignFolds, foldsWithin, splitOffFold } from '../validation/folds';
import { runningWeightsOf, Sampler } from '../validation/resample';
import { sampleOf } from './fit';
import type { Drawn, Population } from './population';

/** Enough that the largest sample is a small part of the pool. */
const MOST_ROWS = 5000;
const MOST_JUDGED = 500;
/** One of this many parts is kept out of every sample. */
const PARTS = 4;
/** A lone predictor loses this share of the rows at each end, or one outlier would squeeze the chart and decide the figures. */
const TAIL = 0.01;

/** A bounded copy of the learning rows, in memory. Its `rows` are those that samples are drawn from. */
export interface Pool extends Dataset {
  judged: Int32Array;
}

/** Also without the rows whose cell is missing. A column that would have only one value left keeps its tails. */
function withoutTails(rows: Int32Array, cells: Float64Array): Int32Array {
  const sorted = cells.filter(Number.isFinite).sort();
  const last = sorted.length - 1;
  const tail = Math.floor(TAIL * sorted.length);
  const cut = sorted[tail] < sorted[last - tail] ? tail : 0;
  return rows.filter((_, place) => cells[place] >= sorted[cut] && cells[place] <= sorted[last - cut]);
}

export const poolTask = defineTask(
  'lab.pool',
  ({ data, column, positive, seed }: Resampling & { data: Dataset; seed: number }, context): Pool => {
    const random = new Random(seed, 'lab pool');
    const features = column === null ? data.features : [data.features[column]];
    const drawn = drawnRows(data.rows, MOST_ROWS, random);
    const rows = column === null ? drawn : withoutTails(drawn, gather(features[0].blocks, drawn));
    const copied = (blocks: Block[]): Block[] => {
      context.advance(0);
      return toBlocks(gather(blocks, rows));
    };
    const target = gather(data.target, rows);
    const copy: Dataset = {
      features: features.map(({ levels, blocks }) => ({ levels, blocks: copied(blocks) })),
      target: toBlocks(data.classes ? target.map((code) => +(code === positive)) : target),
      weights: data.weights && copied(data.weights),
      grouping: data.grouping && { ...data.grouping, keys: copied(data.grouping.keys) },
      classes: 0,
      rows: sequence(rows.length),
    };
    const parts = rows.length > SAMPLE_SIZES[0] ? foldsWithin(copy, PARTS) : 0;
    if (parts < 2) throw new InputError('There are too few learning rows with a value to resample.');
    // Groups stay whole, and of periods the latest is judged on.
    const { kept, heldOut } = splitOffFold(copy.rows, assignFolds(copy, parts, random), 0);
    return { ...copy, rows: kept, judged: drawnRows(heldOut, MOST_JUDGED, random) };
  },
);

/** The pool stands for the population, so rows are drawn with replacement, in proportion to their weights. */
export function resampled(pool: Pool): Population {
  const { features, target, weights, judged } = pool;
  const running = runningWeightsOf(pool);
  return {
    judged: { features, rows: judged },
    actual: gather(target, judged),
    weights: weights && gather(weights, judged),
    draw(size, random): Drawn {
      const { places, counts } = new Sampler(pool.rows.length, running, { size, replace: true }).draw(random);
      const rows = Int32Array.from([...places].flatMap((place) => Array<number>(counts[place]).fill(pool.rows[place])));
      const columns = features.map(({ blocks }) => gather(blocks, rows));
      const own = features.map(({ levels }, feature) => ({ levels, blocks: [columns[feature]] }));
      const y = gather(target, rows);
      return { data: sampleOf({ features: own, rows: sequence(size) }, y), x: columns[0], y };
    },
  };
}
