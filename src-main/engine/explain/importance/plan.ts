import { sequence, sharedArray, sharedCopy } from '../../memory';
import type { Predictor } from '../../model/model';
import { usedFeatures } from '../../model/used-features';
import { Random } from '../../random';
import { defineTask } from '../../run';
import type { Dataset } from '../../table/dataset';
import { drawnRows } from '../../table/sample';
import { gather, type Block } from '../../table/table';

/** A wide table gets fewer rows and repeats, so that its figures take no more room than a narrow one's. */
const ROWS = { least: 100, most: 2000, cells: 1e6 };
const REPEATS = { least: 2, most: 5, cells: 2.5e6 };

/**
 * A sample of held-out rows in a random order, and the shuffles of it. Draw `d` is item `d % items` with one cell at a
 * time taken from item `donors[d]`, so any number of draws from the first is a fair sample. All models get the same.
 */
export interface Plan {
  predictor: Predictor;
  /** By which a class is picked. */
  costs?: number[][];
  classes: number;
  /** By feature. */
  levels: number[];
  used: number[];
  items: number;
  /** By feature, then item. */
  cells: Float64Array;
  target: Float64Array;
  weights: Float64Array;
  /** By item: the first item of its group, or itself. */
  units: Int32Array;
  donors: Int32Array;
  /** By place in `used`, then draw: the rise in each loss. They are filled as the draws are made. */
  rises: Record<'squared' | 'plain', Float64Array>;
}

const within = ({ least, most, cells }: typeof ROWS, each: number): number =>
  Math.max(least, Math.min(most, Math.floor(cells / each)));

/** Each repeat is one cycle through the items, so none keeps its own cell, which would pull a rise towards zero. */
function donorsOf(items: number, repeats: number, random: Random): Int32Array {
  const donors = sharedArray('i32', items * repeats);
  for (let repeat = 0; repeat < repeats; repeat++) {
    const cycle = random.shuffle(sequence(items));
    cycle.forEach((item, place) => (donors[repeat * items + item] = cycle[(place + 1) % items]));
  }
  return donors;
}

export const planTask = defineTask(
  'importance.plan',
  (input: Pick<Plan, 'predictor' | 'costs'> & { data: Dataset; seed: number }): Plan => {
    const { predictor, costs, data, seed } = input;
    const { features, grouping } = data;
    const random = new Random(seed, 'importance');
    const rows = drawnRows(data.rows, within(ROWS, features.length), random);
    const items = rows.length;
    const order = random.shuffle(sequence(items));
    const read = (blocks: Block[]): Float64Array => gather([gather(blocks, rows)], order);
    const cells = sharedArray('f64', items * features.length);
    features.forEach(({ blocks }, feature) => cells.set(read(blocks), feature * items));
    const groups = grouping?.by === 'groups' ? read(grouping.keys) : null;
    const donors = donorsOf(items, within(REPEATS, items * features.length), random);
    const used = usedFeatures(predictor, features.length);
    const [squared, plain] = [0, 1].map(() => sharedArray('f64', used.length * donors.length));
    return {
      predictor,
      costs,
      classes: data.classes,
      levels: features.map(({ levels }) => levels),
      used,
      items,
      cells,
      target: sharedCopy('f64', read(data.target)),
      weights: data.weights ? sharedCopy('f64', read(data.weights)) : sharedArray('f64', items).fill(1),
      units: sequence(items).map((item) => (groups ? groups.indexOf(groups[item]) : item)),
      donors,
      rises: { squared, plain },
    };
  },
);
