import { describe, expect, test } from 'vitest';
import { matrixOf, parseEntries, vectorOf, writeEntries } from '$shared/by-class';
import { tree as spec } from '$shared/learners/tree';
import { resolveSettings } from '$shared/settings';
import { Random } from '../../../src-main/engine/random';
import { figuresOf } from '../../../src-main/engine/validation/metrics';
import { sum } from '../numbers';
import { datasetOf } from '../support';
import { fitTree } from './support';

describe('settings that name classes', () => {
  test('any class name survives being written and read', () => {
    const names = [
      '<=50K',
      'a, b',
      '12:30',
      'same as before',
      'as',
      '"x"',
      ' padded ',
      '__proto__',
      'back\\slash',
      'equal',
      'two\nlines',
    ];
    for (const count of [1, 2]) {
      const entries = names.map((name, code) => ({
        classes: [name, names.at(code - 1)].slice(0, count),
        value: code + 0.5,
      }));
      expect(parseEntries(writeEntries(entries), count)).toEqual(entries);
    }
  });

  test('they are resolved by name, in any order', () => {
    expect(vectorOf('Priors', 'b:3,a:1', ['a', 'b'])).toEqual([1, 3]);
    expect(matrixOf('Costs', 'b as a:5', ['a', 'b'])).toEqual([
      [0, 1],
      [5, 0],
    ]);
  });

  test.each([
    [{ priors: '0.3,0.7' }, 'priors must be data, equal, or CLASS:NUMBER'],
    [{ priors: 'a:0,b:1' }, 'numbers above 0'],
    [{ priors: 'a:1,a:2' }, '"a" is given twice'],
    [{ priors: 'a:1' }, 'Add "b"'],
    [{ priors: 'a:1,c:1' }, 'no class "c". Its classes are "a", "b"'],
    [{ costs: 'a as b:-1' }, 'numbers from 0 up'],
    [{ costs: 'a as a:2' }, 'is no mistake'],
    [{ costs: 'a as b:0' }, 'some mistake on the class "a" must cost more than 0'],
    [{ costs: 'a as B:2' }, 'no class "B"'],
  ])('%j is refused', async (settings, message) => {
    const data = { ...datasetOf([[0, 1]], [0, 1], 2), classNames: ['a', 'b'] };
    await expect(fitTree(data, settings)).rejects.toThrow(message);
  });

  test('spacing does not make another model', () => {
    expect(resolveSettings(spec, { costs: ' a  as b :5.0,b as a:2' }).costs).toBe('a as b:5, b as a:2');
  });
});

test('priors and costs turn a leaf to the rare class, and leave its mix as it is', async () => {
  const data = datasetOf([], [0, 0, 0, 1], 2);
  const leaves = [{}, { priors: '0:2,1:3' }, { costs: '1 as 0:4' }].map(
    async (given) => (await fitTree(data, given)).view.nodes[0],
  );
  const mix = [
    [0, 3],
    [1, 1],
  ];
  expect(await Promise.all(leaves)).toMatchObject([
    { prediction: 0, risk: 1, mix },
    { prediction: 1, risk: expect.closeTo(1.6, 12), mix },
    { prediction: 1, risk: 3, mix },
  ]);
});

describe.each([0, 2, 3])('weighted figures with %i classes', (classes) => {
  function draw(random, rows) {
    const actual = Float64Array.from({ length: rows }, () => (classes ? random.below(classes) : random.next()));
    const predictions = [...actual].map((truth) => {
      if (!classes) return [truth + random.next() - 0.5];
      const votes = Array.from({ length: classes }, (_, k) => 1 + random.below(4) + (k === truth));
      return votes.map((vote) => vote / sum(votes));
    });
    return { actual, predictions, weights: actual.map(() => 1 + 4 * random.below(2) * random.below(3)) };
  }
  const judge = ({ actual, predictions, weights }) =>
    figuresOf(Float64Array.from(actual), Float64Array.from(predictions.flat()), classes, { weights });

  test('a whole weight is so many copies of the row', () => {
    const rows = draw(new Random(1, 'figures'), 80);
    const repeat = (cells) => [...cells].flatMap((cell, row) => Array(rows.weights[row]).fill(cell));
    const weighted = judge(rows);
    const copied = judge({ actual: repeat(rows.actual), predictions: repeat(rows.predictions) });
    for (const [metric, { value }] of Object.entries(copied.metrics))
      expect(weighted.metrics[metric].value).toBeCloseTo(value, 12);
    expect(weighted.confusion).toEqual(
      copied.confusion?.map((row) => row.map((count) => expect.closeTo((count * 80) / copied.rows, 10))),
    );
  });

  test('a standard error is the spread of its figure over fresh samples', () => {
    const random = new Random(2, 'figures');
    const samples = Array.from({ length: 300 }, () => judge(draw(random, 200)).metrics);
    for (const metric of Object.keys(samples[0])) {
      const values = samples.map((metrics) => metrics[metric].value);
      const spread = Math.sqrt(sum(values.map((value) => (value - sum(values) / 300) ** 2)) / 299);
      const claimed = sum(samples.map((metrics) => metrics[metric].standardError)) / 300;
      expect(Math.abs(claimed / spread - 1), metric).toBeLessThan(0.15);
    }
  });
});
