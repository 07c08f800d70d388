import { expect, test } from 'vitest';
import { Random } from '../../src-main/engine/random';
import { figuresOf } from '../../src-main/engine/validation/metrics';
import { cases } from './metrics.json';

test.each(cases)('$classes classes: agrees with scikit-learn', ({ classes, actual, predictions, expected }) => {
  const { metrics } = figuresOf(Float64Array.from(actual), Float64Array.from(predictions), classes);
  expect(Object.keys(metrics)).toEqual(Object.keys(expected));
  for (const [name, value] of Object.entries(expected)) expect(metrics[name].value).toBeCloseTo(value, 10);
});

test.each([0, 2])('%i classes: standard errors match the spread over repeated samples', (classes) => {
  const random = new Random(1, 'samples');
  const samples = Array.from({ length: 400 }, () => {
    const chances = Array.from({ length: 200 }, () => 0.05 + 0.9 * random.next());
    const actual = Float64Array.from(chances, (chance) =>
      classes ? +(random.next() < chance) : chance + random.next() - 0.5,
    );
    return figuresOf(
      actual,
      Float64Array.from(classes ? chances.flatMap((chance) => [1 - chance, chance]) : chances),
      classes,
    ).metrics;
  });
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  for (const name of Object.keys(samples[0])) {
    const centre = mean(samples.map((sample) => sample[name].value));
    const spread = Math.sqrt(mean(samples.map((sample) => (sample[name].value - centre) ** 2)));
    expect(Math.abs(mean(samples.map((sample) => sample[name].standardError)) / spread - 1)).toBeLessThan(0.12);
  }
});
