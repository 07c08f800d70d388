import { Option, type Command } from 'commander';
import { DEFAULT_DESIGN, DEFAULT_TEST_SHARE, DESIGN_LIMITS, type Task, type TestSplit } from '$shared/analysis';
import type { Threshold } from '$shared/decisions';
import { InputError } from '$shared/errors';
import { parseMemory, type Limits } from '$shared/resources';
import { parseSetting, type SettingValue } from '$shared/settings';
import type { ColumnChoice, ColumnType, ImportOptions, TableSource } from '$shared/table';
import { SEPARATOR_NAMES } from '../../../app/command/flags';
import { addStepFlags, choicesFor, type StepFlags } from './steps';

export interface MachineFlags extends Limits {
  threads?: number;
}

export interface CommonFlags extends MachineFlags, StepFlags, Omit<ImportOptions, 'columns'> {
  json?: boolean;
  type?: string[];
}

export interface DesignFlags extends CommonFlags {
  target: string;
  task?: Task;
  ignore?: string[];
  use?: string[];
  weight?: string;
  positive?: string;
  group?: string;
  time?: string;
  seed: number;
  set?: string[];
  test?: string;
  testSheet?: string;
  costs?: string;
  threshold?: Threshold;
}

const TYPES: ColumnType[] = ['numeric', 'categorical', 'ordinal', 'date', 'text'];
const SEPARATORS = new Map(Object.entries({ ...SEPARATOR_NAMES, '\\t': '\t' }));

/** The flag behind each remedy that an import message may name. */
const REMEDIES = new Map([
  ['Set the encoding', '--encoding NAME'],
  ['Set the sheet', '--sheet NAME'],
  ['Set the separator', '--separator CHARACTER'],
  ['Set the decimal mark', '--decimal . or --decimal ,'],
  ['Set the date order', '--date-order day-first or month-first'],
  ["Set the column's type", '--type COL=TYPE'],
  ['Raise the memory budget', '--memory'],
  ['Merge them', '--merge-alike'],
  ['Name a background file', '--background DATA'],
  ['Set the task', '--task'],
]);

/** Messages are written for the window too, so they name no flags themselves. */
export function withFlags(message: string): string {
  const flagged = [...REMEDIES].reduce((text, [remedy, flag]) => text.replace(remedy, `${remedy} (${flag})`), message);
  return message.startsWith('Test file: ') ? flagged.replace('(--sheet ', '(--test-sheet ') : flagged;
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

interface Range {
  min: number;
  max: number;
}

const parseNumber = (flag: string, text: string, range: Range, whole: boolean): SettingValue =>
  parseSetting(flag, { kind: 'number', label: '', help: '', initial: range.min, whole, ...range }, text);

export const numberOption = (usage: string, help: string, range: Range, whole = true): Option =>
  new Option(usage, help).argParser((text) => parseNumber(usage.split(' ')[0], text, range, whole));

export const addMachineFlags = (command: Command): Command =>
  command
    .addOption(
      numberOption('--threads <N>', 'threads to compute on (default: one for each core)', { min: 1, max: 256 }),
    )
    .option('--memory <SIZE>', 'the most to use, such as 750MB or 4GB (default: half of the machine’s)', (text) =>
      parseMemory('--memory', text),
    )
    .option('--no-cache', 'neither use nor keep a copy of the table for reopening');

export const addTestFlags = (command: Command, help: string): Command =>
  command
    .option('--test <DATA>', help)
    .option('--test-sheet <NAME>', 'the sheet of that file (default: the first with the columns)');

export const testShareOption = (): Option =>
  new Option('--test-share <SHARE>', `or hold out this share; 0 for no test rows (default: ${DEFAULT_TEST_SHARE})`)
    .argParser((text) =>
      /^0(\.0*)?$/.test(text) ? 0 : parseNumber('--test-share', text, DESIGN_LIMITS.testShare, false),
    )
    .conflicts('test');

export const shareSplit = (share = DEFAULT_TEST_SHARE): TestSplit =>
  share > 0 ? { kind: 'share', share } : { kind: 'none' };

/** `otherwise` applies where the flags name no test file. */
export function testOf({ test, testSheet }: Pick<DesignFlags, 'test' | 'testSheet'>, otherwise: TestSplit): TestSplit {
  const split: TestSplit = test === undefined ? otherwise : { kind: 'file', path: test };
  if (testSheet === undefined) return split;
  if (split.kind !== 'file') throw new InputError('--test-sheet needs --test, which may name the same workbook.');
  return { ...split, sheet: testSheet };
}

export function addDesignFlags(command: Command, needsTarget = true): Command {
  return command
    .addOption(new Option('--target <COL>', 'the column to predict').makeOptionMandatory(needsTarget))
    .addOption(
      new Option('--task <TASK>', 'what to predict (default: by the target)').choices(['classification', 'regression']),
    )
    .option('--ignore <COL,...>', 'columns not to predict from', repeated)
    .option('--use <COL,...>', 'predict from these, though they look like identifiers', repeated)
    .option('--weight <COL>', 'the column that says how much each row counts')
    .option('--positive <CLASS>', 'of two classes, the one that precision and recall are about (default: the rarer)')
    .option('--group <COL>', 'keep rows with the same value together in every split; it is then no predictor')
    .addOption(new Option('--time <COL>', 'split by this date or number, learning from the past').conflicts('group'))
    .addOption(
      numberOption('--seed <N>', 'seed of all random choices', DESIGN_LIMITS.seed).default(DEFAULT_DESIGN.seed),
    );
}

/** `types` is false where a model has already fixed them. */
export function addCommonFlags(command: Command, types = true): Command {
  addMachineFlags(command.option('--json', 'print the result as JSON'))
    .optionsGroup('Import options (worked out from the file unless given):')
    .option('--sheet <NAME>', 'the sheet of a workbook (default: the first with a table)')
    .option('--encoding <NAME>', 'such as windows-1252 or utf-16le (default: utf-8)')
    .option('--separator <CHARACTER>', 'or comma, semicolon, tab, bar, space', (text) => SEPARATORS.get(text) ?? text)
    .addOption(new Option('--decimal <MARK>', 'the decimal mark').choices(['.', ',']))
    .addOption(new Option('--date-order <ORDER>', 'how to read 01/02/2024').choices(['day-first', 'month-first']))
    .addOption(numberOption('--skip-lines <N>', 'lines above the table', { min: 0, max: 1e9 }))
    .option('--header', 'the first row holds the column names')
    .option('--no-header', 'the first row is data');
  if (!types) return command;
  return addStepFlags(command.option('--type <COL=TYPE>', `${TYPES.join(', ')}; may be repeated`, repeated));
}

function typeChoice(text: string): ColumnChoice {
  const at = text.lastIndexOf('=');
  const type = TYPES.find((candidate) => candidate === text.slice(at + 1).toLowerCase());
  if (at < 1 || !type) throw new InputError(`--type takes COL=TYPE, with one of ${TYPES.join(', ')}; not "${text}".`);
  return { name: text.slice(0, at), type };
}

export function sourceOf(path: string, flags: CommonFlags): TableSource {
  const { sheet, encoding, separator, decimal, dateOrder, skipLines, header, type = [], steps } = flags;
  const columns = choicesFor(type.map(typeChoice), flags);
  return { path, options: { sheet, encoding, separator, decimal, dateOrder, skipLines, header, columns, steps } };
}
