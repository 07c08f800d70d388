import { describe, expect, test } from 'vitest';
import { SAMPLED_ROWS, SCREENING } from '$shared/forest';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { permutationImportance } from '../../../src-main/engine/learners/forest/permutation';
import { membersOf, outliers, rowMap } from '../../../src-main/engine/learners/forest/proximity';
import { nearestRows } from '../../../src-main/engine/learners/forest/proximity/nearest';
import { stepAt } from '../../../src-main/engine/learners/forest/walk';
import { Router } from '../../../src-main/engine/model/router';
import { Random } from '../../../src-main/engine/random';
import { cellAt, toBlocks } from '../../../src-main/engine/table/table';
import { Sampler } from '../../../src-main/engine/validation/resample';
import { mean, sum } from '../numbers';
import { datasetOf, inlineRun } from '../support';

const median = (values) =>
  mean(values.toSorted((a, b) => a - b).slice((values.length - 1) >> 1, (values.length >> 1) + 1));

/** Numbers, levels and telling gaps, a column of noise and a constant one. Every seventh row is not learned from. */
function tableOf(rows, classes, weighted = false) {
  const random = new Random(rows, 'test');
  const column = (cell) => Array.from({ length: rows }, cell);
  const [a, noise] = [0, 1].map(() => column(() => random.next()));
  const gaps = column(() => (random.next() < 0.3 ? NaN : random.next()));
  const levels = column(() => (random.next() < 0.1 ? NaN : random.below(20)));
  const signal = column(
    (_, row) => 2 * a[row] + (levels[row] % 3 === 0) + Number.isNaN(gaps[row]) + 0.5 * random.next(),
  );
  const target = classes ? signal.map((value) => Math.floor((value / 4.5) * classes)) : signal;
  const data = datasetOf([a, gaps, { levels: 20, cells: levels }, noise, column(() => 1)], target, classes);
  const weights = weighted ? toBlocks(Float64Array.from(column(() => 1 + random.below(3)))) : undefined;
  return { ...data, weights, rows: data.rows.filter((row) => row % 7 !== 0) };
}

async function grow(data, given, run = inlineRun(), request = { watch() {} }) {
  const { learner, settings } = resolveRecipe({ kind: 'forest', settings: given });
  const fit = await learner.fit({ data, settings, seed: 5, purpose: 'final', ...request }, run);
  const { groves } = fit.predictor;
  return { ...fit, groves, subject: { members: membersOf(groves), data, seed: 5 } };
}

/** By tree and then by place in `rows`: the leaf as the scorer finds it, one object for each. */
function leavesByRouter({ groves, predictor }, features, rows) {
  const router = new Router(features, rows.length);
  router.load(rows);
  return groves.flatMap((grove) =>
    Array.from(grove.roots, (_, tree) => {
      const leaves = [];
      router.route(grove, tree, (link, list, count) => {
        const leaf = grove.values.slice(~link, ~link + predictor.leafWidth);
        for (let i = 0; i < count; i++) leaves[router.placeOf(list, i)] = leaf;
      });
      return leaves;
    }),
  );
}

/** As the map has them: the first node on each row's path with no more than a tenth of the rows. */
function branchesOf({ subject }, features, rows) {
  return subject.members.map(({ trees, root }) => {
    const paths = Array.from(rows, (row) => {
      const path = [root];
      while (path.at(-1) >= 0) path.push(stepAt(trees, path.at(-1), features, row));
      return path.map((_, depth) => path.slice(0, depth + 1).join());
    });
    const isSmall = (node) => paths.filter((path) => path.includes(node)).length <= rows.length / 10;
    return paths.map((path) => path.find(isSmall) ?? path.at(-1));
  });
}

function matrixOf(forest, features, rows, nodesOf = leavesByRouter) {
  const trees = nodesOf(forest, features, rows);
  return Array.from(rows, (_, i) =>
    Array.from(rows, (_, j) => mean(trees.map((leaves) => +(leaves[i] === leaves[j])))),
  );
}

describe.each([0, 2, 4])('with %i classes', (classes) => {
  test('the out-of-bag curve is the weighted error of the trees that left each row out', async () => {
    const data = tableOf(200, classes, true);
    const forest = await grow(data, { trees: 30, classWeights: classes ? 'balanced' : 'none' });
    const { base, scale } = forest.predictor;
    const sampler = new Sampler(data.rows.length, forest.bags.runningWeights);
    const votes = Array.from(data.rows, () => []);
    const expected = leavesByRouter(forest, data.features, data.rows).map((leaves, tree) => {
      sampler
        .draw(new Random(5, 'tree', tree))
        .counts.forEach((count, place) => count || votes[place].push(leaves[place]));
      const judged = votes.flatMap((own, place) => {
        const sums = base.map((share, k) => own.reduce((total, leaf) => total + leaf[k], share / scale));
        const [actual, weight] = [data.target, data.weights].map((column) => cellAt(column, data.rows[place]));
        const loss = classes ? +(sums.indexOf(Math.max(...sums)) !== actual) : (sums[0] / own.length - actual) ** 2;
        return own.length ? [{ loss, weight }] : [];
      });
      const loss = sum(judged.map(({ loss, weight }) => loss * weight)) / sum(judged.map(({ weight }) => weight));
      return expect.closeTo(classes ? loss : Math.sqrt(loss), 10);
    });
    expect(forest.details.curve.outOfBag).toEqual(expected);
    expect(forest.details.outOfBag).toMatchObject({ value: expected.at(-1), sampled: false });
  });

  test('neighbours, outliers and the map are those of the whole matrix of proximities', async () => {
    const data = tableOf(105, classes);
    const { rows } = data;
    const forest = await grow(data, { trees: 40 });
    const matrix = matrixOf(forest, data.features, rows);

    // Row 7 was not learned from.
    for (const row of [1, 7, 50]) {
      const [own] = matrixOf(forest, data.features, Int32Array.of(row, ...rows));
      const others = Array.from(rows, (other, place) => ({ row: other, proximity: own[place + 1] }));
      const nearest = others
        .filter((other) => other.row !== row && other.proximity > 0)
        .sort((a, b) => b.proximity - a.proximity);
      expect(await nearestRows(forest.subject.members, data, row, inlineRun())).toEqual(nearest.slice(0, 10));
    }

    const classOf = (place) => classes && cellAt(data.target, rows[place]);
    const raw = matrix.map(
      (line, i) => rows.length / sum(line.map((value, j) => (classOf(i) === classOf(j)) * value ** 2)),
    );
    const found = await outliers(forest.subject, inlineRun(3));
    expect(found.rows).toHaveLength(rows.length);
    for (const { row, score } of found.rows) {
      const peers = raw.filter((_, place) => classOf(place) === classOf(rows.indexOf(row)));
      const deviation = 1.4826 * median(peers.map((value) => Math.abs(value - median(peers))));
      expect(score).toBeCloseTo((raw[rows.indexOf(row)] - median(peers)) / deviation, 8);
    }

    const coarse = matrixOf(forest, data.features, rows, branchesOf);
    const means = coarse.map(mean);
    let inner = coarse.map((line, i) => line.map((value, j) => (value - means[i] - means[j] + mean(means)) / 2));
    const trace = sum(inner.map((line, i) => line[i]));
    const { points, shares } = await rowMap(forest.subject, inlineRun());
    ['x', 'y'].forEach((axis, place) => {
      let [vector, value] = [Array.from(rows, Math.sin), 0];
      for (let round = 0; round < 600; round++) {
        const image = inner.map((line) => sum(line.map((entry, j) => entry * vector[j])));
        value = Math.hypot(...image);
        vector = image.map((entry) => entry / value);
      }
      const sign = Math.sign(sum(points.map((point, i) => point[axis] * vector[i])));
      expect(points.map((point) => point[axis])).toEqual(
        vector.map((entry) => expect.closeTo(sign * entry * Math.sqrt(value), 2)),
      );
      expect(shares[place]).toBeCloseTo(value / trace, 4);
      inner = inner.map((line, i) => line.map((entry, j) => entry - value * vector[i] * vector[j]));
    });
  });
});

async function diagnose(data, settings, run = inlineRun()) {
  const { details, groves, bags, subject } = await grow(data, settings, run);
  return {
    details,
    permutation: await permutationImportance(groves, bags, data, run),
    map: await rowMap(subject, run),
    outliers: await outliers(subject, run),
  };
}

test('a long table is sampled, with the same answers however the threads finish', async () => {
  const data = tableOf(25_000, 3, true);
  const alone = await diagnose(data, { trees: 30 });
  const { spawn } = inlineRun();
  let spawned = 0;
  const late = async (task, input) => {
    const output = await spawn(task, input);
    if (spawned++ % 3 === 0) await new Promise((resolve) => setTimeout(resolve, 5));
    return output;
  };
  expect(await diagnose(data, { trees: 30 }, { ...inlineRun(4), spawn: late })).toEqual(alone);

  expect(alone.details.outOfBag.sampled).toBe(true);
  expect(alone.permutation.rows).toBe(SAMPLED_ROWS.outOfBag);
  expect(alone.map.points).toHaveLength(SAMPLED_ROWS.map);
  expect(alone.outliers.scored).toBe(SAMPLED_ROWS.outliers);
  const [signal, , , noise, constant] = alone.permutation.byPredictor;
  expect(signal.value).toBeGreaterThan(0.2);
  expect(Math.abs(noise.value)).toBeLessThan(0.005);
  expect(constant).toEqual({ value: 0, standardError: 0 });
}, 60_000);

test('permutation importance counts each row by its weight', async () => {
  // The first column decides the first half of the rows, and the second column the rest.
  const random = new Random(1, 'test');
  const [a, b] = [0, 1].map(() => Array.from({ length: 400 }, () => random.below(2)));
  const late = a.map((_, row) => +(row >= 200));
  const target = a.map((cell, row) => (late[row] ? b[row] : cell));
  const data = datasetOf([a, b, late], target, 2);
  const { groves, bags } = await grow(data, { trees: 50, columnsPerSplit: 3 });
  const weights = toBlocks(Float64Array.from(late, (isLate) => (isLate ? 1 : 4)));
  const { byPredictor } = await permutationImportance(groves, bags, { ...data, weights }, inlineRun());
  // Shuffling a deciding column makes half of its rows wrong.
  expect(byPredictor.slice(0, 2).map(({ value }) => value)).toEqual([expect.closeTo(0.4, 1), expect.closeTo(0.1, 1)]);
});

test('screening a very long table keeps the close neighbours and their proximities', async () => {
  const data = tableOf(120_000, 0);
  const { subject } = await grow({ ...data, rows: data.rows.slice(0, 500) }, { trees: 80 });
  const nearestIn = (rows) => nearestRows(subject.members, { ...data, rows }, 1, inlineRun());
  const halves = [...(await nearestIn(data.rows.slice(0, 60_000))), ...(await nearestIn(data.rows.slice(60_000)))];
  expect(data.rows.length).toBeGreaterThan(SCREENING.rows);
  expect(await nearestIn(data.rows)).toEqual(halves.sort((a, b) => b.proximity - a.proximity).slice(0, 10));
});

test('folds and unwatched fits do not pay for the out-of-bag error', async () => {
  for (const request of [{}, { purpose: 'fold', watch() {} }])
    expect((await grow(tableOf(50, 2), { trees: 3 }, inlineRun(), request)).details.outOfBag).toBeUndefined();
});

test.each([[[0]], [[0, 1]], [[1, 1, 1, 1]]])('a table with the classes %j gives finite figures', async (target) => {
  const found = await diagnose(datasetOf([target], target, 2), { trees: 5 });
  expect(JSON.stringify(found)).not.toContain('null');
});
