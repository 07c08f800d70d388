import { describe, expect, test } from 'vitest';
import { CONFIDENCE } from '$shared/metrics';
import { chosenRows } from '../../../src-main/engine/diagnosis/chosen';
import { classCurves, residualCurves } from '../../../src-main/engine/diagnosis/curves';
import { Entries } from '../../../src-main/engine/diagnosis/entries';
import { subgroupErrors } from '../../../src-main/engine/diagnosis/subgroups';
import { shareInterval } from '../../../src-main/engine/diagnosis/tally';
import { Random } from '../../../src-main/engine/random';
import { toBlocks } from '../../../src-main/engine/table/table';
import { throughTies } from '../../../src-renderer/diagnosis/class-figures';
import { normal, sum } from '../numbers';
import { evidenceOf } from './evidence';

const random = new Random(1, 'diagnosis');
const listOf = (length, valueOf) => Array.from({ length }, (_, place) => valueOf(place));
const columnOf = (cells, type = 'numeric', levels = []) => ({
  name: 'by',
  type,
  levels,
  blocks: toBlocks(Float64Array.from(cells)),
});
const twoClasses = (actual, chances, weights) =>
  evidenceOf(
    actual,
    chances.flatMap((chance) => [1 - chance, chance]),
    2,
    weights,
  );
const repeated = (evidence) => ({ ...evidence, parts: listOf(4, () => evidence.parts[0]) });

describe('curves', () => {
  test('thinning keeps exact points, and the shape for a rare class with weights', () => {
    const chances = listOf(20_000, () => 0.04 * random.next() ** 3);
    const actual = chances.map((chance) => +(random.next() < chance));
    const weights = chances.map(() => 0.1 + random.next());
    const { thresholds, recall, falseAlarms, calibration } = classCurves(
      new Entries(twoClasses(actual, chances, weights)),
      1,
    );
    expect(thresholds.length).toBeLessThan(400);
    const picked = (code, threshold) =>
      sum(weights.filter((_, row) => actual[row] === code && chances[row] >= threshold));
    for (const place of [0, 30, 100, thresholds.length - 1]) {
      expect(recall[place]).toBeCloseTo(picked(1, thresholds[place]) / picked(1, 0), 10);
      expect(falseAlarms[place]).toBeCloseTo(picked(0, thresholds[place]) / picked(0, 0), 10);
    }
    for (const shares of [recall, falseAlarms])
      expect(Math.max(...shares.slice(1).map((share, place) => share - shares[place]))).toBeLessThan(0.0101);
    expect(calibration).toHaveLength(8);
  });

  test('a class without rows has no curve, and one that the model never met has no chance', () => {
    const evidence = { ...twoClasses([0, 0, 2], [0.2, 0.4, 0.5]), classes: 3 };
    expect(classCurves(new Entries(evidence), 1)).toMatchObject({ share: 0, thresholds: [] });
    expect(classCurves(new Entries(evidence), 2)).toMatchObject({ thresholds: [0], recall: [1], falseAlarms: [1] });
  });

  test('small bands of calibration are joined', () => {
    const chances = [...listOf(12, () => 0.05), ...listOf(6, () => 0.35), ...listOf(6, () => 0.65), 0.95];
    const { calibration } = classCurves(new Entries(twoClasses(chances.map(Math.round), chances)), 1);
    expect(calibration.map(({ from, to, rows }) => [from, to, rows])).toEqual([
      [0.05, 0.05, 12],
      [0.35, 0.65, 12],
      [0.95, 0.95, 1],
    ]);
  });

  test('lift sags through tied rows', () => {
    // The first tenth of the rows holds the whole class.
    const cuts = throughTies({ share: 0.1, thresholds: [1, 0], recall: [1, 1], falseAlarms: [0, 1] });
    expect(cuts.length).toBeGreaterThan(50);
    for (const { picked, lift } of cuts) expect(lift).toBeCloseTo(Math.min(10, 1 / picked), 10);
  });

  test('residuals are weighted', () => {
    const curves = residualCurves(new Entries(evidenceOf([1, 5, 2, 9], [2, 3, 2, 5], 0, [1, 2, 3, 4])));
    expect(curves.within).toEqual({ sizes: [0, 1, 2, 4], shares: [0.3, 0.4, 0.6, 1] });
    expect(curves.bands).toMatchObject([{ from: 2, to: 5, at: 3.4, rows: 4, found: { value: 1.9 } }]);
    expect(curves.histogram.shares).toEqual([0.1, 0.3, 0, 0, 0.2, 0, 0, 0.4].map((share) => expect.closeTo(share)));
  });

  test.each([
    // From R's binom.test, and the normal limit.
    [3, 10, 0.06673951, 0.65245285],
    [0, 10, 0, 0.30849711],
    [500_000, 1e6, 0.4990195, 0.5009805],
  ])('%i of %i has the exact interval', (count, rows, low, high) => {
    const interval = shareInterval({ mean: count / rows, rows }, 0.025);
    expect([interval.low, interval.high]).toEqual([expect.closeTo(low, 5), expect.closeTo(high, 5)]);
  });

  test('holding rows out again narrows no interval', () => {
    const chances = listOf(200, () => random.next());
    const once = twoClasses(
      chances.map((chance) => +(random.next() < chance)),
      chances,
    );
    const lows = (evidence) => classCurves(new Entries(evidence), 1).calibration.map(({ found }) => found.low);
    expect(lows(repeated(once))).toEqual(lows(once).map((low) => expect.closeTo(low, 8)));
    expect(subgroupErrors(repeated(once), columnOf(chances))).toEqual(subgroupErrors(once, columnOf(chances)));
  });
});

describe('subgroups', () => {
  const groupsFor = (cells, ...kind) =>
    subgroupErrors(
      evidenceOf(
        cells.map(() => 1),
        cells.map(() => 0),
        0,
      ),
      columnOf(cells, ...kind),
    ).groups;

  test('numbers are cut into bands, rare levels are pooled, and missing cells stand apart', () => {
    expect(groupsFor([...listOf(100, (row) => row), NaN])).toEqual([
      ...listOf(5, (band) => ({ kind: 'band', from: 20 * band, to: 20 * band + 19, rows: 20 })),
      { kind: 'missing', rows: 1 },
    ]);
    const levels = groupsFor([...listOf(30, (row) => row), 29], 'categorical', listOf(30, String));
    expect([levels[0], levels[19]]).toEqual([
      { kind: 'level', name: '29', rows: 2 },
      { kind: 'others', levels: 11, rows: 11 },
    ]);
    expect(groupsFor([NaN, NaN])).toEqual([{ kind: 'missing', rows: 2 }]);
  });

  // Ten groups, from about 4 rows to about 100.
  const cells = listOf(400, (row) => Math.floor(10 * Math.sqrt(row / 400) ** 0.8));
  const column = columnOf(cells);
  const zeros = cells.map(() => 0);
  const trials = {
    'wrong classes': [
      (harder) =>
        twoClasses(
          cells.map((_, row) => +(random.next() < 0.15 * harder(row))),
          zeros,
        ),
      0.15,
    ],
    'normal errors': [
      (harder) =>
        evidenceOf(
          cells.map((_, row) => normal(random) * harder(row)),
          zeros,
          0,
        ),
      1,
    ],
    'long-tailed errors': [
      (harder) =>
        evidenceOf(
          cells.map((_, row) => -Math.log(1 - random.next()) * harder(row)),
          zeros,
          0,
        ),
      Math.SQRT2,
    ],
  };

  test.each(Object.keys(trials))('%s: false alarms are few, intervals cover, and a bad group is named', (name) => {
    const [trial, truth] = trials[name];
    const even = listOf(200, () =>
      subgroupErrors(
        trial(() => 1),
        column,
      ),
    );
    expect(even.filter(({ worse }) => worse.length > 0).length / even.length).toBeLessThanOrEqual(0.05);
    const errors = even.flatMap((found) => found.errors);
    expect(errors.filter(({ low, high }) => low <= truth && truth <= high).length / errors.length).toBeGreaterThan(
      CONFIDENCE - 0.02,
    );
    const { groups, worse } = subgroupErrors(
      trial((row) => (cells[row] === 8 ? 3.5 : 1)),
      column,
    );
    expect(worse.map(({ group }) => groups[group].from)).toEqual([8]);
  });

  test('rows that err together raise no false alarm once their clusters are known', () => {
    const clusters = cells.map((_, row) => Math.floor(row / 10));
    const quarters = columnOf(clusters.map((cluster) => cluster % 4));
    const samples = listOf(100, () => {
      const chances = listOf(40, () => (random.next() < 0.3 ? 0.9 : 0.05));
      return twoClasses(
        clusters.map((cluster) => +(random.next() < chances[cluster])),
        zeros,
      );
    });
    const alarms = (blocks) =>
      samples.filter((sample) => subgroupErrors(sample, quarters, blocks).worse.length > 0).length;
    expect(alarms(undefined)).toBeGreaterThan(25);
    expect(alarms(columnOf(clusters).blocks)).toBeLessThanOrEqual(5);
  });
});

describe('chosen rows', () => {
  const classes = twoClasses([0, 1, 0, 0, 1], [0.7, 0.8, 0.9, 0.1, 0.3]);
  const numbers = evidenceOf([1, 5, 2, 0], [2, 3, 2, 5], 0);

  test.each([
    [classes, { kind: 'cell', actual: 0, predicted: 1 }, [2, 0]],
    [classes, { kind: 'probability', positive: 1, from: 0.3, to: 0.8 }, [1, 0, 4]],
    [numbers, { kind: 'point', actual: 2, predicted: 2 }, [2]],
    [numbers, { kind: 'prediction', from: 2, to: 3 }, [1, 0, 2]],
    [numbers, { kind: 'residual', from: -1, to: 0 }, [2, 0]],
    [numbers, { kind: 'error', from: 2 }, [3, 1]],
    [numbers, { kind: 'subgroup', column: 'by', group: 1 }, [3, 0]],
    [numbers, { kind: 'error', from: 9 }, []],
  ])('choice %# gives its rows in order', (evidence, choice, rows) => {
    expect([...chosenRows(evidence, choice, columnOf([NaN, 7, 7, NaN])).rows]).toEqual(rows);
  });

  test('a cell follows the costs that the model decides by, and lists a row for each split', () => {
    const costly = repeated({
      ...classes,
      parts: [
        {
          ...classes.parts[0],
          costs: [
            [0, 1],
            [5, 0],
          ],
        },
      ],
    });
    const { rows, columns } = chosenRows(costly, { kind: 'cell', actual: 1, predicted: 1 });
    expect([...rows]).toEqual([1, 1, 1, 1, 4, 4, 4, 4]);
    expect(columns.map((values) => values[5])).toEqual([1, 1, 0.3, 2]);
  });
});
