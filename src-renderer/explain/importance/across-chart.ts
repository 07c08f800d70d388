import { describeImportance, type Scale } from '../../charts/importance';
import { pointMarks, rowBands } from '../../charts/marks';
import { axis, frame, nameAxis, shortened, type Plot, type Point, type Theme } from '../../charts/style';
import { lineOf } from '../../diagnosis/series';
import type { MeasuredModel } from './measures';

/** The share of a row's height that its models are spread over. */
const ROW_FILL = 0.7;
const SHAPES = ['circle', 'rectRot', 'triangle', 'rect'] as const;

/** The places of the predictors that any model uses, by the most that any leans on them. */
export function byLargestRise(models: MeasuredModel[]): number[] {
  const largest = models[0].shuffled.byPredictor.map((_, place) =>
    Math.max(...models.map(({ shuffled }) => shuffled.byPredictor[place]?.value ?? -Infinity)),
  );
  return [...largest.keys()].filter((place) => largest[place] > -Infinity).sort((a, b) => largest[b] - largest[a]);
}

/** A row for each of the predictors at `places`, and in it a mark for each model. */
export function acrossChart(
  models: MeasuredModel[],
  places: number[],
  names: string[],
  scale: Scale,
  theme: Theme,
): Plot {
  const datasets = models.map((model, order) => {
    const points = places.map((place, row): Point => {
      const rise = model.shuffled.byPredictor[place];
      const { value = 0, standardError = 0 } = rise ?? {};
      const name = names[place];
      return {
        x: value,
        y: row + ROW_FILL * ((order + 0.5) / models.length - 0.5),
        xRange: [value - standardError, value + standardError],
        tip: `${model.name}\n${rise ? describeImportance({ name, ...rise }, scale) : `${name}: not used`}`,
      };
    });
    return {
      ...lineOf(model, points, theme),
      showLine: false,
      borderWidth: 1,
      pointStyle: SHAPES[(model.colour ?? 0) % SHAPES.length],
      pointRadius: 3,
      pointHitRadius: 4,
    };
  });
  const ends = datasets.flatMap(({ data }) => data.flatMap(({ xRange }) => xRange!));
  const labels = places.map((place) => shortened(names[place], 22));
  return {
    type: 'scatter',
    data: { datasets },
    plugins: [rowBands(theme), pointMarks(theme)],
    options: {
      ...frame(theme, { legend: true }),
      scales: {
        x: {
          ...axis(scale.title, theme, scale.format),
          min: 1.02 * Math.min(0, ...ends),
          suggestedMax: Math.max(0, ...ends),
        },
        y: nameAxis(labels, theme),
      },
    },
  };
}
