import { describe, expect, test } from 'vitest';
import { Cancelled } from '$shared/errors';
import { Random } from '../../../src-main/engine/random';
import { assignFolds } from '../../../src-main/engine/validation/folds';
import { sum } from '../numbers';
import { datasetOf, inlineRun } from '../support';
import { fitTree, randomTable, routeOf } from './support';

/** The cheapest subtree at a price per split, straight from the definition. */
function cheapest(nodes, price, index = 0) {
  const { risk, split } = nodes[index];
  const parts = split?.children.map((child) => cheapest(nodes, price, child));
  const cost = parts ? price + parts[0].cost + parts[1].cost : Infinity;
  return cost < risk - 1e-9 ? { cost, leaves: parts.flatMap(({ leaves }) => leaves) } : { cost: risk, leaves: [index] };
}

/** The definition holds for the exact sequence; the default one is held to rpart's stored answers instead. */
const EXACT = { sequence: 'exact' };
const SMALL_LEAVES = { ...EXACT, minSplit: 4, minLeaf: 2 };

describe.each([0, 2, 4])('with %i classes', (classes) => {
  test('each size is the cheapest subtree over its whole range of cp', async () => {
    for (let seed = 0; seed < 20; seed++) {
      const { view, details } = await fitTree(randomTable(seed, classes).data, { prune: 'none', ...SMALL_LEAVES });
      details.pruning.steps.forEach(({ cp, leaves, learningError }, step, steps) => {
        for (const within of [cp, (steps[step - 1]?.cp ?? 2) - 1e-8]) {
          const best = cheapest(view.nodes, within * view.nodes[0].risk).leaves;
          expect(best).toHaveLength(leaves);
          expect(sum(best.map((index) => view.nodes[index].risk)) / 120).toBeCloseTo(learningError, 9);
        }
      });
    }
  });

  test('stopping early at a cp loses no split that pruning would keep', async () => {
    for (let seed = 0; seed < 20; seed++) {
      const { data } = randomTable(seed, classes);
      const { nodes } = (await fitTree(data, { prune: 'none', ...SMALL_LEAVES })).view;
      for (const cp of [0.005, 0.013, 0.03, 0.1]) {
        const { details } = await fitTree(data, { prune: 'none', cp, ...SMALL_LEAVES });
        expect(details.facts[0].value).toBe(cheapest(nodes, cp * nodes[0].risk).leaves.length);
      }
    }
  });

  test('cross-validated errors are those of pruning and scoring each fold at each size', async () => {
    for (let seed = 0; seed < 4; seed++) {
      const { data, columns, target } = randomTable(seed, classes);
      const foldOf = assignFolds(data, 10, new Random(1, 'pruning'));
      const folds = [];
      for (let fold = 0; fold < 10; fold++) {
        const rows = data.rows.filter((row) => foldOf[row] !== fold);
        folds.push((await fitTree({ ...data, rows }, { ...EXACT, prune: 'none' })).view.nodes);
      }
      const { view, details } = await fitTree(data, EXACT);
      const { steps, chosen } = details.pruning;
      steps.forEach(({ cp, cvError }, step) => {
        const perRow = step ? (Math.sqrt(cp * steps[step - 1].cp) * view.nodes[0].risk) / target.length : Infinity;
        const losses = target.map((actual, row) => {
          const nodes = folds[foldOf[row]];
          const { leaves } = cheapest(nodes, perRow * nodes[0].rows);
          const { prediction } = nodes[routeOf(nodes, columns, row).find((index) => leaves.includes(index))];
          return classes ? +(prediction !== actual) : (prediction - actual) ** 2;
        });
        const mean = sum(losses) / losses.length;
        expect(cvError.value).toBeCloseTo(mean, 9);
        expect(cvError.standardError).toBeCloseTo(Math.hypot(...losses.map((loss) => loss - mean)) / losses.length, 9);
      });

      const errors = steps.map(({ cvError }) => cvError.value);
      expect(chosen).toBe(errors.indexOf(Math.min(...errors)));
      expect(view.nodes).toHaveLength(2 * steps[chosen].leaves - 1);
      const limit = errors[chosen] + steps[chosen].cvError.standardError;
      const cautious = await fitTree(data, { prune: '1se' });
      expect(cautious.details.pruning.chosen).toBe(errors.findIndex((error) => error <= limit));
    }
  });
});

test('a tree of 100,000 leaves is grown and ranked', async () => {
  const random = new Random(1, 'large');
  const cells = Array.from({ length: 100_000 }, (_, row) => row);
  const data = datasetOf(
    [cells],
    cells.map((cell) => cell + random.next() / 2),
  );
  const { details } = await fitTree(data, { prune: 'none', minSplit: 2, minLeaf: 1 });
  expect(details.facts[0].value).toBe(100_000);
  const { steps, chosen } = details.pruning;
  expect(steps.length).toBeLessThan(1500);
  expect(steps[chosen].leaves).toBe(100_000);
});

test('progress adds up to the whole fit, and cancelling ends it', async () => {
  const { data } = randomTable(1, 2);
  let done = 0;
  await fitTree(data, {}, { run: inlineRun(3, { advance: (share) => (done += share) }) });
  expect(done).toBeCloseTo(1, 9);

  const advance = (share) => {
    if ((done += share) > 1.5) throw new Cancelled();
  };
  await expect(fitTree(data, {}, { run: inlineRun(1, { advance }) })).rejects.toThrow(Cancelled);
});
