import type { Curves } from '$shared/diagnosis';
import type { LoessPicture } from '$shared/loess';
import { endsOf } from '$shared/numbers';
import type { ReportData } from '$shared/report';
import type { Figures, ModelResult } from '$shared/results';

/** At most so many cells span a plot. */
const GRID_CELLS = 80;

type Scatter = NonNullable<Figures['scatter']>;

/** Counts the rows in the cells of a grid, which keeps the picture and loses their values and their order. */
function onGrid({ actual, predicted }: Scatter): Scatter {
  const values = [...actual, ...predicted];
  const [low, high] = endsOf(values);
  const least = (high - low || Math.abs(values[0]) || 1) / GRID_CELLS;
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * [1, 2, 2.5, 5, 10].find((multiple) => unit * multiple >= least)!;
  const rounded = (value: number): number => Number((Math.round(value / step) * step).toPrecision(15));
  const pairs = actual.map((value, row) => [rounded(value), rounded(predicted[row])]);
  const grid = { actual: [] as number[], predicted: [] as number[], counts: [] as number[] };
  for (const [across, up] of pairs.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    if (across === grid.actual.at(-1) && up === grid.predicted.at(-1)) grid.counts[grid.counts.length - 1]++;
    else {
      grid.actual.push(across);
      grid.predicted.push(up);
      grid.counts.push(1);
    }
  }
  return grid;
}

const figuresOf = (figures: Figures): Figures =>
  figures.scatter ? { ...figures, scatter: onGrid(figures.scatter) } : figures;

const curvesAlone = ({ logged, views }: LoessPicture): LoessPicture => ({
  logged,
  targets: [],
  views: views.map((view) => ({ ...view, cells: [], slices: view.slices.map((slice) => ({ ...slice, rows: [] })) })),
});

function resultOf(result: ModelResult): ModelResult {
  const { learning, cv, test, details } = result;
  const { regression, loess } = details;
  return {
    ...result,
    learning: figuresOf(learning),
    cv: cv && figuresOf(cv),
    test: test && figuresOf(test),
    details: {
      ...details,
      regression: regression && { ...regression, residuals: undefined },
      discriminants: undefined,
      loess: loess && curvesAlone(loess),
    },
  };
}

const curvesOf = (curves: Curves | null): Curves | null =>
  curves?.kind === 'residual' ? { ...curves, sample: { actual: [], predicted: [] } } : curves;

/** Takes out every dot that stands for one row. Added views are left, since each that has rows was agreed to. */
export const withoutSingleRows = (data: ReportData): ReportData => ({
  ...data,
  models: data.models.map((model) => ({ ...model, result: resultOf(model.result) })),
  curves: data.curves.map((view) => ({ ...view, byModel: view.byModel.map(curvesOf) })),
});
