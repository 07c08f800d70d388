import { rolesOf, type ColumnRole } from '$shared/analysis';
import { parseEntries } from '$shared/by-class';
import { constrainedFigure, parseConstraints } from '$shared/by-column';
import { counted, formatFixed, formatNumber } from '$shared/format';
import { LEARNERS } from '$shared/learners';
import type { ReportData } from '$shared/report';
import type { Study } from '$shared/results';
import { memberInWords, parseMembers } from '$shared/member-list';
import { schemeInWords } from '$shared/schemes';
import { isByClass, isTerms, settingsInUse, type Setting, type SettingValue } from '$shared/settings';
import { describeStep, STEP_LABELS } from '$shared/shaping';
import { describeEdit, isOverridden, type Shape } from '$shared/studio';
import type { ColumnSummary, ColumnType } from '$shared/table';
import type { Contender } from '$shared/verdict';
import { formatRange, formatShare, formatStatistic } from '../../data/values';

/** A number is given twice: as it reads, and for a spreadsheet. */
export type Fact = [label: string, text: string, value?: number];

const countFact = (label: string, count: number): Fact => [label, formatFixed(count, 0), count];

const TYPES: Record<ColumnType, string> = {
  numeric: 'Number',
  categorical: 'Category',
  ordinal: 'Ordered',
  date: 'Date',
  text: 'Text',
};
const ROLES: Record<ColumnRole, string> = {
  target: 'Target',
  predictor: 'Predictor',
  weight: 'Weight',
  group: 'Group',
  ignored: 'Ignored',
};
const SEPARATORS = new Map([
  [',', 'commas'],
  [';', 'semicolons'],
  ['\t', 'tabs'],
  [' ', 'spaces'],
]);

function valuesOf(column: ColumnSummary, rows: number): string {
  const { numbers, levels, distinct, missing, identifier } = column;
  if (numbers)
    return formatRange(column) + (distinct > 1 ? `, median ${formatStatistic(column, numbers.quartiles[1])}` : '');
  if (!levels) return identifier ? 'Identifies rows' : '';
  const named = levels.map((level) => `${level.name}\u00a0(${formatShare(level.rows / (rows - missing))})`);
  return named.join(', ') + (distinct > levels.length ? ',\u00a0…' : '');
}

export interface ColumnLine {
  name: string;
  role: string;
  type: string;
  missing: number;
  distinct: number;
  values: string;
}

/** The target first, then the file's order. */
export function columnLines({ table, design }: ReportData): ColumnLine[] {
  const roles = rolesOf(table.columns, design);
  return table.columns
    .map((column, index) => ({
      name: column.name,
      role: ROLES[roles[index]],
      type: TYPES[column.type],
      missing: column.missing,
      distinct: column.distinct,
      values: valuesOf(column, table.rows),
    }))
    .sort((a, b) => Number(b.role === ROLES.target) - Number(a.role === ROLES.target));
}

function readAs({ origin, dialect }: ReportData['table']): string {
  if (origin.workbook) return `Excel workbook, sheet “${origin.workbook.sheet}”`;
  if (!dialect) return origin.format === 'parquet' ? 'Parquet' : origin.format.toUpperCase();
  const { encoding, separator, decimal } = dialect;
  return `${encoding.toUpperCase()}, ${SEPARATORS.get(separator) ?? `“${separator}”`}, decimal ${decimal === ',' ? 'comma' : 'point'}`;
}

export function fileFacts({ fileName, table, study }: ReportData): Fact[] {
  const predictors = study.predictors.length;
  const special = [
    'The target',
    ...(study.weight === undefined ? [] : ['the weight']),
    ...(study.scheme.kind === 'groups' ? ['the group'] : []),
  ];
  const ignored = table.columns.length - predictors - special.length;
  return [
    ['Name', fileName],
    countFact('Rows', table.rows),
    [
      'Columns',
      `${special.join(', ')}, ${counted(predictors, 'predictor')}${ignored > 0 ? `, ${formatFixed(ignored, 0)} ignored` : ''}`,
    ],
    countFact(
      'Missing cells',
      table.columns.reduce((sum, { missing }) => sum + missing, 0),
    ),
    ['Read as', readAs(table)],
  ];
}

export const stepFacts = ({ table: { steps = [] } }: ReportData): Fact[] =>
  steps.map(({ step, outcome }, place) => [
    `${place + 1}. ${STEP_LABELS[step.kind]}`,
    describeStep(step) + (outcome && ` (${outcome})`),
  ]);

export function splitFacts({ design: { test, seed }, study }: ReportData): Fact[] {
  const classes = study.task === 'classification';
  const { kind } = study.scheme;
  return [
    ['Task', classes ? `Classification, ${counted(study.classes.length, 'class', 'classes')}` : 'Regression'],
    countFact('Learning rows', study.learningRows),
    countFact('Test rows', study.testRows),
    [
      'Held back for the test',
      test.kind === 'share'
        ? `${kind === 'time' ? 'The latest' : 'A random'} ${formatNumber(100 * test.share)}%${kind === 'groups' ? ' in whole groups' : ''}`
        : test.kind === 'file'
          ? `The file ${test.path}`
          : 'None',
    ],
    ...(study.weight === undefined ? [] : [['Row weights', study.weight] satisfies Fact]),
    ['Validation', `${schemeInWords(study)}${classes && kind !== 'time' ? ', stratified by class' : ''}`],
    ['Seed', String(seed), seed],
  ];
}

export const shapeFacts = ({ cp, edits }: Shape): Fact[] => [
  ['Pruned at complexity', formatNumber(cp), cp],
  ...edits.map((edit, place): Fact => [`Edit ${place + 1}`, describeEdit(edit)]),
];

function constraintsInWords(text: string, classes: string[]): string {
  const parts = parseConstraints(text)?.map(
    ({ column, direction }) => `never ${direction === 'up' ? 'falls' : 'rises'} as ${column} rises`,
  );
  return parts ? `Other columns being equal, ${constrainedFigure(classes)} ${parts.join('; ')}` : 'None';
}

function inWords(setting: Setting, value: SettingValue, classes: string[]): string {
  if (typeof value === 'number') return formatNumber(value, 12);
  if (setting.kind === 'perColumn') return constraintsInWords(value, classes);
  if ('read' in setting && value !== setting.initial) {
    if (setting.kind === 'list') return value;
    return (parseMembers(value, setting.specs) ?? []).map((member) => memberInWords(member, setting.specs)).join(', ');
  }
  if (isTerms(setting)) return value === 'none' ? 'None' : value === 'all' ? 'All pairs' : value;
  const entries = isByClass(setting) && parseEntries(value, setting.kind === 'perClass' ? 1 : 2);
  if (!entries) return 'options' in setting ? setting.options[value] : value === 'equal' ? 'Equal' : 'Auto';
  const parts = entries.map(({ classes, value }) => `${classes.join(' taken for ')}: ${formatNumber(value, 12)}`);
  return [...parts, ...(setting.kind === 'perMistake' ? ['any other: 1'] : [])].join('; ');
}

/** Every setting that bears on the task, as the form shows it. */
export function settingFacts({ kind, shape, result: { settings } }: Contender, { task, classes }: Study): Fact[] {
  return settingsInUse(LEARNERS[kind], settings, task)
    .filter(([key]) => !isOverridden(key, shape))
    .map(([key, setting]) => {
      const value = settings[key] ?? setting.initial;
      return [setting.label, inWords(setting, value, classes), typeof value === 'number' ? value : undefined];
    });
}
