import { expect, test } from 'vitest';
import { classCurves } from '../../src-main/engine/diagnosis/curves';
import { Entries } from '../../src-main/engine/diagnosis/entries';
import { cutsOf } from '../../src-renderer/diagnosis/class-figures';
import { evidenceOf } from '../unit/engine/evidence';
import { cases } from './curves.json';

/** scikit-learn joins no bands of calibration, however small. */
const LEAST_ROWS = 1;

test.each(cases)(
  'curves %#: agree with scikit-learn',
  ({ classes, positive, actual, predictions, weights, expected }) => {
    const curves = classCurves(new Entries(evidenceOf(actual, predictions, classes, weights)), positive, LEAST_ROWS);
    const ours = {
      ...curves,
      precision: cutsOf(curves).map(({ precision }) => precision),
      found: curves.calibration.map(({ found }) => found.value),
      at: curves.calibration.map(({ at }) => at),
    };
    for (const [name, values] of Object.entries(expected))
      expect(ours[name], name).toEqual(values.map((value) => expect.closeTo(value, 10)));
  },
);
