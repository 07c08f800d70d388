import { describe, expect, test } from 'vitest';
import { dependence } from '../../../src-main/engine/explain/effects/dependence';
import { fitted } from '../../../src-main/engine/explain/effects/fitted';
import { interactions } from '../../../src-main/engine/explain/effects/interactions';
import { sampleOf } from '../../../src-main/engine/explain/effects/sample';
import { gridOf } from '../../../src-main/engine/explain/effects/steps';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { singleTree } from '../../../src-main/engine/model/model';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { toBlocks } from '../../../src-main/engine/table/table';
import { TreesBuilder } from '../../../src-main/engine/trees/tree';
import { datasetOf, inlineRun } from '../support';

const ROWS = 60;
const random = new Random(1, 'effects');
const drawn = (cell) => Array.from({ length: ROWS }, (_, row) => cell(row));
const cells = [
  drawn((row) => (row % 7 ? random.next() : NaN)),
  drawn((row) => (row % 11 ? random.below(3) : NaN)),
  drawn(() => random.below(100)),
];
const weights = drawn(() => 1 + random.below(3));
const numbers = drawn((row) => (cells[0][row] || 0) * (cells[1][row] || 0) + cells[2][row] / 50);
const numeric = (name) => ({ name, type: 'numeric', levels: [] });
const columns = [numeric('a'), { name: 'b', type: 'categorical', levels: ['p', 'q', 'r'] }, numeric('c')];
const varied = columns.map((column, feature) => ({ feature, column }));
const tableOf = ([a, b, c], target, classes = 0) => datasetOf([a, { levels: 3, cells: b }, c], target, classes);

async function fit(kind, given, classes = 0) {
  const target = classes ? numbers.map((number) => Math.min(classes - 1, Math.floor(number))) : numbers;
  const data = { ...tableOf(cells, target, classes), weights: toBlocks(Float64Array.from(weights)) };
  const { learner, settings } = resolveRecipe({ kind, settings: given }, columns);
  const { predictor } = await learner.fit({ data, columns, settings, seed: 1, purpose: 'fold' }, inlineRun());
  return { predictor, sample: sampleOf(data, 1), affordable: 1e6 };
}

/** Predicts a copy of the table in which some columns are constant. */
function withCells(predictor, set) {
  const { features, rows } = tableOf(
    cells.map((own, feature) => (feature in set ? own.map(() => set[feature]) : own)),
    numbers,
  );
  return predict(predictor, features, rows);
}

function cellOf({ places, levels, missingAt }, index) {
  if (places[index] === missingAt) return NaN;
  return levels ? columns[1].levels.indexOf(levels[index]) : places[index];
}

const total = (values) => values.reduce((sum, value) => sum + value, 0);
const expectClose = (found, wanted) => expect(found).toEqual(wanted.map((value) => expect.closeTo(value, 9)));

describe.each([
  ['forest', { trees: 5 }, 3],
  ['knn', { k: 3 }, 0],
])('%s', (kind, settings, classes) => {
  test('partial dependence is the weighted mean over a changed table', async () => {
    const model = await fit(kind, settings, classes);
    const [outputs, positive] = classes ? [classes, 1] : [1, 0];
    const meanAt = (set) => {
      const answers = withCells(model.predictor, set);
      return total(weights.map((weight, row) => weight * answers[row * outputs + positive])) / total(weights);
    };
    const { steps, mean, rows } = dependence({ ...model, positive, varied: varied.slice(0, 2) });
    const [across, up] = steps.map((own) => own.places.map((_, index) => cellOf(own, index)));
    expect([rows, across.at(-1), up.at(-1)]).toEqual([ROWS, NaN, NaN]);
    expectClose(
      mean,
      up.flatMap((b) => across.map((a) => meanAt({ 0: a, 1: b }))),
    );

    const single = dependence({ ...model, positive, varied: [varied[2]] });
    const first = withCells(model.predictor, { 2: single.steps[0].places[0] });
    expectClose(
      single.individual.map(([value]) => value).sort(),
      drawn((row) => first[row * outputs + positive]).sort(),
    );
    expect(total(single.steps[0].shares)).toBeCloseTo(1, 9);
  });
});

test('steps leave out far values, keep to whole days, and survive constant and empty columns', () => {
  const stepsOf = (own, type = 'numeric') =>
    gridOf(sampleOf(datasetOf([own], own), 1), { feature: 0, column: { ...numeric('x'), type } }, 20).steps;
  const far = stepsOf([...Array(199).keys(), 1e6]);
  expect(far.places.at(-1)).toBeLessThan(220);
  expect(far.beyond).toBeCloseTo(1 / 200);
  const dates = drawn((row) => row * 86_400_000);
  expect(stepsOf(dates, 'date').places.map((place) => place % 86_400_000)).toEqual(Array(16).fill(0));
  expect(stepsOf([...Array(256).keys()]).places.at(-1)).toBe(255);
  expect(stepsOf([4, 4])).toMatchObject({ places: [4], shares: [1] });
  expect(stepsOf([NaN, NaN])).toMatchObject({ places: [0], missingAt: 0 });
});

test('a map is supported along the rows, and not away from them', () => {
  const line = [...Array(400).keys()];
  const sample = sampleOf(datasetOf([line, line], line), 1);
  const both = [0, 1].map((feature) => ({ feature, column: numeric('x') }));
  const { steps, supported } = dependence({
    predictor: sumOf([]),
    sample,
    varied: both,
    positive: 0,
    affordable: 2000,
  });
  const side = steps[0].places.length;
  expect([0, side - 1, side * (side - 1), side * side - 1].map((cell) => supported[cell])).toEqual([
    true,
    false,
    false,
    true,
  ]);
});

/** A sum of terms, each a factor times the product of the signs of some features. */
function sumOf(terms, link = 'identity') {
  const builder = new TreesBuilder();
  function grow(factor, [feature, ...rest]) {
    if (feature === undefined) return builder.addLeaf([factor]);
    const split = builder.addThresholdSplit(feature, 0);
    const [left, right] = [grow(-factor, rest), grow(factor, rest)];
    [left, right, left].forEach((link, way) => builder.link(split, way, link));
    return split;
  }
  for (const [factor, ...features] of terms) builder.addRoot(grow(factor, features));
  return { ...singleTree(builder.finish()), link };
}

describe('interactions over every combination of three signs', () => {
  const signs = [0, 1, 2].map((bit) => Array.from({ length: 8 }, (_, row) => ((row >> bit) & 1 ? 1 : -1)));
  const pairsOf = (predictor, classes = 0) =>
    interactions({
      predictor,
      sample: sampleOf(datasetOf(signs, signs[0], classes), 1),
      varied: ['a', 'b', 'c'].map((name, feature) => ({ feature, column: numeric(name) })),
      positive: 0,
      affordable: 1e6,
    }).pairs;

  test.each([
    ['identity', 0],
    ['log', 0],
    ['logistic', 2],
  ])('a sum has none under the %s link', (link, classes) => {
    const additive = sumOf(
      [
        [1, 0],
        [2, 1],
        [0.3, 2],
      ],
      link,
    );
    expect(pairsOf(additive, classes).flatMap(({ strength, h }) => [strength, h])).toEqual(Array(6).fill(0));
  });

  test('a product has its share of the deviation', () => {
    const [first, second] = pairsOf(
      sumOf([
        [3, 0, 1],
        [4, 0],
        [12, 2],
      ]),
    );
    expect(first.columns).toEqual(['a', 'b']);
    expectClose([first.strength, first.h, second.strength], [3 / 13, 3 / 5, 0]);
  });

  test('a slight product has an H of 1 and hardly any strength', () => {
    const [{ strength, h }] = pairsOf(
      sumOf([
        [0.001, 0, 1],
        [1, 2],
      ]),
    );
    expect(h).toBeCloseTo(1, 9);
    expect(strength).toBeCloseTo(0.001, 6);
  });
});

describe('fitted functions', () => {
  const along = ({ predictor, ...model }, boosted, positive = 0, own = [varied[2]]) =>
    fitted({ ...model, models: [{ predictor, boosted }], columns, varied: own, positive });

  test('a curve is the prediction for the row that it names, and a forest’s is the mean of its members', async () => {
    const model = await fit('forest', { trees: 5 });
    const { steps, held, models, points } = along(model, false);
    const [{ values, parts }] = models;
    const repeated = cells[0].flatMap((cell, row) => (cell === cell ? Array(weights[row]).fill(cell) : [])).sort();
    expect(held[0].value).toBe(repeated[Math.ceil(repeated.length / 2) - 1]);
    const typical = { 0: held[0].value, 1: columns[1].levels.indexOf(held[1].value) };
    expectClose(
      values,
      steps[0].places.map((place) => withCells(model.predictor, { ...typical, 2: place })[0]),
    );
    expectClose(
      values,
      values.map((_, at) => total(parts.curves.map((curve) => curve[at])) / 5),
    );
    const pairs = (xs, ys) => xs.map((x, row) => `${x} ${ys[row]}`).sort();
    expect(pairs(points.places[0], points.targets)).toEqual(pairs(cells[2], numbers));
  });

  test('a stage is the model that stopped there', async () => {
    const boosted = async (trees) =>
      along(await fit('boosting', { stopping: 'none', learningRate: 0.3, minLeaf: 3, subsample: 1, trees }, 3), true, 1)
        .models[0];
    const [{ parts }, short] = [await boosted(6), await boosted(4)];
    expect(parts).toMatchObject({ kind: 'stages', of: 6, curves: { length: 3 } });
    expectClose(parts.curves[2], short.values);
  });

  test('boundaries follow the costs', async () => {
    const model = await fit('forest', { trees: 5 }, 2);
    const both = [varied[0], varied[2]];
    const chances = along(model, false, 1, both).models[0].values;
    const costly = {
      ...model,
      predictor: {
        ...model.predictor,
        costs: [
          [0, 4],
          [1, 0],
        ],
      },
    };
    const { classes } = along(costly, false, null, both).models[0];
    expect(new Set(classes).size).toBe(2);
    expect(classes).toEqual(chances.map((chance) => Number(chance > 0.8)));
  });
});
