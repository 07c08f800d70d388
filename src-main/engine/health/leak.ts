// A column that tells the target, or the place of its row in a sorted file.
import { counted, formatPercent } from '$shared/format';
import { leaveOut, type Finding, type Severity } from '$shared/health';
import type { ColumnInfo } from '$shared/table';
import { answersOf, explainedBy, groupsOf, type Answers, type Groups } from './one-rule';

/** Shares of a guess's error. Iris's petals and diamonds' carats, which are honest, remove about 0.93. */
const EXPLAINED = {
  classes: { warning: 0.95, grave: 0.98 },
  numbers: { warning: 0.97, grave: 0.99 },
  byRowNumber: { warning: 0.3, grave: 0.9 },
};
const FEWEST_ROWS = 20;
const FEW_VALUES = 32;

/** The sample of learning rows that each column is tried on. */
export interface Trial {
  target: ColumnInfo;
  rows: Int32Array;
  /** A target of numbers is replaced by its ranks, so that a few huge values decide nothing. */
  answers: Answers;
  /** Each row's fold: at random, and with copies of a row, or the rows of a group, kept together. */
  folds: { apart: Uint8Array; together: Uint8Array };
}

/** A rule with many values could learn copies by heart; one with few could lose a whole value with them. */
const foldsFor = ({ values }: Groups, { folds }: Trial): Uint8Array =>
  values.length > FEW_VALUES ? folds.together : folds.apart;

function severityOf(explained: number, { classes, errors }: Answers): Severity | null {
  const { warning, grave } = EXPLAINED[classes ? 'classes' : 'numbers'];
  // Few mistakes prove little where a guess makes few, so the count is also taken at the most that it may well be.
  const left = (1 - explained) * errors;
  const atLeast = classes ? 1 - (left + 2 * Math.sqrt(left) + 1) / errors : explained;
  if (explained >= grave && atLeast >= warning) return 'grave';
  return explained >= warning && atLeast >= 0.9 ? 'warning' : null;
}

/** The evidence that a column predicts, as a sentence, figures and a picture. */
function proof(
  explained: number,
  { target, answers: { classes, errors, cells } }: Trial,
): Pick<Finding, 'message' | 'evidence' | 'picture'> {
  const rows = cells.length;
  const guessed = classes ? 1 - errors / rows : 0;
  const share = guessed + explained * (1 - guessed);
  const held = counted(rows, 'held-out learning row');
  return {
    message: classes
      ? `Alone, it gets "${target.name}" right in ${formatPercent(share)} of ${held}, against ${formatPercent(guessed)} for the commonest class.`
      : `Alone, it explains ${formatPercent(share)} of how ${held} rank by "${target.name}".`,
    evidence: { rows, explained },
    picture: {
      title: classes ? 'Rows predicted rightly' : 'Variation explained',
      unit: 'share',
      bars: [
        { label: 'This column alone', values: [share] },
        { label: classes ? 'Commonest class' : 'Left unexplained', values: [classes ? guessed : 1 - share] },
      ],
    },
  };
}

const ADVICE = 'If it is not known until the target is, the models’ figures are too good to be true.';

/** Whole numbers that rise from row to row, with few gaps. */
export function countsRows({ type }: ColumnInfo, cells: Float64Array, rows: Int32Array): boolean {
  if (type !== 'numeric' || cells.length < FEWEST_ROWS) return false;
  if (cells.at(-1)! - cells[0] > 3 * (rows.at(-1)! - rows[0])) return false;
  return cells.every((cell, i) => Number.isInteger(cell) && (i === 0 || cell > cells[i - 1]));
}

export function rowNumberFinding({ name }: ColumnInfo, cells: Float64Array, trial: Trial): Finding {
  const { warning, grave } = EXPLAINED.byRowNumber;
  const explained = explainedBy(groupsOf(cells), true, trial.answers, trial.folds.apart, warning);
  const common = { kind: 'row-number' as const, columns: [name], remedy: leaveOut(1) };
  if (explained === 0) {
    const message = 'It is a whole number that rises from each row to the next, as an identifier would.';
    return {
      ...common,
      severity: 'note',
      title: `"${name}" counts the rows`,
      message,
      evidence: { rows: cells.length },
    };
  }
  const shown = proof(explained, trial);
  return {
    ...common,
    ...shown,
    severity: explained >= grave ? 'grave' : 'warning',
    title: `"${name}" counts the rows, and their order tells the target`,
    message: `${shown.message} If that is because the file is sorted, it will not hold for new rows.`,
  };
}

/** A column that was made by cutting a target of numbers into bands explains only part of it, but follows from it. */
function bandFinding({ name }: ColumnInfo, cells: Float64Array, { values }: Groups, trial: Trial): Finding[] {
  if (trial.answers.classes || values.length > FEW_VALUES || cells.includes(NaN)) return [];
  const bands = answersOf(cells, true);
  const ranks = groupsOf(trial.answers.cells);
  const explained = explainedBy(ranks, true, bands, foldsFor(ranks, trial), EXPLAINED.classes.grave);
  if (severityOf(explained, bands) !== 'grave') return [];
  const rows = cells.length;
  const share = 1 - ((1 - explained) * bands.errors) / rows;
  return [
    {
      kind: 'leak',
      severity: 'warning',
      columns: [name],
      title: `"${name}" may be made from the target`,
      message: `Ranges of "${trial.target.name}" give its value in ${formatPercent(share)} of ${counted(rows, 'held-out learning row')}. ${ADVICE}`,
      evidence: { rows, explained },
      remedy: leaveOut(1),
    },
  ];
}

export function leakFinding(column: ColumnInfo, cells: Float64Array, ordered: boolean, trial: Trial): Finding[] {
  const { answers } = trial;
  if (cells.length < FEWEST_ROWS) return [];
  const least = EXPLAINED[answers.classes ? 'classes' : 'numbers'].warning;
  const groups = groupsOf(cells);
  const byValue = explainedBy(groups, ordered, answers, foldsFor(groups, trial), least);
  const gaps = cells.includes(NaN) && groupsOf(cells.map((cell) => +(cell !== cell)));
  const byMissing = gaps ? explainedBy(gaps, false, answers, trial.folds.apart, least) : 0;
  const explained = Math.max(byValue, byMissing);
  const severity = severityOf(explained, answers);
  if (!severity) return bandFinding(column, cells, groups, trial);
  const shown = proof(explained, trial);
  const missing = byMissing >= byValue;
  const subject = missing ? `Whether "${column.name}" is missing` : `"${column.name}"`;
  return [
    {
      ...shown,
      kind: missing ? 'missingness' : 'leak',
      severity,
      columns: [column.name],
      title: `${subject} ${severity === 'grave' ? 'gives' : 'may give'} the target away`,
      message: `${shown.message} ${ADVICE}`,
      remedy: leaveOut(1),
    },
  ];
}
