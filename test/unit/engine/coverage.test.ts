// With SAMPLES=1000 in the environment, these print the rates that docs/checks.md quotes.
import { describe, expect, test } from 'vitest';
import { normalQuantile } from '$shared/distributions';
import { measuresOf } from '$shared/metrics';
import { gapsToBest } from '$shared/verdict';
import { Random } from '../../../src-main/engine/random';
import { toBlocks } from '../../../src-main/engine/table/table';
import { figuresTask, foldFiguresTask } from '../../../src-main/engine/validation/evaluate';
import { splitTask } from '../../../src-main/engine/validation/splits';
import { mean, normal } from '../numbers';

const samples = (usual) => Number(process.env.SAMPLES ?? usual);
const tell = (name, rates) => process.env.SAMPLES && console.log(name, JSON.stringify(rates));
/** Three standard errors of a rate. */
const luck = (rate, count) => 3 * Math.sqrt((rate * (1 - rate)) / count);

function filled(length, valueOf) {
  const values = new Float64Array(length);
  for (let row = 0; row < length; row++) values[row] = valueOf(row);
  return values;
}

const GROUP_ROWS = 5;

/** Normal numbers: independent, half shared within a group, or drifting with the row's place in time. */
function series(random, length, by) {
  let shared = normal(random);
  return filled(length, (row) => {
    if (by === 'time') return (shared = 0.7 * shared + Math.sqrt(0.51) * normal(random));
    if (by !== 'groups') return normal(random);
    if (row % GROUP_ROWS === 0) shared = normal(random);
    return (shared + normal(random)) * Math.SQRT1_2;
  });
}

const groupingOf = (length, by) =>
  by && { by, keys: toBlocks(filled(length, (row) => (by === 'time' ? row : Math.floor(row / GROUP_ROWS)))) };

describe('90% intervals of a fixed model hold its figures over all rows', () => {
  function measure(random, length, classes, { by, weighted }) {
    const [signal, noise] = [series(random, length, by), series(random, length, by)];
    const classOf = (value) => +(value > 0.6) + +(classes > 2 && value > -0.6);
    const predictions = classes ? new Float64Array(length * classes) : signal;
    for (let row = 0; classes && row < length; row++) {
      const [high, low] = [0.6, -0.6].map((cut) => 1 / (1 + Math.exp(1.7 * (cut - signal[row]))));
      predictions.set(classes === 2 ? [1 - high, high] : [1 - low, low - high, high], row * classes);
    }
    const figures = figuresTask.run({
      target: toBlocks(filled(length, (row) => (classes ? classOf : Number)(signal[row] + noise[row]))),
      weights: weighted ? toBlocks(filled(length, () => 0.2 + 2 * random.next())) : undefined,
      grouping: groupingOf(length, by),
      prices: [
        [0, 1, 2],
        [5, 0, 1],
        [3, 2, 0],
      ]
        .slice(0, classes)
        .map((row) => row.slice(0, classes)),
      classes,
      rows: Int32Array.from({ length }, (_, row) => row),
      predictions,
    });
    return measuresOf(figures, {});
  }
  const count = samples(200);
  const truths = new Map();

  test.each([{}, { weighted: true }, { by: 'groups' }, { by: 'time' }])('%o', (how) => {
    const rates = {};
    for (const classes of [0, 2, 3]) {
      const random = new Random(classes, 'coverage');
      if (!truths.has(classes)) truths.set(classes, measure(random, 300 * count, classes, {}));
      const drawn = Array.from({ length: count }, () => measure(random, 200, classes, how));
      for (const [metric, { value }] of Object.entries(truths.get(classes)))
        rates[`${metric} ${classes}`] = mean(
          drawn.map(({ [metric]: { interval } }) => +(interval[0] <= value && value <= interval[1])),
        );
    }
    tell(JSON.stringify(how), rates);
    expect(Math.abs(mean(Object.values(rates)) - 0.9)).toBeLessThan(0.035);
    for (const [metric, rate] of Object.entries(rates))
      expect(Math.abs(rate - 0.9), metric).toBeLessThan(0.02 + luck(0.9, count));
  });
});

describe('three equally good models, each fitted to one of three columns that add up to the target', () => {
  const ROWS = 150;
  const GRID = Array.from({ length: 200 }, (_, place) => normalQuantile((place + 0.5) / 200));
  const rows = Int32Array.from({ length: ROWS }, (_, row) => row);

  /** Each gives its predictions, and their mean squared error over all rows, of which 2 is due to the other columns. */
  const LEARNERS = {
    line(column, target, kept) {
      let [products, squares] = [0, 0];
      for (const row of kept) {
        products += column[row] * target[row];
        squares += column[row] ** 2;
      }
      const slope = products / squares;
      return { predict: (x) => slope * x, error: 2 + (slope - 1) ** 2 };
    },
    nearest(column, target, kept) {
      const predict = (x) => {
        let nearest = kept[0];
        for (let i = 1; i < kept.length; i++)
          if (Math.abs(column[kept[i]] - x) < Math.abs(column[nearest] - x)) nearest = kept[i];
        return target[nearest];
      };
      return { predict, error: 2 + mean(GRID.map((x) => (predict(x) - x) ** 2)) };
    },
  };

  function validate(learner, column, target, splits, grouping) {
    const errors = [];
    const folds = splits.map(({ kept, heldOut }) => {
      const { predict, error } = LEARNERS[learner](column, target, kept);
      errors.push(error);
      return { rows: heldOut, predictions: filled(heldOut.length, (i) => predict(column[heldOut[i]])) };
    });
    const result = foldFiguresTask.run({ target: toBlocks(target), grouping, classes: 0, folds });
    const [low, high] = result.cv.metrics.mse.interval;
    return { result, covered: low <= mean(errors) && mean(errors) <= high };
  }

  test.each([
    [{ kind: 'folds' }, 5],
    [{ kind: 'folds', learner: 'nearest' }, 5],
    [{ kind: 'repeated', repeats: 3 }, 15],
    [{ kind: 'random', repeats: 20, share: 0.25 }, 20],
    [{ kind: 'halves', repeats: 5 }, 10],
    [{ kind: 'groups' }, 5],
    [{ kind: 'time' }, 5],
  ])('%o: intervals cover, and a gap is seldom called clear', ({ learner = 'line', ...scheme }, folds) => {
    const count = samples(80);
    const by = ['groups', 'time'].find((kind) => kind === scheme.kind);
    const grouping = groupingOf(ROWS, by);
    const random = new Random(folds, scheme.kind);
    const data = { features: [], target: toBlocks(new Float64Array(ROWS)), classes: 0, rows, grouping };
    const splits = Array.from({ length: folds }, (_, split) => splitTask.run({ data, scheme, folds, seed: 1, split }));
    const heldOutRatio = mean(splits.map(({ kept, heldOut }) => heldOut.length / kept.length));
    const study = { task: 'regression', learningRows: ROWS, heldOutRatio, scheme };
    const alarmed = (models, beside = []) => {
      const gaps = gapsToBest([...models, ...beside], study);
      return models.some((model) => gaps.get(model)?.clear);
    };

    const outcomes = Array.from({ length: count }, () => {
      const columns = [0, 1, 2].map(() => series(random, ROWS, by));
      const target = filled(ROWS, (row) => columns[0][row] + columns[1][row] + columns[2][row]);
      const models = columns.map((column) => validate(learner, column, target, splits, grouping));
      const worse = validate(learner, series(random, ROWS, by), target, splits, grouping);
      return {
        covered: mean(models.map(({ covered }) => +covered)),
        ofTwo: alarmed(models.slice(1)),
        ofThree: alarmed(models),
        besideWorse: alarmed(models, [worse]),
        found: alarmed([models[0], worse]),
      };
    });
    const rates = Object.fromEntries(
      Object.keys(outcomes[0]).map((name) => [name, mean(outcomes.map((outcome) => +outcome[name]))]),
    );
    tell(`${scheme.kind} ${learner}`, rates);
    // Nearest rows predict each other, so their errors are tied across splits. The manual owns to this shortfall.
    const stated = learner === 'nearest' ? 0.83 : 0.9;
    expect(Math.abs(rates.covered - stated)).toBeLessThan(0.02 + luck(0.9, 3 * count));
    expect(Math.max(rates.ofTwo, rates.ofThree, rates.besideWorse)).toBeLessThan(0.05 + luck(0.05, count));
    // A test that never spoke would raise no false alarm either.
    expect(rates.found).toBeGreaterThan(0.15);
  });
});
