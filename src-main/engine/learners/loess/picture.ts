import type { LoessPicture, LoessView } from '$shared/loess';
import { sequence } from '../../memory';
import type { Loess } from '../../model/loess';
import { predict } from '../../model/predict';
import { defineTask, type TaskContext } from '../../run';
import type { Dataset } from '../../table/dataset';
import { spacedRows } from '../../table/sample';
import { sortedNumbers } from '../../table/sort';
import { gather, toBlocks } from '../../table/table';

const SAMPLED_ROWS = 1000;
const CURVE_POINTS = { alone: 200, sliced: 40 };

/** The sample's rows in up to three groups by a column, with equal cells together and missing ones in the middle. */
function thirdsBy(cells: Float64Array): number[][] {
  const sorted = sortedNumbers(cells);
  const [low, high] = [1, 2].map((third) => sorted[Math.floor((third * (sorted.length - 1)) / 3)]);
  const thirds: number[][] = [[], [], []];
  cells.forEach((cell, row) => thirds[cell <= low ? 0 : cell > high ? 2 : 1].push(row));
  return thirds.filter((rows) => rows.some((row) => !Number.isNaN(cells[row])));
}

/** The fit along one predictor, as far as some rows of the sample reach, with the others at those rows' medians. */
function slice(
  loess: Loess,
  columns: Float64Array[],
  along: number,
  rows: number[],
  context: TaskContext,
): { medians: number[]; curve: LoessView['slices'][number]['curve'] } {
  const sorted = columns.map((cells) => sortedNumbers(Float64Array.from(rows, (row) => cells[row])));
  const medians = sorted.map((cells) => cells[cells.length >> 1] ?? NaN);
  const own = sorted[along];
  const count = own.length === 0 ? 0 : columns.length > 1 ? CURVE_POINTS.sliced : CURVE_POINTS.alone;
  const places = Float64Array.from({ length: count }, (_, i) => own[0] + (i / (count - 1)) * (own.at(-1)! - own[0]));
  const features = medians.map((median, feature) => ({
    levels: 0,
    blocks: toBlocks(feature === along ? places : places.map(() => median)),
  }));
  const values = predict(loess, features, sequence(count), undefined, context);
  return { medians, curve: Array.from(places, (x, i) => ({ x, y: values[i] })) };
}

export const pictureTask = defineTask(
  'loess.picture',
  (input: { loess: Loess; data: Dataset; dates: boolean[]; logged: boolean }, context): LoessPicture => {
    const { loess, data, dates, logged } = input;
    const sample = spacedRows(data.rows, SAMPLED_ROWS);
    const columns = data.features.map(({ blocks }) => gather(blocks, sample));
    const varies = loess.axes.map(({ low, high }, feature) => low < high && !columns[feature].every(Number.isNaN));
    const views = columns.map((cells, along): LoessView => {
      const by = varies.findIndex((varied, feature) => varied && feature !== along);
      const groups = by < 0 ? [[...cells.keys()]] : thirdsBy(columns[by]);
      return {
        dates: dates[along],
        cells: Array.from(cells, (cell) => (Number.isNaN(cell) ? null : cell)),
        ...(by >= 0 && { by }),
        slices: groups.map((rows) => {
          const { medians, curve } = slice(loess, columns, along, rows, context);
          return { at: medians[by] ?? 0, rows, curve };
        }),
      };
    });
    return { logged, targets: [...gather(data.target, sample)], views };
  },
);
