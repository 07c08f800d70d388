import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { tree } from '$shared/learners/tree';
import { predictedClass } from '$shared/predicted-class';
import { resolveSettings } from '$shared/settings';
import { finalTask, foldTask, sortTask } from '../../src-main/engine/learners/tree/tasks';
import { sequence } from '../../src-main/engine/memory';
import { predict } from '../../src-main/engine/model/predict';
import { featureOf } from '../../src-main/engine/table/conform';
import { cellAt, toBlocks } from '../../src-main/engine/table/table';
import { readTable } from '../../src-main/io/import/read-table';
import { quietContext } from '../unit/support';

const { cases, tables } = JSON.parse(readFileSync(new URL('rpart.json', import.meta.url), 'utf8'));

/** Equal to eight digits. */
const near = (value) => expect.closeTo(value, 8 - Math.ceil(Math.log10(Math.abs(value) || 1)));

async function columnsOf(name) {
  if (tables[name])
    return tables[name].map((column) => ({
      ...column,
      blocks: toBlocks(Float64Array.from(column.cells, (cell) => cell ?? NaN)),
    }));
  const path = fileURLToPath(new URL(`../../src-main/io/samples/${name}.csv.gz`, import.meta.url));
  const { table } = await readTable({ path, options: {} }, () => {});
  // R reads every column of words as unordered.
  return table.columns.map((column) => (column.levels.length ? { ...column, type: 'categorical' } : column));
}

/** Fits with the folds that rpart.R deals. `whole` is the tree before cross-validation prunes it, as rpart returns it. */
async function fitLike(answers, pruningSequence) {
  const { target, weight, classes, priors, costs, criterion, cp, minSplit, minLeaf, maxDepth } = answers;
  const columns = await columnsOf(answers.table);
  const { blocks, levels } = columns.find(({ name }) => name === target);
  const predictors = columns.filter(({ name }) => name !== target && name !== weight);
  const rows = sequence(blocks[0].length).filter((row) => !Number.isNaN(cellAt(blocks, row)));
  const data = {
    features: predictors.map(featureOf),
    // R's order of classes, which settles ties.
    target: levels.length ? toBlocks(Float64Array.from(blocks[0], (code) => classes.indexOf(levels[code]))) : blocks,
    weights: columns.find(({ name }) => name === weight)?.blocks,
    classes: classes.length,
    classNames: classes,
    rows,
  };
  const settings = resolveSettings(tree, {
    sequence: pruningSequence,
    surrogates: 'rpart',
    criterion,
    cp,
    minSplit,
    minLeaf,
    maxDepth,
    priors: priors?.map((prior, k) => `${classes[k]}:${prior}`).join(),
    costs: costs
      ?.flatMap((row, k) =>
        row.flatMap((cost, other) => (k === other ? [] : `${classes[k]} as ${classes[other]}:${cost}`)),
      )
      .join(),
  });
  const seedbed = { data, settings, columns: sortTask.run({ ...data, share: 0 }, quietContext), share: 0 };
  const foldOf = Uint8Array.from(rows, (_, place) => place % 10);
  const curves = [...sequence(10)].map((fold) => foldTask.run({ ...seedbed, foldOf, fold }, quietContext));
  const finish = (curves) => finalTask.run({ ...seedbed, curves, purpose: 'final' }, quietContext);
  return { data, predictors, whole: finish([]), steps: finish(curves).details.pruning.steps };
}

describe.each(cases)('$table, predicting $target (case %#)', (answers) => {
  test('splits, surrogates, importance, the complexity table and predictions are rpart’s', async () => {
    const { data, predictors, whole, steps } = await fitLike(answers, 'rpart');

    function expectQuestion({ question, gain, agreement }, [column, cut, figure]) {
      const { name, levels } = predictors[question.column];
      expect([name, gain ?? agreement]).toEqual([column, near(figure)]);
      if (levels.length && !question.levels) {
        const low = levels.filter((_, code) => code < question.threshold);
        return expect([low, levels.slice(low.length)]).toContainEqual(cut);
      }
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
      const [ours, left] = [whole.view[split.children[0]], answers.nodes.find((node) => node.id === 2 * id)];
      const swapped = ours.rows !== left.rows || Math.abs(ours.risk - left.risk) > 1e-8 * risk;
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

    const { places, outputs, outputOfRow } = answers;
    const features = data.features.map(({ levels, blocks }, column) => {
      const cells = places.map((place) => cellAt(blocks, data.rows[place]));
      const blanked = cells.map((cell, row) => ((row + column + 2) % 3 || answers.balanced ? cell : NaN));
      return { levels, blocks: toBlocks(Float64Array.from([...cells, ...blanked])) };
    });
    const scores = predict(whole.predictor, features, sequence(outputOfRow.length));
    const { classes } = data;
    const ours = outputOfRow.map((_, row) =>
      classes
        ? [
            predictedClass(scores, row, classes, whole.predictor.costs),
            ...scores.subarray(row * classes, (row + 1) * classes),
          ]
        : [scores[row]],
    );
    expect(ours).toEqual(outputOfRow.map((output) => outputs[output].map(near)));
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
