import { DESIGN_LIMITS, type Design, type Task } from '$shared/analysis';
import { InputError } from '$shared/errors';
import { counted, someOf } from '$shared/format';
import type { Notice } from '$shared/table';
import { sequence, sharedCopy } from '../memory';
import { Random } from '../random';
import { defineTask } from '../run';
import { featureOf, withoutNewLevels } from '../table/conform';
import type { Dataset } from '../table/dataset';
import { distinctValues } from '../table/distinct';
import { gather, toBlocks, type Column, type Table } from '../table/table';
import { assignFolds, holdOut } from './folds';
import { rowsThatCount } from './weights';

/** The target is the first column of each table, and the predictors follow in the same order; then the weight, if any. */
export interface Sources {
  table: Table;
  /** Its levels start with those of `table`. */
  testTable: Table | null;
  weighted: boolean;
  task: Task;
  design: Design;
}

export interface Division {
  learning: Dataset;
  /** Its `classes` also counts those that only it has. */
  test: Dataset | null;
  /** The learning rows' classes first. */
  classes: string[];
  /** By place in `learning.rows`. */
  foldOf: Uint8Array;
  notices: Notice[];
}

const NAMED_LEVELS = 5;

/** The target's cells, and the rows that have one and count for something. Other rows' cells are missing. */
function labelled(
  { rows, columns: [target] }: Table,
  weight: Column | undefined,
  which: string,
  notices: Notice[],
): { cells: Float64Array; rows: Int32Array; weight?: Column } {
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
  const kept = new Float64Array(rows).fill(NaN);
  for (const row of counting) kept[row] = cells[row];
  return { cells: kept, rows: counting, weight };
}

/** Turns cells into places in `values`, which gains those that it lacks. */
function codeClasses(cells: Float64Array, values: number[]): void {
  const known = new Set(values);
  for (const value of distinctValues(cells).values) if (!known.has(value)) values.push(value);
  const codes = new Map(values.map((value, code) => [value, code]));
  for (let row = 0; row < cells.length; row++) cells[row] = codes.get(cells[row]) ?? NaN;
}

function checkTarget(target: Column, cells: Float64Array, task: Task): void {
  const { values } = distinctValues(cells);
  if (values.length === 1) {
    throw new InputError(
      `The target "${target.name}" is constant: every row has ${target.levels[values[0]] ?? values[0]}, so there is nothing to predict.`,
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

/** Codes the target and settles which rows learn, which test, and which fold each is in. */
export function divide({ table, testTable, weighted, task, design }: Sources): Division {
  const notices: Notice[] = [];
  const [target, ...predictors] = weighted ? table.columns.slice(0, -1) : table.columns;
  const weightOf = ({ columns }: Table): Column | undefined => (weighted ? columns.at(-1) : undefined);
  const { levels } = (testTable ?? table).columns[0];
  const nameOf = (value: number): string => (target.type === 'numeric' ? String(value) : levels[value]);
  const classValues: number[] = [];
  const datasetOf = ({ cells, rows, weight }: ReturnType<typeof labelled>, features: Dataset['features']): Dataset => {
    if (task === 'classification') codeClasses(cells, classValues);
    return {
      features,
      target: toBlocks(cells),
      ...(weight && { weights: weight.blocks }),
      classes: classValues.length,
      classNames: classValues.map(nameOf),
      rows,
    };
  };

  const known = labelled(table, weightOf(table), 'the table', notices);
  checkTarget(target, known.cells, task);
  let learning = datasetOf(known, predictors.map(featureOf));
  let test: Dataset | null = null;
  if (testTable)
    test = datasetOf(
      labelled(testTable, weightOf(testTable), 'the test file', notices),
      testFeatures(testTable, predictors, notices),
    );
  else if (design.test.kind === 'share') {
    const { kept, heldOut } = holdOut(learning, design.test.share, new Random(design.seed, 'test rows'));
    test = heldOut.length > 0 ? { ...learning, rows: heldOut } : null;
    learning = { ...learning, rows: kept };
  }

  const classes = classValues.map(nameOf);
  const unlearned = classes.slice(learning.classes);
  if (unlearned.length > DESIGN_LIMITS.classes)
    throw new InputError(
      `"${target.name}" has ${counted(unlearned.length, 'class', 'classes')} in the test file that the table lacks.`,
    );
  if (unlearned.length > 0) {
    notices.push({
      column: target.name,
      message: `Classes that only the test file has (${someOf(unlearned, NAMED_LEVELS)}) cannot be predicted, and count as errors.`,
    });
  }
  if (learning.classes > 0) {
    const { counts } = distinctValues(gather(learning.target, learning.rows));
    const rare = classes.filter((_, k) => counts[k] < design.folds);
    if (rare.length > 0) {
      notices.push({
        column: target.name,
        message: `Classes with fewer than ${design.folds} learning rows (${someOf(rare, NAMED_LEVELS)}) can hardly be learned or judged.`,
      });
    }
  }
  return {
    learning,
    test,
    classes,
    foldOf: assignFolds(learning, design.folds, new Random(design.seed, 'folds')),
    notices,
  };
}

export const divideTask = defineTask('divide', divide);
