import { describe, expect, test } from 'vitest';
import { formatInterval, scaleOf } from '$shared/figure-text';
import { comparisonChart, spreadChart } from '../../../src-renderer/charts/comparison';
import { cellsOf, commonestMistakes, confusionChart, shade } from '../../../src-renderer/charts/confusion';
import { importanceChart, rankedImportance } from '../../../src-renderer/charts/importance';
import { scatterChart } from '../../../src-renderer/charts/scatter';
import { shortened } from '../../../src-renderer/charts/style';
import { comparisonRows } from '../../../src-renderer/compare/table';
import { curveChart, growingChart } from '../../../src-renderer/learners/common/learning-curve';
import { pruningChart } from '../../../src-renderer/learners/common/pruning';
import { contender, studyOf } from '../report/examples';

const theme = {
  font: 'Inter',
  text: '#111',
  muted: '#555',
  grid: '#eee',
  surface: '#fff',
  accent: '#076',
  danger: '#b21',
};
const seriesOf = (chart, label) => chart.data.datasets.find((series) => series.label === label)?.data;

describe('the comparison', () => {
  const forest = contender('Forest', 'forest', 0.04);

  test('gives each set of rows its figure and 90% interval', () => {
    const chart = comparisonChart([forest], studyOf(), 'error', theme);
    expect(['Learning', 'Cross-validation', 'Test'].map((label) => seriesOf(chart, label)[0].x)).toEqual([
      0.02, 0.04, 0.05,
    ]);
    expect(seriesOf(chart, 'Cross-validation')[0].xRange).toEqual([
      expect.closeTo(0.03671, 8),
      expect.closeTo(0.04329, 8),
    ]);
    expect(chart.options.scales.x.title.text).toBe('Error (lower is better)');
  });

  test.each([
    ['error', 'max', '90.0%'],
    ['auc', 'min', '0.550'],
  ])('leaves a far baseline off the scale of %s, with its figure at the edge', (metric, edge, note) => {
    const chart = comparisonChart([forest, contender('Baseline', 'baseline', 0.9)], studyOf(), metric, theme);
    const scale = chart.options.scales.x;
    expect(scale.max - scale.min).toBeLessThan(0.1);
    expect(chart.data.datasets.flatMap(({ data }) => data)).toContainEqual(
      expect.objectContaining({ x: scale[edge], y: 1, note }),
    );
  });

  test('keeps a near baseline, or a lone one, on the scale', () => {
    const baseline = contender('Baseline', 'baseline', 0.045);
    for (const models of [[forest, baseline], [baseline]])
      expect(seriesOf(comparisonChart(models, studyOf(), 'error', theme), 'Cross-validation').at(-1).x).toBe(0.045);
  });

  test('has no test series without test rows, and no point for an undefined metric', () => {
    const model = structuredClone(forest);
    delete model.result.cv.metrics.auc;
    const chart = comparisonChart([model], studyOf({ testRows: 0 }), 'auc', theme);
    expect(seriesOf(chart, 'Test')).toBeUndefined();
    expect(seriesOf(chart, 'Cross-validation')).toEqual([]);
  });

  test('spreads the splits of each model along its row', () => {
    const [bars, dots] = spreadChart([forest], studyOf(), 'error', theme).data.datasets;
    expect(bars.data).toMatchObject([{ x: 0.04, y: 0 }]);
    expect(dots.data.map(({ x }) => x)).toEqual([0.03, 0.04, 0.05, 0.04, 0.04]);
  });

  test('copies unrounded figures under their own headings', () => {
    const [header, row] = comparisonRows([forest], studyOf());
    expect(row).toHaveLength(header.length);
    expect(row[header.indexOf('Cross-validation: Error, 90% to')]).toBeCloseTo(0.04329, 8);
    expect(row[header.indexOf('Test: Log loss')]).toBe(0.1);
  });

  test('rounds a column of figures alike, even beside an all but perfect model', () => {
    const scale = scaleOf(
      [1e-12, 250].map((value) => ({ result: { cv: { metrics: { rmse: { value } } } } })),
      'rmse',
    );
    expect(formatInterval('rmse', [12.3456, 250], scale)).toBe('12.35–250.00');
    expect(formatInterval('rmse', [-10_769, 110_887], 34_000)).toBe('-10.8 to 110.9K');
  });
});

describe('the pruning curve', () => {
  const stepsOf = (count) =>
    Array.from({ length: count }, (_, index) => ({
      leaves: index + 1,
      cp: 0,
      learningError: 1 / (index + 1),
      cvError: { value: 25, standardError: 11 },
    }));

  test('shows squared errors and their bars as roots', () => {
    const chart = pruningChart({ measure: 'squared', steps: stepsOf(4), chosen: 2 }, theme);
    expect(seriesOf(chart, 'Learning')[3]).toMatchObject({ x: 4, y: 0.5 });
    expect(seriesOf(chart, 'Cross-validation')[0]).toMatchObject({ y: 5, yRange: [Math.sqrt(14), 6] });
    expect(chart.options.scales.x.type).toBeUndefined();
  });

  test('puts a long sequence on a log axis, with every step but only some bars', () => {
    const chart = pruningChart({ measure: 'squared', steps: stepsOf(2000), chosen: 777 }, theme);
    const points = seriesOf(chart, 'Cross-validation');
    expect(chart.options.scales.x.type).toBe('logarithmic');
    expect(points).toHaveLength(2000);
    expect(points.filter(({ yRange }) => yRange).length).toBeLessThanOrEqual(31);
    expect(points[777].yRange).toBeDefined();
  });

  test('draws a stump that was never cross-validated', () => {
    const chart = pruningChart(
      { measure: 'error', steps: [{ leaves: 1, cp: 0, learningError: 0.3 }], chosen: 0 },
      theme,
    );
    expect(chart.data.datasets.map(({ label }) => label)).toEqual(['Learning']);
  });
});

describe('the confusion matrix', () => {
  const confusion = [
    [90, 10, 0],
    [1, 2, 1],
    [0, 0, 0],
  ];

  test('shades by share of the actual class, and leaves a class without rows blank', () => {
    const cells = cellsOf(confusion);
    expect(cells.map((row) => row.map(({ share }) => share))).toEqual([
      [0.9, 0.1, 0],
      [0.25, 0.5, 0.25],
      [0, 0, 0],
    ]);
    expect(shade(cells[1][0])).toBeGreaterThan(shade(cells[0][1]));
    expect(shade(cells[2][2])).toBe(0);
  });

  test('lists mistakes by their count', () => {
    expect(commonestMistakes(cellsOf(confusion), 2)).toMatchObject([
      { actual: 0, predicted: 1, rows: 10 },
      { actual: 1, predicted: 0, rows: 1 },
    ]);
  });

  test('puts actual classes down and predicted ones across', () => {
    const { data } = confusionChart(confusion, ['a', 'b', 'c'], theme).data.datasets[0];
    expect(data).toHaveLength(5);
    expect(data[1]).toEqual({ x: 1, y: 0, tip: 'Actual a, predicted b\n10 rows, 10.0% of the class' });
  });
});

test('predicted against actual has one range for both axes', () => {
  const { data, options } = scatterChart({ actual: [0, 10], predicted: [5, 100] }, 'price', theme);
  expect(data.datasets[1].data).toMatchObject([
    { x: 0, y: 5 },
    { x: 10, y: 100 },
  ]);
  expect(options.scales.x).toMatchObject({ min: -3, max: 103, title: { text: 'Actual price' } });
  expect(options.scales.y).toMatchObject({ min: -3, max: 103, title: { text: 'Predicted price' } });
});

test('importance ranks the predictors that were used', () => {
  const { data } = importanceChart(rankedImportance([0.25, 0, 0.75], ['a', 'b', '__proto__']), theme);
  expect(data).toMatchObject({ labels: ['__proto__', 'a'], datasets: [{ data: [0.75, 0.25] }] });
});

test('boosting’s curve has a held-out line only where rows were held out', () => {
  const curve = {
    loss: 'Log loss',
    unit: 'step',
    steps: [1, 5],
    learning: [0.6, 0.4],
    validation: [0.7, 0.5],
    chosen: 5,
  };
  expect(seriesOf(curveChart(curve, theme), 'Held out')[1]).toMatchObject({ x: 5, y: 0.5 });
  expect(seriesOf(curveChart({ ...curve, validation: undefined }, theme), 'Held out')).toBeUndefined();
});

test('a growing curve’s axis moves seldom, and never where its size is planned', () => {
  const endAt = (step, planned) =>
    growingChart({ loss: 'Error', unit: 'tree', steps: [step], outOfBag: [0.2], planned }, theme).options.scales.x.max;
  expect([0, 50, 51, 100, 101, 499, 501].map((step) => endAt(step))).toEqual([50, 50, 100, 100, 200, 500, 1000]);
  expect(endAt(3, 300)).toBe(300);
});

test('long names are cut in the middle, between characters', () => {
  expect(shortened('🌳🌳🌳🌲', 3)).toBe('🌳…🌲');
  expect(shortened('oak', 3)).toBe('oak');
});
