import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spreadsheetText } from '../../../src-renderer/components/spreadsheet';
import { keepingUnchanged } from '../../../src-renderer/unchanged';

test('copied text stays text in a spreadsheet', () => {
  const row = ['=1+1', '@x', '-2', -2, 'a\tb', 'say "hi"', null];
  expect(spreadsheetText([row, [1]])).toBe(`'=1+1\t'@x\t-2\t-2\t"a\tb"\t"say ""hi"""\t\n1`);
});

test('the parts of the state that are equal keep their identity', () => {
  const before = [{ progress: 0.1, result: { errors: [1, NaN] } }, { progress: null }];
  const after = keepingUnchanged(before, [{ progress: 0.2, result: { errors: [1, NaN] } }, { progress: null }]);
  expect(after[0].progress).toBe(0.2);
  expect(after[0].result).toBe(before[0].result);
  expect(after[1]).toBe(before[1]);
});

test('keeping parts never changes the value', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      fc.constantFrom(0, 1, null, undefined),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', '0'), tie('value'), { noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(value, value, (before, next) => {
      expect(keepingUnchanged(before, structuredClone(next))).toStrictEqual(next);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
