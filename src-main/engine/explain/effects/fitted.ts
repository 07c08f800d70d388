import type { Fitted, FittedValues } from '$shared/effects';
import { predictedClass } from '$shared/predicted-class';
import type { ColumnInfo } from '$shared/table';
import type { Predictor } from '../../model/model';
import { defineTask, type TaskContext } from '../../run';
import { weightedQuantile } from '../../table/quantile';
import { partsOf } from './parts';
import { scorerOf, within, type Sample } from './sample';
import { casesOf, gridOf, weightsByCell, type Grid, type Varied } from './steps';

const MOST_POINTS = 600;

export interface FittedInquiry {
  models: { predictor: Predictor; boosted: boolean }[];
  sample: Sample;
  /** By feature. */
  columns: ColumnInfo[];
  varied: Varied[];
  positive: number | null;
  /** How many rows there is time for all the models to predict. */
  affordable: number;
}

/** The commonest level, or the median. A column that is mostly missing is typically missing. */
function typicalCell({ levels, cells }: Sample['columns'][number], weights: Float64Array): number {
  if (levels > 0) return weightsByCell(cells, weights)[0][0];
  const [values, says] = [new Float64Array(cells.length), new Float64Array(cells.length)];
  let [present, lead] = [0, 0];
  for (let row = 0; row < cells.length; row++) {
    const missing = Number.isNaN(cells[row]);
    lead += missing ? -weights[row] : weights[row];
    if (missing) continue;
    values[present] = cells[row];
    says[present++] = weights[row];
  }
  return lead < 0 ? NaN : weightedQuantile(values.subarray(0, present), says.subarray(0, present), 0.5);
}

function pointsOf({ columns, targets }: Sample, grids: Grid[]): Fitted['points'] {
  const rows = [...targets.keys()].filter((row) => grids.every(({ nearest }) => nearest[row] >= 0));
  rows.splice(MOST_POINTS);
  return {
    places: grids.map(({ feature, even, steps, nearest }) =>
      rows.map((row) => {
        const cell = columns[feature].cells[row];
        return even && !Number.isNaN(cell) ? cell : steps.places[nearest[row]];
      }),
    ),
    targets: rows.map((row) => targets[row]),
  };
}

export function fitted(inquiry: FittedInquiry, context?: TaskContext): Fitted {
  const { models, sample, columns, varied, positive, affordable } = inquiry;
  const { outputs, weights } = sample;
  const single = varied.length === 1;
  const count = single ? within(affordable / 3, 24, 240) : within(Math.sqrt(affordable), 12, 100);
  const grids = varied.map((column) => gridOf(sample, column, count));
  const settings = casesOf(grids);
  const cases = [...Array(settings[0].cells.length).keys()];
  const typical = sample.columns.map((column) => typicalCell(column, weights));
  const row = sample.columns.map(({ levels }, feature) => ({ levels, cells: Float64Array.of(typical[feature]) }));
  const score = scorerOf({ ...sample, columns: row }, 1, cases.length, context);

  function valuesOf(predictor: Predictor): FittedValues {
    const answers = score(predictor, settings);
    if (positive !== null) return { values: cases.map((at) => answers[at * outputs + positive]) };
    const classes = cases.map((at) => predictedClass(answers, at, outputs, predictor.costs));
    return { classes, values: classes.map((code, at) => answers[at * outputs + code]) };
  }

  return {
    steps: grids.map(({ steps }) => steps),
    models: models.map(({ predictor, boosted }) => {
      const parts = single ? partsOf(predictor, boosted) : undefined;
      const curves = parts?.predictors.map((part) => valuesOf(part).values) ?? [];
      return {
        ...valuesOf(predictor),
        ...(parts && parts.of > 1 && { parts: { kind: parts.kind, of: parts.of, curves } }),
      };
    }),
    held: columns.flatMap(({ name, type, levels }, feature) => {
      if (varied.some((column) => column.feature === feature)) return [];
      const cell = typical[feature];
      return { column: name, dates: type === 'date', value: Number.isNaN(cell) ? null : (levels[cell] ?? cell) };
    }),
    points: pointsOf(sample, grids),
  };
}

export const fittedTask = defineTask('fitted', fitted);
