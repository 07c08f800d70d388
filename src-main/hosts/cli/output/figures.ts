import { formatBytes, formatChance, formatInterval, scaleOf } from '$shared/figure-text';
import { formatFixed, formatMetric } from '$shared/format';
import {
  measuresOf,
  metricsOf,
  metricTitle,
  rankingMetric,
  usualMetrics,
  METRICS,
  type Classed,
  type Metric,
} from '$shared/metrics';
import { InputError } from '$shared/errors';
import type { Gap } from '$shared/paired';
import type { Figures, Measure, ModelResult, Study } from '$shared/results';
import { gapsToBest, type Contender } from '$shared/verdict';
import { layOut } from './terminal';

const ROW_SETS = [
  ['learning', 'Learning'],
  ['cv', 'Cross-validation'],
  ['test', 'Test'],
] as const;

type Measured = Pick<Figures, 'metrics' | 'byClass'>;

/** One part of each figure that is defined, by the figure's name. */
function partsOf<Part>(figures: Measured, study: Classed, part: (measure: Measure) => Part): Record<string, Part> {
  const measures = measuresOf(figures, study);
  return Object.fromEntries(
    metricsOf(study).flatMap((metric) => (measures[metric] ? [[metric, part(measures[metric])]] : [])),
  );
}

export const valuesOf = (figures: Measured, study: Classed): object => partsOf(figures, study, ({ value }) => value);

export const intervalsOf = (figures: Measured, study: Classed): object =>
  partsOf(figures, study, ({ interval }) => interval);

/** A model's figures for a script. */
export function figuresRecord(result: ModelResult, study: Study, gap?: Gap): object {
  const bySet = (describe: typeof valuesOf): object =>
    Object.fromEntries(ROW_SETS.flatMap(([set]) => (result[set] ? [[set, describe(result[set], study)]] : [])));
  return {
    ...bySet(valuesOf),
    intervals: bySet(intervalsOf),
    learningRowsScored: result.learning.rows,
    splits: result.splits.map((split) => valuesOf(split, study)),
    behindBest: gap,
    bytes: result.bytes,
  };
}

/** The figures that a flag lists, or else the usual ones. */
export function metricsNamed(list: string | undefined, study: Study): Metric[] {
  const offered = metricsOf(study);
  if (list === undefined) return usualMetrics(study);
  if (list === 'all') return offered;
  return list.split(',').map((name) => {
    const metric = offered.find((known) => known.toLowerCase() === name.trim().toLowerCase());
    if (!metric)
      throw new InputError(`There is no figure "${name}" for this target. Choose from ${offered.join(', ')}.`);
    return metric;
  });
}

/** A figure and its interval. */
function cellsOf(metric: Metric, measure: Pick<Measure, 'value' | 'interval'> | undefined, scale: number): string[] {
  if (!measure) return ['–', ''];
  const { value, interval } = measure;
  return [formatMetric(metric, value, scale), interval ? `(${formatInterval(metric, interval, scale)})` : ''];
}

/** One model's figures, a line for each. */
export function figureLines(figures: Figures, study: Classed): string[] {
  const measures = measuresOf(figures, study);
  const rows = metricsOf(study).map((metric) => [
    `  ${metricTitle(metric, study)}`,
    ...cellsOf(metric, measures[metric], measures[metric]?.value ?? 0),
  ]);
  return layOut(rows, 'lrl');
}

/** A table for each set of rows, and one of the gaps to the best, under its title. `models` are best first. */
export function comparisonLines(models: Contender[], study: Study, metrics: Metric[]): string[] {
  const table = (
    title: string,
    headings: string[],
    aligns: string,
    cells: (model: Contender) => string[],
  ): string[] => [
    ...layOut([[title, ...headings], ...models.map((model) => [`  ${model.name}`, ...cells(model)])], `l${aligns}`),
    '',
  ];
  const figures = ROW_SETS.filter(([set]) => models[0].result[set]).flatMap(([set, title]) =>
    table(
      title.padEnd('Cross-validation'.length),
      [...metrics.flatMap((metric) => [metricTitle(metric, study), '(90%)']), ''],
      `${'rl'.repeat(metrics.length)}l`,
      ({ result }) => [
        ...metrics.flatMap((metric) =>
          cellsOf(metric, measuresOf(result[set], study)[metric], scaleOf(models, metric)),
        ),
        set === 'learning' && result.learning.rows < study.learningRows
          ? `on a sample of ${formatFixed(result.learning.rows, 0)} rows`
          : '',
      ],
    ),
  );
  const ranking = rankingMetric(study);
  const gaps = gapsToBest(models, study);
  const behind = table(
    'Behind the best ',
    [METRICS[ranking].label, '(95%)', 'p', 'Fit time', 'Size'],
    'rlrrr',
    (model) => {
      const gap = gaps.get(model);
      return [
        ...cellsOf(ranking, gap && { ...gap, value: gap.difference }, scaleOf(models, ranking)),
        gap ? formatChance(gap.p) : '–',
        `${formatFixed(model.result.fitSeconds, 2)} s`,
        formatBytes(model.result.bytes),
      ];
    },
  );
  return [...figures, ...behind];
}
