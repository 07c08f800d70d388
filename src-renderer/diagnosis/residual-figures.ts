import type { ResidualCurves } from '$shared/diagnosis';
import { counted, formatCompact, formatNumber } from '$shared/format';
import { pointMarks } from '../charts/marks';
import { guide } from '../charts/scatter';
import { axis, faded, rangeOf, shortened, type Drawing, type Series, type Theme } from '../charts/style';
import { level, percent, span, type Drawn, type Figure } from './figure';
import { lineOf, markOf, overlay, type Mark } from './series';

type Model = Drawn<ResidualCurves>;

const RESIDUAL = 'Residual (actual − predicted)';
/** The axis of error sizes ends where every model has this share of its rows. */
const SHOWN_SHARE = 0.98;

/** An axis that spans the values. */
function amounts(title: string, values: number[], theme: Theme): ReturnType<typeof axis> {
  const { min, max } = rangeOf(values);
  return { ...axis(title, theme, max >= 1e4 && max - min > max / 10 ? formatCompact : formatNumber), min, max };
}

function againstPrediction(models: Model[], target: string): Figure[] {
  const means = (model: Model): Mark[] =>
    model.curves.bands.map(({ at, from, to, rows, found }) =>
      markOf(
        model,
        { x: at, y: found.value, yRange: [found.low, found.high] },
        [`Mean residual ${formatNumber(found.value)} (${span(found.low, found.high)}) in ${counted(rows, 'row')}`],
        { choice: { kind: 'prediction', from, to }, title: `predicted ${span(from, to)}` },
      ),
    );
  const dots = (model: Model): Mark[] =>
    model.curves.sample.predicted
      .map((predicted, place) => {
        const actual = model.curves.sample.actual[place];
        return markOf(
          model,
          { x: predicted, y: actual - predicted },
          [`Residual ${formatNumber(actual - predicted)}`],
          {
            choice: { kind: 'point', actual, predicted },
            title: `actual ${formatNumber(actual)}, predicted ${formatNumber(predicted)}`,
          },
        );
      })
      .sort((a, b) => a.x - b.x);
  const cloud = (model: Model, theme: Theme): Series => {
    const line = lineOf(model, dots(model), theme);
    return { ...line, showLine: false, backgroundColor: faded(line.borderColor, 0.5), borderWidth: 0, pointRadius: 2 };
  };
  const drawingOf =
    (seriesOf: (model: Model, theme: Theme) => Series): Drawing =>
    (theme) => {
      const series = models.map((model) => seriesOf(model, theme));
      const marks = series.flatMap(({ data }) => data);
      const across = marks.map(({ x }) => x);
      const scales = {
        x: amounts(`Predicted ${shortened(target, 24)}`, across, theme),
        y: amounts(RESIDUAL, [0, ...marks.flatMap(({ y, yRange }) => yRange ?? y)], theme),
      };
      const zero = guide(level(0, Math.min(...across), Math.max(...across)), theme);
      return { ...overlay([...series, zero], scales, theme), plugins: [pointMarks(theme)] };
    };
  const sampled = models[0].curves.sample.actual.length;
  const ofRows: Figure = {
    title: 'Residuals against the prediction',
    reading: `A level, narrow band around zero is best; a funnel means that errors grow with the prediction. Dots are ${counted(sampled, 'row')}, evenly chosen.`,
    drawing: drawingOf(cloud),
    rows: () => [
      ['Model', 'Predicted', 'Residual'],
      ...models.flatMap((model) => dots(model).map(({ x, y }) => [model.name, x, y])),
    ],
  };
  const ofBands: Figure = {
    title: 'Mean residual by prediction',
    reading: 'Where a line is above zero, the model predicts too little. Upright lines are 90% intervals.',
    drawing: drawingOf((model, theme) => ({ ...lineOf(model, means(model), theme), pointRadius: 3 })),
    rows: () => [
      ['Model', 'From', 'To', 'Rows', 'Mean prediction', 'Mean residual', 'Low', 'High'],
      ...models.flatMap(({ name, curves }) =>
        curves.bands.map(({ from, to, rows, at, found }) => [
          name,
          from,
          to,
          rows,
          at,
          found.value,
          found.low,
          found.high,
        ]),
      ),
    ],
  };
  return sampled > 0 ? [ofRows, ofBands] : [ofBands];
}

function distribution(models: Model[]): Figure {
  const binsOf = ({ curves: { histogram } }: Model): { from: number; to: number; share: number }[] =>
    histogram.shares.map((share, bin) => ({ from: histogram.edges[bin], to: histogram.edges[bin + 1], share }));
  // Each model has bins of its own width, so heights are densities.
  const marks = (model: Model): Mark[] =>
    binsOf(model).map(({ from, to, share }) =>
      markOf(model, { x: (from + to) / 2, y: share / (to - from) }, [`${percent(share)} of the rows`], {
        choice: { kind: 'residual', from, to },
        title: `residual ${span(from, to)}`,
      }),
    );
  const edges = models.flatMap(({ curves }) => curves.histogram.edges);
  return {
    title: 'Distribution of residuals',
    reading: 'A tall, narrow peak at zero is best. The farthest 0.5% of rows on each side are left out.',
    drawing: (theme) =>
      overlay(
        models.map((model) => lineOf(model, marks(model), theme)),
        {
          x: amounts(RESIDUAL, edges, theme),
          y: { ...axis('Density of rows', theme), min: 0, ticks: { display: false } },
        },
        theme,
      ),
    rows: () => [
      ['Model', 'From', 'To', 'Share of rows'],
      ...models.flatMap((model) => binsOf(model).map(({ from, to, share }) => [model.name, from, to, share])),
    ],
  };
}

function withinError(models: Model[]): Figure {
  const ends = models.map(
    ({ curves: { within } }) => within.sizes[within.shares.findIndex((share) => share >= SHOWN_SHARE)],
  );
  const max = Math.max(...ends) || 1;
  const marks = (model: Model): Mark[] => {
    const { sizes, shares } = model.curves.within;
    const points = sizes.map((size, place) =>
      markOf(model, { x: size, y: shares[place] }, [`${percent(shares[place])} of the rows are within it`], {
        choice: { kind: 'error', from: size },
        title: `error of ${formatNumber(size)} or more`,
      }),
    );
    const shown = points.filter(({ x }) => x <= max);
    return [{ x: 0, y: 0 }, ...shown, { x: max, y: shown.at(-1)!.y }];
  };
  return {
    title: 'Rows within each size of error',
    reading: 'The share of rows that a model gets right to within each amount. The sooner it rises, the better.',
    drawing: (theme) =>
      overlay(
        models.map((model) => ({ ...lineOf(model, marks(model), theme), stepped: true })),
        {
          x: { ...amounts('Size of error', [0, max], theme), min: 0, max },
          y: { ...axis('Rows within it', theme, percent), min: 0, max: 1 },
        },
        theme,
      ),
    rows: () => [
      ['Model', 'Size of error', 'Share of rows within it'],
      ...models.flatMap(({ name, curves: { within } }) =>
        within.sizes.map((size, place) => [name, size, within.shares[place]]),
      ),
    ],
  };
}

export const residualFigures = (models: Model[], target: string): Figure[] => [
  ...againstPrediction(models, target),
  distribution(models),
  withinError(models),
];
