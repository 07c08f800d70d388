import { describe, expect, test } from 'vitest';
import { InputError } from '$shared/errors';
import { toOnnx } from '../../../src-main/io/export/onnx';
import { toPmml } from '../../../src-main/io/export/pmml';
import { portableOf } from '../../../src-main/io/export/portable';
import { CASES, prepared } from './cases';
import { scoredByOnnx } from './onnx-runtime';
import { checkStandard, coder } from './standards';

describe('onnxruntime reproduces', () => {
  const searching = { kind: 'formula', name: 'found', formula: 'contains(colour, "É") + 2 * contains(colour, "a g")' };
  checkStandard(scoredByOnnx, [
    ...CASES.filter(({ textFunctions }) => !textFunctions),
    { name: 'a search in a text', target: 'amount', kind: 'linear', settings: { ridge: 0.1 }, steps: [searching] },
  ]);
});

test('ONNX refuses a function that cuts texts, by name', async () => {
  const { model } = await prepared(CASES.find(({ textFunctions }) => textFunctions));
  expect(() => toOnnx(portableOf(model))).toThrow(InputError);
  expect(() => toOnnx(portableOf(model))).toThrow('The formula for "f0" uses left(), which ONNX cannot express');
});

test('PMML escapes texts, and refuses one that XML cannot hold', () => {
  const written = (level) => new TextDecoder().decode(toPmml(coder([level])));
  expect(written('</to>&amp;\r')).toContain('<from>&lt;/to&gt;&amp;amp;&#xD;</from>');
  expect(() => written('a\u0001b')).toThrow(InputError);
  expect(() => written('a\u0001b')).toThrow('"a\\u0001b" has a control character');
});
