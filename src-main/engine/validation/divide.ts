import { DESIGN_LIMITS, type Design, type Task } from '$shared/analysis';
import { InputError } from '$shared/errors';
import { counted, someOf } from '$shared/format';
import { sumOf } from '$shared/numbers';
import type { Study } from '$shared/results';
import { splitCount } from '$shared/schemes';
import type { Notice } from '$shared/table';
import { Random } from '../random';
import { defineTask, type TaskContext } from '../run';
import { featureOf, withoutNewLevels } from '../table/conform';
import type { Dataset } from '../table/dataset';
import { distinctValues } from '../table/distinct';
import { drawnRows } from '../table/sample';
import type { BlockSink } from '../table/sink';
import { gather, type Column, type Table } from '../table/table';
import { checkListable, judgedRows, sampleNotice } from './capacity';
import { hardToValidate, onlyTested } from './class-notices';
import { groupingOf, holdOut, type RowSplit } from './folds';
import { classCodes, COUNTED_VALUES, labelledRows, placedRows, tallyValues } from './labels';
import { tallySplits } from './splits';

/** For a table that may be larger than memory. */
export interface Handling {
  sink?: BlockSink;
  /** All rows learn, even if there are too many to judge, unless a share of them has to be held out. */
  whole?: boolean;
}

/** The target is the first column of each table, and the predictors follow in the same order; then the weight, if any. */
export interface Sources extends Handling {
  table: Table;
  /** Its levels start with those of `table`. */
  testTable: Table | null;
  weighted: boolean;
  /** The table's column of groups or times, where the scheme has one. */
  keys: Column | null;
  task: Task;
  design: Design;
}

export interface Division extends Pick<Study, 'splitRows' | 'units' | 'positive'> {
  learning: Dataset;
  /** Present where there are too many rows to judge: those of the learning rows that the splits are made of. */
  judged?: Int32Array;
  /** Its `classes` also counts those that only it has. */
  test: Dataset | null;
  /** The learning rows' classes first. */
  classes: string[];
  notices: Notice[];
}

const NAMED_LEVELS = 5;

/** Returns the numbers that are predicted for each row. */
function checkTarget(target: Column, rows: Int32Array, task: Task, row: string): number {
  const { values } = tallyValues(target.blocks, rows, task === 'regression' ? 1 : COUNTED_VALUES);
  if (values.length === 1) {
    throw new InputError(
      `The target "${target.name}" is constant: every ${row} has ${target.levels[values[0]] ?? values[0]}, so there is nothing to predict.`,
    );
  }
  if (task === 'regression') return 1;
  if (values.length <= DESIGN_LIMITS.classes) return values.length;
  const count = `${values.length > COUNTED_VALUES ? 'over ' : ''}${counted(Math.min(values.length, COUNTED_VALUES), 'different value')}`;
  const remedy = target.type === 'numeric' ? 'Predict it as a number instead.' : 'Choose another target.';
  throw new InputError(
    `The target "${target.name}" has ${count}, and the most classes allowed is ${DESIGN_LIMITS.classes}. ${remedy}`,
  );
}

function testFeatures(
  testTable: Table,
  predictors: Column[],
  notices: Notice[],
  sink?: BlockSink,
): Dataset['features'] {
  return predictors.map(({ levels }, feature) => {
    const { column, count, names } = withoutNewLevels(testTable.columns[feature + 1], levels.length, sink);
    if (count > 0) {
      const message = `"${column.name}" has categories in the test file that the learning rows lack (${someOf(names, NAMED_LEVELS)}): ${counted(count, 'cell')} taken as missing.`;
      notices.push({ column: column.name, message });
    }
    return featureOf(column);
  });
}

function drawTestRows(all: Dataset, { design: { test, seed }, keys }: Sources): RowSplit {
  if (keys && !groupingOf(all))
    throw new InputError(`"${keys.name}" is the same in every row, so it cannot split them. Choose another column.`);
  if (test.kind !== 'share') return { kept: all.rows, heldOut: new Int32Array(0) };
  return holdOut(all, test.share, new Random(seed, 'test rows'));
}

/** Codes the target and settles which rows learn and which test. */
export function divide(sources: Sources, { memory }: Pick<TaskContext, 'memory'>): Division {
  const { table, testTable, weighted, keys, task, design, sink } = sources;
  const { scheme, seed } = design;
  const notices: Notice[] = [];
  const [target, ...predictors] = weighted ? table.columns.slice(0, -1) : table.columns;
  const weightOf = ({ columns }: Table): Column | undefined => (weighted ? columns.at(-1) : undefined);
  const { levels } = (testTable ?? table).columns[0];
  const nameOf = (value: number): string => (target.type === 'numeric' ? String(value) : levels[value]);
  const datasetOf = (of: Table, rows: Int32Array, features: Dataset['features'], values: number[]): Dataset => ({
    features,
    target: task === 'classification' ? classCodes(of.columns[0].blocks, rows, values, sink) : of.columns[0].blocks,
    ...(weighted && { weights: weightOf(of)!.blocks }),
    classes: values.length,
    classNames: values.map(nameOf),
    rows,
    ...(sink && { scratch: sink.file }),
  });
  const sampled = (rows: Int32Array, most: number, what: string): Int32Array => {
    if (rows.length > most) notices.push({ message: sampleNotice(what, most, rows.length) });
    return drawnRows(rows, most, new Random(seed, 'sample'));
  };

  checkListable(table.rows, memory, 'the table');
  const withTarget = labelledRows(table, weightOf(table), 'the table', notices);
  const usable = keys ? placedRows(withTarget, keys, notices) : withTarget;
  const outputs = checkTarget(target, usable, task, 'row');
  const most = judgedRows(memory, outputs, design);
  const whole = sources.whole && design.test.kind !== 'share';
  const known = whole ? usable : sampled(usable, most, 'The models are fitted and judged on');
  if (known !== usable) checkTarget(target, known, task, 'row of the sample that fits in memory');
  const features = predictors.map(featureOf);
  let classValues: number[] = [];
  let all = datasetOf(table, known, features, classValues);
  if (keys) all.grouping = { by: scheme.kind === 'time' ? 'time' : 'groups', keys: keys.blocks };
  const { kept, heldOut } = drawTestRows(all, sources);
  const { values, counts } = tallyValues(all.target, kept, all.classes);
  if (keys) checkTarget(target, kept, task, 'learning row');
  const learned = all.classes && values.length;
  if (learned < all.classes) {
    // A class that only the test rows have comes last, so that no model knows of it.
    classValues = Array.from(values, (code) => classValues[code]);
    all = { ...all, ...datasetOf(table, known, features, classValues) };
  }
  const learning = { ...all, rows: kept, classes: learned, classNames: classValues.slice(0, learned).map(nameOf) };
  let test = { ...all, rows: heldOut };
  if (testTable) {
    checkListable(testTable.rows, memory, 'the test file');
    const labelled = labelledRows(testTable, weightOf(testTable), 'the test file', notices);
    const rows = sampled(labelled, whole ? judgedRows(memory, outputs) : most, 'The test figures are from');
    test = datasetOf(testTable, rows, testFeatures(testTable, predictors, notices, sink), classValues);
  }

  const classes = classValues.map(nameOf);
  const unlearned = classes.slice(learned);
  if (unlearned.length > DESIGN_LIMITS.classes)
    throw new InputError(
      `"${target.name}" has ${counted(unlearned.length, 'class', 'classes')} in the test file that the table lacks.`,
    );
  const judged = drawnRows(kept, most, new Random(seed, 'sample'));
  const splits = tallySplits({
    data: { ...learning, rows: judged },
    scheme,
    folds: splitCount(scheme, design.folds),
    seed,
  });
  for (const message of [
    ...onlyTested(unlearned, testTable !== null),
    ...hardToValidate(learning.classNames, counts, scheme, splits),
  ])
    notices.push({ column: target.name, message });
  return {
    learning,
    ...(usable.length > most && { judged }),
    test: test.rows.length > 0 ? test : null,
    classes,
    splitRows: splits.map((split) => ({ kept: sumOf(split.kept), heldOut: sumOf(split.heldOut) })),
    positive: learned === 2 ? +(counts[1] <= counts[0]) : undefined,
    units: keys ? distinctValues(gather(keys.blocks, judged)).values.length : undefined,
    notices,
  };
}

export const divideTask = defineTask('divide', divide);
