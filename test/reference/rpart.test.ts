import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { finalTask, foldTask, sortTask } from '../../src-main/engine/learners/tree/tasks';
import { sequence } from '../../src-main/engine/memory';
import { featureOf } from '../../src-main/engine/table/conform';
import { cellAt } from '../../src-main/engine/table/table';
import { readTable } from '../../src-main/io/read-table';
import { quietContext } from '../unit/support';

const { cases } = JSON.parse(readFileSync(new URL('rpart.json', import.meta.url), 'utf8'));

/** Equal to eight digits. */
const near = (value) => expect.closeTo(value, 8 - Math.ceil(Math.log10(Math.abs(value) || 1)));

/** Fits with the folds that rpart.R deals. `whole` is the tree before cross-validation prunes it, as rpart returns it. */
async function fitLike({ table: name, target, cp, minSplit, minLeaf, maxDepth }, pruningSequence) {
  const path = fileURLToPath(new URL(`../../src-main/io/samples/${name}.csv.gz`, import.meta.url));
  const { table } = await readTable({ path, options: {} }, () => {});
  const { blocks, levels } = table.columns.find((column) => column.name === target);
  const predictors = table.columns.filter((column) => column.name !== target);
  const rows = sequence(table.rows).filter((row) => !Number.isNaN(cellAt(blocks, row)));
  // R reads every column of words as unordered.
  const features = predictors.map((column) => ({ ...featureOf(column), levels: column.levels.length }));
  const data = { features, target: blocks, classes: levels.length, rows };
  const settings = {
    criterion: 'gini',
    loss: 'squared',
    priors: 'data',
    costs: 'equal',
    prune: 'min',
    sequence: pruningSequence,
    cp,
    minSplit,
    minLeaf,
    maxDepth,
  };
  const seedbed = { data, settings, columns: sortTask.run({ ...data, share: 0 }, quietContext), share: 0 };
  const foldOf = Uint8Array.from(rows, (_, place) => place % 10);
  const curves = [...sequence(10)].map((fold) => foldTask.run({ ...seedbed, foldOf, fold }, quietContext));
  const finish = (curves) => finalTask.run({ ...seedbed, curves, purpose: 'final' }, quietContext);
  return { predictors, whole: finish([]), steps: finish(curves).details.pruning.steps };
}

describe.each(cases)('$table, predicting $target', (answers) => {
  test('splits, surrogates, importance and the complexity table are rpart’s', async () => {
    const { predictors, whole, steps } = await fitLike(answers, 'rpart');

    function expectQuestion({ question, gain, agreement }, [column, cut, figure]) {
      const { name, levels } = predictors[question.column];
      expect([name, gain ?? agreement]).toEqual([column, near(figure)]);
      if (!question.levels) return expect(question.threshold).toEqual(near(cut));
      expect(question.levels.map((side) => side.map((code) => levels[code]).sort())).toContainEqual(cut.toSorted());
    }

    function expectNode(index, id) {
      const { rows, risk, split } = whole.view[index];
      const theirs = answers.nodes.find((node) => node.id === id);
      expect([rows, risk, split?.surrogates.length]).toEqual([
        theirs.rows,
        near(theirs.risk),
        theirs.surrogates?.length,
      ]);
      if (!split) return;
      expectQuestion(split, theirs.question);
      split.surrogates.forEach((surrogate, place) => expectQuestion(surrogate, theirs.surrogates[place]));
      // rpart puts the child with the lower mean on the left.
      const swapped = whole.view[split.children[0]].rows !== answers.nodes.find((node) => node.id === 2 * id).rows;
      split.children.forEach((child, side) => expectNode(child, 2 * id + (side ^ +swapped)));
    }
    expectNode(0, 1);

    const importance = new Map(answers.importance);
    expect(whole.details.importance).toEqual(predictors.map(({ name }) => near(importance.get(name) ?? 0)));

    const table = steps.map(({ cp, leaves, learningError, cvError }) => [
      cp,
      leaves - 1,
      ...[learningError, cvError.value, cvError.standardError].map((error) => error / steps[0].learningError),
    ]);
    expect(table).toEqual(answers.sizes.map((size) => size.map(near)));
  });

  test('the exact sequence is nowhere costlier than rpart’s', async () => {
    const { steps } = await fitLike(answers, 'exact');
    for (const [cp, splits, error] of answers.sizes) {
      const costs = steps.map(
        ({ leaves, learningError }) => learningError / steps[0].learningError + cp * (leaves - 1),
      );
      expect(Math.min(...costs)).toBeLessThan(error + cp * splits + 1e-9);
    }
  });
});
