import { describe, expect, test } from 'vitest';
import { predictedClass } from '$shared/predicted-class';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { othersTask } from '../../../src-main/engine/learners/knn/others';
import { sequence } from '../../../src-main/engine/memory';
import { searchRows } from '../../../src-main/engine/model/knn';
import { predict } from '../../../src-main/engine/model/predict';
import { rankOf } from '../../../src-main/engine/neighbours/nearest';
import { pointsOf } from '../../../src-main/engine/neighbours/points';
import { Random } from '../../../src-main/engine/random';
import { toBlocks } from '../../../src-main/engine/table/table';
import { knn as form } from '../../../src-main/io/model/forms/knn';
import { datasetOf, inlineRun, quietContext } from '../support';

function fit(data, given, threads = 1) {
  const { learner, settings } = resolveRecipe({ kind: 'knn', settings: { scale: 'false', ...given } });
  return learner.fit({ data, settings, seed: 1, purpose: 'final' }, inlineRun(threads));
}

const QUERIES = 12;

/** Each turns a smooth value, which depends on three hidden ones, into a cell. The last rows are only asked about. */
const CELLS = {
  smooth: (value) => value,
  bytes: (value, random, asked) => Math.round(Math.abs(value) * 80) + (asked && random.next() < 0.01 ? 300.4 : 0),
  'ties and twins': (value) => +(value > 0.9),
  'far from zero, with outliers': (value, random) => (random.next() < 0.001 ? 1e200 : 1e9 + value * 1e-4),
};

function tableOf(cellOf, rows, width, random) {
  const hidden = Array.from({ length: rows + QUERIES }, () => [random.next(), random.next(), random.next()]);
  const columns = Array.from({ length: width }, () => {
    const mix = [random.next(), random.next() - 0.5, random.next()];
    return hidden.map(([a, b, c], row) =>
      cellOf(a * mix[0] + b * mix[1] + c * mix[2] + 0.02 * random.next(), random, row >= rows),
    );
  });
  return {
    ...datasetOf(
      columns,
      hidden.flatMap(([a]) => a),
    ),
    rows: sequence(rows),
  };
}

function bruteForce(points, width, rows, query, squared) {
  return Array.from({ length: rows }, (_, point) => {
    let sum = 0;
    for (let i = 0; i < width; i++) {
      const gap = points[point * width + i] - points[query * width + i];
      sum += squared ? gap * gap : Math.abs(gap);
    }
    return [point, sum];
  }).sort(([a, near], [b, far]) => near - far || rankOf(a) - rankOf(b));
}

describe.each(['euclidean', 'manhattan', 'correlation'])('%s neighbours equal brute force', (distance) => {
  test.each(Object.keys(CELLS))('%s', async (cells) => {
    const kinds = new Set();
    for (const width of [3, 4, 7, 13, 32, 45, 135]) {
      const random = new Random(width, distance + cells);
      const rows = 300 + random.below(width > 100 ? 300 : 1200);
      const data = tableOf(CELLS[cells], rows, width, random);
      const { predictor: model } = await fit(data, { k: 1, distance });
      kinds.add(model.index.kind);
      const points = pointsOf(model, data.features, sequence(rows + QUERIES));
      const asked = sequence(rows + QUERIES).subarray(rows - 4);
      const expected = Array.from(asked, (row) =>
        bruteForce(points, model.index.width, rows, row, distance !== 'manhattan'),
      );
      for (const k of [1, 2 + random.below(40)]) {
        const found = [];
        searchRows(model, data.features, asked, k, (place, nearest) => {
          found[place] = Array.from(nearest.points, (point, i) => [point, nearest.distances[i]]);
        });
        expect(JSON.stringify(found), `${width} columns, k = ${k}`).toBe(
          JSON.stringify(expected.map((all) => all.slice(0, k))),
        );
      }
    }
    expect([...kinds]).toEqual(['tree', 'sketches']);
  });
});

test('bytes stay bytes, unless a row outside the sample is none', async () => {
  const data = tableOf(CELLS.bytes, 3000, 40, new Random(1, 'bytes'));
  expect((await fit(data, { k: 1 })).predictor.index.points).toBeInstanceOf(Uint8Array);
  data.features[0].blocks = toBlocks(Float64Array.from(data.features[0].blocks[0]).fill(0.5, 0, 1));
  expect((await fit(data, { k: 1 })).predictor.index.points[0]).toBe(0.5);
});

describe('votes', () => {
  const line = { ...datasetOf([[0, 1, 3, 7, 0.75, 1]], [0, 1, 0, 1, 0, 0], 2), rows: sequence(4) };
  const shares = async (settings, row, data = line) =>
    predict((await fit(data, settings)).predictor, data.features, Int32Array.of(row));

  test('a tie goes to the class with the nearest member', async () => {
    const tied = await shares({ k: 2 }, 4);
    expect(tied[1]).toBeCloseTo(0.5, 11);
    expect(predictedClass(tied, 0, 2)).toBe(1);
  });

  test('by distance, an equal row has all the say', async () => {
    expect([...(await shares({ k: 2, votes: 'distance' }, 4))]).toEqual([
      expect.closeTo(0.25, 12),
      expect.closeTo(0.75, 12),
    ]);
    expect([...(await shares({ k: 3, votes: 'distance' }, 5))]).toEqual([0, 1]);
  });

  test('row and class weights multiply a vote', async () => {
    const weighted = { ...line, weights: toBlocks(Float64Array.of(2, 1, 1, 1, 1, 1)) };
    expect((await shares({ k: 3, classWeights: '0:1,1:6' }, 4, weighted))[1]).toBeCloseTo(6 / 9, 12);
  });

  test('a row is not listed as its own neighbour', async () => {
    const { predictor: model } = await fit(line, { k: 1 });
    const others = (row) => othersTask.run({ model, data: line, row }, quietContext);
    expect(others(1)).toEqual({ rows: [{ row: 0, measure: 1 }], prediction: [1, 0] });
    expect(others(5)).toEqual({ rows: [{ row: 1, measure: 0 }], prediction: [0, 1] });
  });

  test('more neighbours than rows is named', async () => {
    expect((await fit(line, { k: 9 })).details.notices).toEqual([expect.stringContaining('only 4 learning rows')]);
  });
});

describe('cross-validation', () => {
  const random = new Random(1, 'tuning');
  const [signal, noise] = [0, 1].map(() => Array.from({ length: 400 }, () => random.next()));
  const target = signal.map((value) => +(value + 0.6 * random.next() > 0.8));

  test.each([
    [1000, 'Scaled'],
    [0.001, 'Not scaled'],
  ])('with noise in units of %d it chooses %s', async (unit, label) => {
    const noisy = [noise, noise.toReversed(), [...noise.slice(7), ...noise.slice(0, 7)]].map((cells) =>
      cells.map((cell) => unit * cell),
    );
    const { tuning } = (await fit(datasetOf([signal, ...noisy], signal), { scale: 'auto' })).details;
    expect(tuning.series[tuning.chosen.series].label).toBe(label);
  });

  test('copies of rows do not make one neighbour look perfect', async () => {
    const { predictor, details } = await fit(datasetOf([[...signal, ...signal]], [...target, ...target], 2), {});
    expect(details.tuning.series[0].points[0].loss.value).toBeGreaterThan(0.1);
    expect(predictor.k).toBeGreaterThan(2);
  });

  test('a common combination of values keeps its other rows', async () => {
    const cells = signal.map((value) => Math.floor(10 * value));
    const { details } = await fit(
      datasetOf(
        [cells],
        cells.map((cell) => cell % 2),
        2,
      ),
      {},
    );
    expect(details.tuning.series[0].points[0].loss.value).toBe(0);
  });

  test.each([
    [15, signal],
    [99, noise],
  ])('among many columns it goes as far as %i neighbours only if more may help', async (most, numbers) => {
    const { tuning } = (await fit(datasetOf(Array(101).fill(signal), numbers), {})).details;
    expect(tuning.series[0].points.at(-1).at).toBe(most);
  });

  test('nothing is searched for once both are set', async () => {
    expect((await fit(datasetOf([signal], target, 2), { k: 3 })).details.tuning).toBeUndefined();
  });
});

test('a stored index that would be searched out of bounds is refused', async () => {
  const { predictor } = await fit(tableOf(CELLS.smooth, 600, 40, new Random(1, 'flaws')), { k: 1 });
  const flawAfter = (damage) => {
    const model = structuredClone(predictor);
    damage(model.index);
    return form.flaw(model, { columns: Array(40).fill({ levels: [] }) });
  };
  expect(flawAfter(() => {})).toBeNull();
  expect(flawAfter(({ tree }) => (tree.rights = tree.rights.map(() => 0)))).toMatch(/index/);
  expect(flawAfter(({ tree }) => (tree.order = tree.order.map((point) => point + 1)))).toMatch(/index/);
  expect(flawAfter((index) => (index.finer = []))).toMatch(/index/);
});
