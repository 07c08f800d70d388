import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extentOf, whyUnsuited } from '$shared/extent';
import { svm } from '$shared/learners/svm';
import { newMemory } from '../../../src-main/engine/kernels/arena';
import { radialBytes } from '../../../src-main/engine/learners/svm/kernel-rows';
import { fitSigmoid } from '../../../src-main/engine/learners/svm/platt';
import { solverAt } from '../../../src-main/engine/learners/svm/workplace';
import { sequence } from '../../../src-main/engine/memory';
import { Coupling, pairsOf } from '../../../src-main/engine/model/coupling';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { newBoard } from '../../../src-main/engine/team';
import { supportVectorMachine } from '../../../src-main/io/model/forms/svm';
import { normal } from '../numbers';
import { datasetOf, inlineRun } from '../support';
import { fitSvm, largestGap } from './svm-support';

const memory = newMemory(2 ** 24);
const logistic = (x) => 1 / (1 + Math.exp(-x));
const quiet = () => {};

/** Coarse cells, so that some rows are equal and many cells are zero, and uneven costs. */
function problemOf({ seed, rows, width, cost, epsilon, far = false }) {
  const random = new Random(seed, 'problem');
  const points = Float32Array.from(
    { length: rows * width },
    () => Math.round(2 * normal(random)) / 2 + (far ? 500 : 0),
  );
  const signal = (row) => (points[row * width] % 500) + normal(random);
  const target = Float64Array.from({ length: rows }, (_, row) =>
    epsilon === null ? Math.sign(signal(row)) : signal(row) % 3,
  );
  const costs = target.map(() => cost * (0.5 + random.next()));
  const boundsWithout = (isOut) => ({
    low: costs.map((own, row) => (isOut(row) || (epsilon === null && target[row] > 0) ? 0 : -own)),
    high: costs.map((own, row) => (isOut(row) || (epsilon === null && target[row] < 0) ? 0 : own)),
  });
  return { problem: { points, width, places: sequence(rows), target, epsilon: epsilon ?? 0 }, boundsWithout };
}

/** The Karush-Kuhn-Tucker conditions, with the kernel worked out afresh in double precision. */
function expectOptimal({ points, width, target, epsilon }, gamma, { low, high }, solution, slack) {
  const { beta, intercept, decisions, converged } = solution;
  const kernel = (a, b) => {
    let sum = 0;
    for (let k = 0; k < width; k++) {
      const [x, y] = [points[a * width + k], points[b * width + k]];
      sum += gamma ? (x - y) ** 2 : x * y;
    }
    return gamma ? Math.exp(-gamma * sum) : sum;
  };
  const exact = beta.map((_, row) =>
    beta.reduce((sum, own, other) => sum + (own && own * kernel(row, other)), intercept),
  );
  const violations = beta.map((own, row) => {
    const residual = target[row] - exact[row];
    const rise = own < high[row] ? residual + (own < 0 ? epsilon : -epsilon) : 0;
    return Math.max(rise, own > low[row] ? -residual + (own > 0 ? epsilon : -epsilon) : 0);
  });
  expect(converged).toBe(true);
  expect(beta.every((own, row) => own >= low[row] && own <= high[row])).toBe(true);
  expect(Math.abs(beta.reduce((sum, own) => sum + own))).toBeLessThan(1e-6);
  expect(largestGap(decisions, exact)).toBeLessThan(slack);
  expect(Math.max(...violations)).toBeLessThan(slack);
}

describe('the solvers', () => {
  const cases = {
    seed: fc.nat(),
    rows: fc.integer({ min: 1, max: 70 }),
    width: fc.integer({ min: 1, max: 9 }),
    cost: fc.constantFrom(0.01, 0.3, 5),
    epsilon: fc.constantFrom(null, null, 0, 0.2),
  };

  test.each([
    ['linear', { gamma: fc.constant(undefined) }],
    ['radial', { gamma: fc.constantFrom(0.02, 0.5, 20), far: fc.boolean() }],
  ])('the %s one reaches the optimum, from nothing and from that of other rows', (_, own) => {
    const law = ({ gamma, ...given }) => {
      const { problem, boundsWithout } = problemOf(given);
      const solver = solverAt({ memory, board: newBoard(), gamma }, problem);
      const [all, most] = [boundsWithout(() => false), boundsWithout((row) => row % 4 === 1)];
      const whole = solver.solve(all, 1e-8, quiet);
      expectOptimal(problem, gamma, all, whole, 2e-4);
      expectOptimal(problem, gamma, most, solver.solve(most, 1e-8, quiet, whole), 2e-4);
    };
    fc.assert(fc.property(fc.record({ ...cases, ...own }), law), { seed: 1, numRuns: 50 });
  });

  test('a cache that holds few rows gives the very same solution', () => {
    const { problem, boundsWithout } = problemOf({ seed: 1, rows: 900, width: 3, cost: 2, epsilon: null });
    const solveIn = (memory) =>
      solverAt({ memory, board: newBoard(), gamma: 0.5 }, problem).solve(
        boundsWithout(() => false),
        1e-3,
        quiet,
      );
    expect(solveIn(newMemory(radialBytes(900, 3) - 750 * 4 * 928))).toEqual(solveIn(memory));
  });

  test('a linear machine that works up from lower costs ends where one from nothing does', () => {
    const { problem, boundsWithout } = problemOf({ seed: 1, rows: 2500, width: 3, cost: 3, epsilon: 0.1 });
    const solver = solverAt({ memory, board: newBoard() }, problem);
    const solve = (start) =>
      solver.solve(
        boundsWithout(() => false),
        1e-6,
        quiet,
        start,
      ).decisions;
    expect(largestGap(solve(), solve({ beta: new Float64Array(2500), intercept: 0 }))).toBeLessThan(2e-3);
  });
});

describe('probabilities', () => {
  test('coupling gives back probabilities whose pairs agree', () => {
    const law = (sizes) => {
      const total = sizes.reduce((sum, size) => sum + size);
      const logOdds = Float64Array.from(pairsOf(sizes), ([first, second]) => Math.log(second / first));
      const shares = sizes.map((size) => size / total);
      expect(largestGap(new Coupling(sizes.length).couple(logOdds, 0, 1), shares)).toBeLessThan(1e-10);
    };
    fc.assert(fc.property(fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 1, maxLength: 9 }), law), {
      seed: 1,
    });
  });

  test('the sigmoid of two parted groups passes through Platt’s labels', () => {
    const target = [-1, -1, -1, 1, 1];
    const { slope, offset } = fitSigmoid({ decisions: target, target, weights: [1, 1, 1, 4, 2] });
    expect([logistic(offset - slope), logistic(offset + slope)]).toEqual([
      expect.closeTo(1 / 5, 4),
      expect.closeTo(7 / 8, 4),
    ]);
  });

  /** The true chance follows the first two columns, whose units differ widely. */
  function noisy(rows, seed, noiseColumns = 0) {
    const random = new Random(seed, 'noisy');
    const columns = Array.from({ length: 2 + noiseColumns }, () => Array.from({ length: rows }, () => normal(random)));
    const truth = columns[0].map((x, row) => logistic(1.5 * x - columns[1][row] - 0.7));
    columns[1] = columns[1].map((x) => 1000 * x);
    return {
      truth,
      data: datasetOf(
        columns,
        truth.map((chance) => +(random.next() < chance)),
        2,
      ),
    };
  }
  const chancesOn = ({ features, rows }, { predictor }) => predict(predictor, features, rows).filter((_, at) => at % 2);

  test.each(['linear', 'radial'])('of a tuned %s machine are near the truth', async (kernel) => {
    const fit = await fitSvm(noisy(1000, 1).data, { kernel });
    const { truth, data } = noisy(500, 2);
    expect(
      chancesOn(data, fit).reduce((sum, chance, row) => sum + Math.abs(chance - truth[row]), 0) / 500,
    ).toBeLessThan(0.04);
    const { series, chosen } = fit.details.tuning;
    expect(series[chosen.series].label).toMatch(/^Standardised/);
  });

  test('stay modest where the machine has learned its rows by heart', async () => {
    const fit = await fitSvm(noisy(400, 1, 20).data, { cost: 1000, gamma: 0.05, scale: 'true' });
    expect(fit.details.svm.support.map(({ beyond }) => beyond)).toEqual([0, 0]);
    const { truth, data } = noisy(1000, 2, 20);
    const sure = [...chancesOn(data, fit).entries()].filter(([, chance]) => chance > 0.6);
    expect(sure.length).toBeGreaterThan(50);
    expect(Math.abs(sure.reduce((sum, [row, chance]) => sum + chance - truth[row], 0) / sure.length)).toBeLessThan(
      0.08,
    );
  });
});

describe('the learner', () => {
  const cells = Array.from({ length: 40 }, (_, row) => Math.sin(row));
  const data = datasetOf(
    [cells],
    cells.map((cell) => (cell > 0 ? 2 : 0)),
    3,
  );
  const given = { cost: 1, gamma: 1, scale: 'true' };

  test('searches for nothing when all is given', async () => {
    const run = inlineRun();
    const names = [];
    await fitSvm(data, given, { ...run, spawn: (task, input) => (names.push(task.name), run.spawn(task, input)) });
    expect(names).toEqual(['svm.lesson', 'svm.machines', 'svm.assemble']);
  });

  test.each(['linear', 'radial'])('scores cells far beyond single precision with the %s kernel', async (kernel) => {
    const { features, rows } = datasetOf([[1e200, -1e200]], [0, 0]);
    const chances = predict((await fitSvm(data, { ...given, kernel })).predictor, features, rows);
    expect([chances[0] + chances[2], chances[1], chances[3] + chances[5]]).toEqual([1, 0, 1]);
  });

  test('standardises dates without a trial when a linear cost is given', async () => {
    const days = Array.from({ length: 60 }, (_, day) => day);
    const dated = datasetOf([days.map((day) => 1.7e12 + 864e5 * day)], days);
    const [automatic, standardised] = await Promise.all(
      ['auto', 'true'].map((scale) => fitSvm(dated, { kernel: 'linear', cost: 1, scale })),
    );
    expect(automatic.details.tuning).toBeUndefined();
    expect(automatic.predictor).toEqual(standardised.predictor);
  });

  test('refuses a saved model that points outside its vectors', async () => {
    const { predictor } = await fitSvm(data, given);
    const flaw = () => supportVectorMachine.flaw(predictor, { columns: [{ levels: [] }], outputs: 3 });
    expect(flaw()).toBeNull();
    predictor.basis.members[0] = 40;
    expect(flaw()).toBe('its machines are incomplete');
  });

  test('sends a million rows to the linear kernel', () => {
    const extent = extentOf(2, 1_000_000, Array(28).fill(0));
    expect(whyUnsuited(svm, {}, extent)).toMatch(/1,000,000 rows are too many.*Use the linear kernel/);
    expect(whyUnsuited(svm, { kernel: 'linear' }, extent)).toBeNull();
  });
});
