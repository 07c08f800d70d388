import {
  DESIGN_LIMITS,
  rolesOf,
  suggestedTask,
  tiesTo,
  type ColumnRole,
  type Design,
  type Task,
} from '$shared/analysis';
import { InputError } from '$shared/errors';
import { counted, formatNumber, someOf } from '$shared/format';
import type { Study } from '$shared/results';
import { columnOf, ordersRows, splitCount, splitsPerDeal } from '$shared/schemes';
import { stepFailure } from '$shared/shaping';
import type { ColumnInfo, ColumnSummary, Notice, TableSummary } from '$shared/table';
import { checkComplete } from '../shaping/frame';
import type { Run } from '../run';
import type { Replay } from '../shaping/replay';
import type { Column, Table } from '../table/table';
import { divideTask, type Division, type Handling } from './divide';
import { overlapNotices } from './overlap';

/** A design applied to a table: all that its models are fitted and judged on. */
export interface Setup extends Division {
  study: Study;
  seed: number;
  /** By feature. */
  columns: ColumnInfo[];
  target: ColumnInfo;
  /** How `columns` are made from a file's, where steps have a part in that. */
  replay?: Replay;
  targetReplay?: Replay;
}

/** Reads the test file with the table's columns, types and levels. */
export type ReadTestFile = (path: string, like: ColumnInfo[]) => Promise<{ table: Table; notices: Notice[] }>;

function checkRange(name: string, value: number, { min, max }: { min: number; max: number }, whole: boolean): void {
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return;
  throw new InputError(`${name} must be a ${whole ? 'whole ' : ''}number from ${min} to ${max}, not ${value}.`);
}

function taskFor(target: ColumnSummary, design: Design, rows: number, notices: Notice[]): Task {
  const { name, type } = target;
  if (type === 'text')
    throw new InputError(
      `"${name}" holds text with too many different values to be classes. Choose another target, or change its type to categories.`,
    );
  if (type === 'date') throw new InputError(`"${name}" holds dates, and a target must be numbers or categories.`);
  const task = design.task ?? suggestedTask(target, rows);
  if (task === 'regression' && type !== 'numeric')
    throw new InputError(`"${name}" holds categories, so it cannot be predicted as a number.`);
  if (design.task === null && task === 'classification' && type === 'numeric' && target.distinct > 2) {
    notices.push({
      column: name,
      message: `"${name}" has only ${target.distinct} different numbers, so they are taken as classes. To predict it as a number instead, change the task (regression).`,
    });
  }
  return task;
}

function checkNumbers({ scheme, folds, seed, test }: Design): void {
  checkRange('The number of folds', folds, DESIGN_LIMITS.folds, true);
  checkRange('The seed', seed, DESIGN_LIMITS.seed, true);
  if (test.kind === 'share') checkRange('The test share', test.share, DESIGN_LIMITS.testShare, false);
  if ('repeats' in scheme) checkRange('The number of repeats', scheme.repeats, DESIGN_LIMITS.repeats, true);
  if ('share' in scheme) checkRange('The held-out share', scheme.share, DESIGN_LIMITS.heldOutShare, false);
  const splits = splitCount(scheme, folds);
  if (splits > DESIGN_LIMITS.splits)
    throw new InputError(
      `That makes ${counted(splits, 'split')}, and the most allowed is ${DESIGN_LIMITS.splits}. Use fewer folds or repeats.`,
    );
}

function keysOf({ columns }: Table, { scheme, target }: Design): Column | null {
  const name = columnOf(scheme);
  if (name === undefined) return null;
  if (name === '')
    throw new InputError(`Choose the column that gives each row’s ${scheme.kind === 'time' ? 'time' : 'group'}.`);
  const column = columns.find((own) => own.name === name);
  if (!column) throw new InputError(`The table has no column "${name}" to split the rows by.`);
  if (name === target) throw new InputError(`"${name}" is the target, so it cannot also split the rows.`);
  if (scheme.kind === 'time' && !ordersRows(column.type))
    throw new InputError(
      `"${name}" is not in order of time. Set the column's type to date, number or ordered categories.`,
    );
  checkComplete([column]);
  return column;
}

function tieNotices(columns: ColumnSummary[], target: string, roles: ColumnRole[]): Notice[] {
  const ties = tiesTo(target, columns);
  const tied = (role: ColumnRole, sentence: string): Notice[] => {
    const names = columns.filter(({ name }, place) => ties.has(name) && roles[place] === role).map(({ name }) => name);
    return names.length > 0 ? [{ message: `${sentence}: ${someOf(names, 10)}.` }] : [];
  };
  return [
    ...tied('ignored', `Not used to predict, since a formula ties them to "${target}"`),
    ...tied('predictor', `Used to predict, though a formula ties them to "${target}", so the figures may flatter`),
  ];
}

export async function setUp(
  whole: Table,
  summary: TableSummary,
  design: Design,
  readTestFile: ReadTestFile,
  run: Run,
  handling: Handling = {},
): Promise<Setup> {
  checkNumbers(design);
  const failure = stepFailure(summary.steps);
  if (failure) throw new InputError(failure);
  const roles = rolesOf(summary.columns, design);
  const targetPlace = roles.indexOf('target');
  if (targetPlace < 0) throw new InputError(`The table has no column "${design.target}".`);
  const keys = keysOf(whole, design);
  const notices = tieNotices(summary.columns, design.target, roles);
  const task = taskFor(summary.columns[targetPlace], design, summary.rows, notices);
  const predictors = whole.columns.filter((_, place) => roles[place] === 'predictor');
  if (predictors.length === 0) throw new InputError(`No column is left to predict "${design.target}" from.`);

  const weights = whole.columns.filter((_, place) => roles[place] === 'weight');
  if (weights.length > 1)
    throw new InputError(`Only one column can be the weight, not both "${weights[0].name}" and "${weights[1].name}".`);
  const weighted = weights.length > 0;

  const table = { rows: whole.rows, columns: [whole.columns[targetPlace], ...predictors, ...weights] };
  const infos = table.columns.map(({ name, type, levels }) => ({ name, type, levels }));
  const [target, ...columns] = infos.slice(0, 1 + predictors.length);
  const testFile = design.test.kind === 'file' ? await readTestFile(design.test.path, infos) : null;
  for (const notice of testFile?.notices ?? []) notices.push({ ...notice, message: `Test file: ${notice.message}` });
  const division = await run.spawn(
    divideTask,
    { table, testTable: testFile?.table ?? null, weighted, keys, task, design, ...handling },
    'urgent',
  );
  const { learning, test, classes, splitRows, units, positive } = division;
  if (keys && design.test.kind === 'file')
    notices.push(...(await overlapNotices(learning, keys, readTestFile.bind(null, design.test.path), run)));
  return {
    ...division,
    seed: design.seed,
    columns,
    target:
      task === 'regression'
        ? target
        : { name: target.name, type: 'categorical', levels: classes.slice(0, learning.classes) },
    study: {
      target: target.name,
      task,
      classes,
      ...(learning.classes < classes.length && { learnedClasses: learning.classes }),
      ...(positive !== undefined && { positive }),
      predictors: columns.map(({ name }) => name),
      levels: learning.features.map(({ levels }) => levels),
      ...(weighted && { weight: weights[0].name }),
      learningRows: learning.rows.length,
      testRows: test?.rows.length ?? 0,
      scheme: design.scheme,
      folds: splitCount(design.scheme, design.folds),
      heldOutRatio: splitRows.reduce((sum, { kept, heldOut }) => sum + heldOut / (kept || 1), 0) / splitRows.length,
      splitRows,
      ...(units !== undefined && { units }),
      notices: [...notices, ...division.notices],
    },
  };
}

/** The setup itself, unless more rows learn in it than can be judged. */
export function judgedPart(setup: Setup): Setup {
  const { learning, judged = learning.rows } = setup;
  return judged.length < learning.rows.length ? { ...setup, learning: { ...learning, rows: judged } } : setup;
}

/** Fitting one model needs no splits, so this is apart from `setUp`. */
export function checkFolds(study: Study): void {
  const { scheme, learningRows, splitRows, units = learningRows } = study;
  if (scheme.kind === 'random') {
    if (splitRows[0].heldOut > 0) return;
    throw new InputError(
      `Holding out ${formatNumber(100 * scheme.share)}% of ${counted(learningRows, 'learning row')} leaves none to judge on. Use a larger share or more rows.`,
    );
  }
  const folds = splitsPerDeal(study);
  const needed = scheme.kind === 'time' ? folds + 1 : folds;
  if (units >= needed) return;
  const what = 'column' in scheme ? `different values of "${scheme.column}" in the learning rows` : 'learning rows';
  throw new InputError(
    `${folds} folds need at least ${needed} ${what}, and there ${units === 1 ? 'is' : 'are'} only ${'column' in scheme ? units : counted(units, 'row')}. Use fewer folds or more rows.`,
  );
}
