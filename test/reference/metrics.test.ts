import { expect, test } from 'vitest';
import { measuresOf } from '$shared/metrics';
import { figuresOf } from '../../src-main/engine/validation/metrics';
import { cases } from './metrics.json';

test.each(cases)('case %#, $classes classes: agrees with scikit-learn', (given) => {
  const { classes, actual, predictions, weights, prices, expected } = given;
  const figures = figuresOf(Float64Array.from(actual), Float64Array.from(predictions), classes, {
    weights: weights ? Float64Array.from(weights) : undefined,
    prices,
  });
  expected.forEach((values, positive) => {
    const measures = measuresOf(figures, { positive });
    expect(Object.keys(measures).sort()).toEqual(Object.keys(values).sort());
    for (const [name, value] of Object.entries(values)) expect(measures[name].value, name).toBeCloseTo(value, 10);
  });
});
