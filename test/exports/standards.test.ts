import { afterAll, beforeAll, describe, test } from 'vitest';
import { portableOf } from '../../src-main/io/export/portable';
import { CASES, expectSame } from '../unit/export/cases';
import { scoredByOnnx } from '../unit/export/onnx-runtime';
import { checkStandard } from '../unit/export/standards';
import { startPmml4s } from './pmml4s';
import { FULL_SIZE, preparedSample } from './samples';

const checkFullSize = (scoredBy) =>
  test.each(FULL_SIZE)('at full size: %s, %s', async (sample, kind) => {
    const own = await preparedSample(sample, kind);
    expectSame(await scoredBy(portableOf(own.model), own), own.expected);
  });

describe('onnx', () => checkFullSize(scoredByOnnx));

describe('pmml', () => {
  let running;
  const scoredBy = (portable, table) => running.scoredBy(portable, table);
  beforeAll(() => void (running = startPmml4s()));
  afterAll(() => running?.stop());

  checkStandard(scoredBy, CASES);
  checkFullSize(scoredBy);
});
