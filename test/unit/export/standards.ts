// What ONNX and PMML both have to do. A scorer is `(portable, { columns, rows }) => answers`.
import { test } from 'vitest';
import { portableOf } from '../../../src-main/io/export/portable';
import { times } from '../numbers';
import { expectSame, prepared } from './cases';

/** The model's inputs, each with its cells: a date as milliseconds, and null where missing. */
export const columnsFor = ({ inputs }, { columns, rows }) =>
  inputs.map(({ name, type }) => {
    const place = columns.findIndex((column) => column.name === name);
    const read = { text: String, number: Number, date: (cell) => Date.parse(`${cell.replace(' ', 'T')}Z`) }[type];
    return { name, type, cells: rows.map((cells) => (cells[place] === null ? null : read(cells[place]))) };
  });

/** Predicts from one column, whose value is a number or the code of a level. */
export function modelOf(input, scorer, classes = []) {
  const of = { kind: 'input', input: 0 };
  const expression = input.type === 'text' ? { kind: 'code', of, levels: input.levels, anyCase: false } : of;
  const values = [{ name: input.name, type: 'number', expression }];
  return { learner: 'Model', target: 'score', classes, inputs: [{ levels: [], ...input }], values, scorer };
}

const leaf = (...numbers) => ({ numbers });
const split = (question, first, second, otherwise = 1) => ({
  questions: [{ value: 0, ...question }],
  otherwise,
  children: [first, second],
});
const sumOf = (roots, base = [0]) => ({
  form: 'trees',
  base,
  scale: 1,
  link: 'identity',
  trees: roots.map((root) => ({ root, firstScore: 0 })),
});

/** Predicts the code of a level, or -1. */
export const coder = (levels) =>
  modelOf(
    { name: 'level', type: 'text', levels },
    {
      form: 'linear',
      terms: [
        {
          kind: 'call',
          operator: 'ifMissing',
          of: [
            { kind: 'value', value: 0 },
            { kind: 'number', number: -1 },
          ],
        },
      ],
      intercepts: [0],
      coefficients: [[1]],
      link: 'identity',
    },
  );

export function checkStandard(scoredBy, cases) {
  async function expectPredictions(portable, pairs) {
    const answers = await scoredBy(portable, { columns: portable.inputs, rows: pairs.map(([cell]) => [cell]) });
    expectSame(
      answers,
      pairs.map(([, prediction]) => ({ prediction, probabilities: [] })),
    );
  }

  test.each(cases)('$name', async (testCase) => {
    const own = await prepared(testCase);
    expectSame(await scoredBy(portableOf(own.model), own), own.expected);
  });

  test('a threshold parts two neighbouring doubles', async () => {
    const stump = split({ threshold: 0.1, low: 0 }, leaf(1), leaf(2), 0);
    await expectPredictions(modelOf({ name: 'x', type: 'number' }, sumOf([stump])), [
      [0.1, 1],
      [0.10000000000000002, 2],
      [null, 1],
    ]);
  });

  test('branches that differ only in the route of a missing cell stay apart', async () => {
    const [first, second] = [0, 1].map((side) => split({ value: 1, threshold: 0, low: 0 }, leaf(1), leaf(2), side));
    const root = split({ codes: [[1], []] }, first, split({ codes: [[2], []] }, second, leaf(3)));
    const portable = modelOf({ name: 'x', type: 'text', levels: ['a', 'b', 'c'] }, sumOf([root]));
    portable.values.push({ name: 'gap', type: 'number', expression: { kind: 'number', number: null } });
    await expectPredictions(portable, [
      ['a', 3],
      ['b', 1],
      ['c', 2],
    ]);
  });

  test('a split among hundreds of levels', async () => {
    const levels = times(300, (code) => `level ${code}`);
    const codes = [0, 1].map((side) => times(100, (step) => 3 * step + side));
    const portable = modelOf({ name: 'x', type: 'text', levels }, sumOf([split({ codes }, leaf(1), leaf(2))]));
    await expectPredictions(
      portable,
      levels.map((level, code) => [level.toUpperCase(), code % 3 ? 2 : 1]),
    );
  });

  test('levels that look like each other, like marks or like patterns', async () => {
    const levels = ['ab', 'AB', 'NA', 'Null', '.*', '0', '-0.50', '10', 'ΟΔΟΣ', '😀\tb', ']]>', 'a\r\nb'];
    const others = [
      ['Ab', -1],
      [' AB\u00a0', 1],
      [' na', 2],
      ['NULL', -1],
      ['nULL', 3],
      ['x', -1],
      ['0.0', 5],
      ['-00.5', 6],
      ['1', -1],
      ['010.0', 7],
    ];
    await expectPredictions(coder(levels), [...levels.map((level, code) => [level, code]), ...others]);
  });

  test.each(['prediction', 'probabilities', 'probability_a', 'score', 'constant'])(
    'a column named %s',
    async (name) => {
      const stump = split({ threshold: 0, low: 0 }, leaf(1, 0), leaf(0.25, 0.75));
      const portable = modelOf({ name, type: 'number' }, sumOf([stump], [0, 0]), ['a', '<b>']);
      expectSame(await scoredBy(portable, { columns: [{ name }], rows: [[0], [1]] }), [
        { prediction: 'a', probabilities: [1, 0] },
        { prediction: '<b>', probabilities: [0.25, 0.75] },
      ]);
    },
  );
}
