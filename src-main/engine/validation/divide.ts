import { DESIGN_LIMITS, type Design, type Task } from '$shared/analysis';
import { InputError } from '$shared/errors';
import { counted, someOf } from '$shared/format';
import type { Study } from '$shared/results';
import { splitCount } from '$shared/schemes';
import type { Notice } from '$shared/table';
import { sequence, sharedCopy } from '../memory';
import { Random } from '../random';
import { defineTask } from '../run';
import { featureOf, withoutNewLevels } from '../table/conform';
import type { Dataset } from '../table/dataset';
import { distinctValues } from '../table/distinct';
import { cellAt, gather, toBlocks, type Column, type Table } from '../table/table';
import { hardToValidate, onlyTested } from './class-notices';
import { groupingOf, holdOut, type RowSplit } from './folds';
import { tallySplits } from './splits';
import { rowsThatCount } from './weights';

/** The target is the first column of each table, and the predictors follow in the same order; then the weight, if any. */
export interface Sources {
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
  /** Its `classes` also counts those that only it has. */
  test: Dataset | null;
  /** The learning rows' classes first. */
  classes: string[];
  notices: Notice[];
}

const NAMED_LEVELS = 5;

/** The target's cells, and the rows that have one and count for something. Other rows' cells are missing. */
interface Labelled {
  cells: Float64Array;
  rows: Int32Array;
  weight?: Column;
}

function cellsIn(cells: Float64Array, rows: Int32Array): Float64Array {
  const kept = new Float64Array(cells.length).fill(NaN);
  for (const row of rows) kept[row] = cells[row];
  return kept;
}

function labelled(
  { rows, columns: [target] }: Table,
  weight: Column | undefined,
  which: string,
  notices: Notice[],
): Labelled {
  const all = sequence(rows);
  const cells = gather(target.blocks, all);
  const known = sharedCopy(
    'i32',
    all.filter((row) => !Number.isNaN(cells[row])),
  );
  if (known.length === 0) throw new InputError(`The target "${target.name}" has no values in ${which}.`);
  if (known.length < rows) {
    notices.push({
      column: target.name,
      message: `Left out ${counted(rows - known.length, 'row')} of ${which} with no value for "${target.name}".`,
    });
  }
  if (!weight) return { cells, rows: known };
  const counting = rowsThatCount(weight, known, which, notices);
  return { cells: cellsIn(cells, counting), rows: counting, weight };
}

/** Turns cells into places in `values`, which gains those that it lacks. */
function classCodes(cells: Float64Array, values: number[]): Float64Array {
  const known = new Set(values);
  for (const value of distinctValues(cells).values) if (!known.has(value)) values.push(value);
  const codes = new Map(values.map((value, code) => [value, code]));
  return cells.map((cell) => codes.get(cell) ?? NaN);
}

function checkTarget(target: Column, cells: Float64Array, task: Task, row: string): void {
  const { values } = distinctValues(cells);
  if (values.length === 1) {
    throw new InputError(
      `The target "${target.name}" is constant: every ${row} has ${target.levels[values[0]] ?? values[0]}, so there is nothing to predict.`,
    );
  }
  if (task === 'classification' && values.length > DESIGN_LIMITS.classes) {
    const remedy = target.type === 'numeric' ? 'Predict it as a number instead.' : 'Choose another target.';
    throw new InputError(
      `The target "${target.name}" has ${counted(values.length, 'different value')}, and the most classes allowed is ${DESIGN_LIMITS.classes}. ${remedy}`,
    );
  }
}

function testFeatures(testTable: Table, predictors: Column[], notices: Notice[]): Dataset['features'] {
  return predictors.map(({ levels }, feature) => {
    const { column, count, names } = withoutNewLevels(testTable.columns[feature + 1], levels.length);
    if (count > 0) {
      const message = `"${column.name}" has categories in the test file that the learning rows lack (${someOf(names, NAMED_LEVELS)}): ${counted(count, 'cell')} taken as missing.`;
      notices.push({ column: column.name, message });
    }
    return featureOf(column);
  });
}

/** Without the rows that have no group or time. */
function placed(known: Labelled, { name, blocks }: Column, notices: Notice[]): Labelled {
  const rows = known.rows.filter((row) => !Number.isNaN(cellAt(blocks, row)));
  if (rows.length === 0)
    throw new InputError(`"${name}" has no value in any row with a target, so it cannot split them.`);
  if (rows.length === known.rows.length) return known;
  const message = `Left out ${counted(known.rows.length - rows.length, 'row')} of the table with no value for "${name}", which splits the rows.`;
  notices.push({ column: name, message });
  return { ...known, rows: sharedCopy('i32', rows), cells: cellsIn(known.cells, rows) };
}

function drawTestRows(all: Dataset, { design: { test, seed }, keys }: Sources): RowSplit {
  if (keys && !groupingOf(all))
    throw new InputError(`"${keys.name}" is the same in every row, so it cannot split them. Choose another column.`);
  if (test.kind !== 'share') return { kept: all.rows, heldOut: new Int32Array(0) };
  return holdOut(all, test.share, new Random(seed, 'test rows'));
}

/** Codes the target and settles which rows learn and which test. */
export function divide(sources: Sources): Division {
  const { table, testTable, weighted, keys, task, design } = sources;
  const { scheme, seed } = design;
  const notices: Notice[] = [];
  const [target, ...predictors] = weighted ? table.columns.slice(0, -1) : table.columns;
  const weightOf = ({ columns }: Table): Column | undefined => (weighted ? columns.at(-1) : undefined);
  const { levels } = (testTable ?? table).columns[0];
  const nameOf = (value: number): string => (target.type === 'numeric' ? String(value) : levels[value]);
  const datasetOf = ({ cells, rows, weight }: Labelled, features: Dataset['features'], values: number[]): Dataset => ({
    features,
    target: toBlocks(task === 'classification' ? classCodes(cells, values) : cells),
    ...(weight && { weights: weight.blocks }),
    classes: values.length,
    classNames: values.map(nameOf),
    rows,
  });

  const withTarget = labelled(table, weightOf(table), 'the table', notices);
  const known = keys ? placed(withTarget, keys, notices) : withTarget;
  checkTarget(target, known.cells, task, 'row');
  const features = predictors.map(featureOf);
  let classValues: number[] = [];
  let all = datasetOf(known, features, classValues);
  if (keys) all.grouping = { by: scheme.kind === 'time' ? 'time' : 'groups', keys: keys.blocks };
  const { kept, heldOut } = drawTestRows(all, sources);
  const { values, counts } = distinctValues(gather(all.target, kept));
  if (keys) checkTarget(target, cellsIn(known.cells, kept), task, 'learning row');
  const learned = all.classes && values.length;
  if (learned < all.classes) {
    // A class that only the test rows have comes last, so that no model knows of it.
    classValues = Array.from(values, (code) => classValues[code]);
    all = { ...all, ...datasetOf(known, features, classValues) };
  }
  const learning = { ...all, rows: kept, classes: learned, classNames: classValues.slice(0, learned).map(nameOf) };
  const test = testTable
    ? datasetOf(
        labelled(testTable, weightOf(testTable), 'the test file', notices),
        testFeatures(testTable, predictors, notices),
        classValues,
      )
    : { ...all, rows: heldOut };

  const classes = classValues.map(nameOf);
  const unlearned = classes.slice(learned);
  if (unlearned.length > DESIGN_LIMITS.classes)
    throw new InputError(
      `"${target.name}" has ${counted(unlearned.length, 'class', 'classes')} in the test file that the table lacks.`,
    );
  const splits = tallySplits({ data: learning, scheme, folds: splitCount(scheme, design.folds), seed });
  for (const message of [
    ...onlyTested(unlearned, testTable !== null),
    ...hardToValidate(learning.classNames, counts, scheme, splits),
  ])
    notices.push({ column: target.name, message });
  const total = (byClass: number[]): number => byClass.reduce((sum, rows) => sum + rows);
  return {
    learning,
    test: test.rows.length > 0 ? test : null,
    classes,
    splitRows: splits.map((split) => ({ kept: total(split.kept), heldOut: total(split.heldOut) })),
    positive: learned === 2 ? +(counts[1] <= counts[0]) : undefined,
    units: keys ? distinctValues(gather(keys.blocks, kept)).values.length : undefined,
    notices,
  };
}

export const divideTask = defineTask('divide', divide);
