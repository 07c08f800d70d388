import { expect, test } from 'vitest';
import { toBlocks } from '../../src-main/engine/table/table';
import { fitLoess, scoresOf } from '../unit/loess/support';
import { datasetOf } from '../unit/support';
import { cases, fresh, table } from './loess.json';

/** The target's standard deviation is about 3. */
const TOLERANCE = 1e-8;

test.each(cases)(
  'R’s direct surface: $predictors predictors, degree $degree, span $span, $robustness rounds, weighted $weighted',
  async ({ predictors, degree, span, robustness, weighted, ...expected }) => {
    const columnsOf = (part) => Object.values(part).slice(0, predictors);
    const data = datasetOf(columnsOf(table), table.y);
    if (weighted) data.weights = toBlocks(Float64Array.from(table.w));
    const fit = await fitLoess(data, { degree, span, robustness });
    const gap = (part, values) =>
      Math.max(...scoresOf(fit, columnsOf(part)).map((own, i) => Math.abs(own - values[i])));
    expect(gap(table, expected.fitted)).toBeLessThan(TOLERANCE);
    expect(gap(fresh, expected.fresh)).toBeLessThan(TOLERANCE);
  },
);
