import type { Command } from 'commander';
import Papa from 'papaparse';
import { InputError } from '$shared/errors';
import { describeStep, mergeStep, STEP_LABELS, type OrderStep, type Step } from '$shared/shaping';
import type { ColumnChoice, TableSummary } from '$shared/table';
import { deduplication } from '../../../app/command/flags';
import { foldName } from '../../../io/columns/names';
import { clean } from '../../../io/columns/words';
import { anyStep } from '../../../io/schemas/steps';

export interface StepFlags {
  /** From all of the flags that make one, in the order in which they were typed. */
  steps?: Step[];
  /** Those of them that `--order` made. */
  order?: OrderStep[];
  notMissing?: string[];
  mergeAlike?: boolean;
}

/** Splits `NAME=REST` at the first equals sign, unless told where. */
function parts(flag: string, text: string, at = text.indexOf('=')): [string, string] {
  if (at < 1 || at === text.length - 1) throw new InputError(`${flag.replace(/ <(.*)>/, ' takes $1')}; not "${text}".`);
  return [clean(text.slice(0, at)), text.slice(at + 1).trim()];
}

/** A value with a comma in it goes in double quotes, as in a CSV file. */
const values = (list: string): string[] => Papa.parse<string[]>(list, { delimiter: ',' }).data.flat().map(clean);

/** Stands for `--drop-duplicates` until the table's identifiers are known. */
const DROP_DUPLICATES: Step = { kind: 'deduplicate', except: [] };

const ORDER = '--order <COL=LEVEL,...>';
const NOT_MISSING = '--not-missing <COL=MARK,...>';
const MERGE = '--merge <COL=INTO=LEVEL,...>';

function merging(column: string, rest: string): Step {
  // The new name may itself start with a comparison, as ">=65" does.
  const [, into, list] = /^([<>]=[^=]*|[^=]+)=(.+)$/s.exec(rest) ?? [];
  if (!list) throw new InputError(`--merge takes COL=INTO=LEVEL,...; not "${column}=${rest}".`);
  return mergeStep(column, values(list), clean(into));
}

function exactStep(text: string): Step {
  try {
    return anyStep.parse(JSON.parse(text));
  } catch {
    throw new InputError(`--step takes a step in JSON, such as {"kind":"filter","formula":"Age > 17"}; not "${text}".`);
  }
}

export function addStepFlags(command: Command): Command {
  const add = (step: Step): unknown =>
    command.setOptionValue('steps', [...((command.getOptionValue('steps') as Step[] | undefined) ?? []), step]);
  const named = (flag: string, help: string, make: (name: string, rest: string) => Step): unknown =>
    command.option(flag, help, (text) => void add(make(...parts(flag, text))));

  command
    .option(NOT_MISSING, 'read marks such as NA as categories', (text, earlier: string[] = []) => [...earlier, text])
    .optionsGroup('Steps (applied in the order given; each may be repeated):');
  named('--add <NAME=FORMULA>', 'add a column', (name, formula) => ({ kind: 'formula', name, formula }));
  command.option(
    '--filter <FORMULA>',
    'keep the rows in which this is true',
    (formula) => void add({ kind: 'filter', formula }),
  );
  named('--missing <COL=VALUE,...>', 'make values missing', (column, list) => ({
    kind: 'missing',
    column,
    values: values(list),
  }));
  named(MERGE, 'merge levels into one named INTO', merging);
  return command
    .option(ORDER, 'make a column ordinal, lowest level first', (text, earlier: OrderStep[] = []) => {
      const [column, list] = parts(ORDER, text);
      const step: OrderStep = { kind: 'order', column, levels: values(list) };
      add(step);
      return [...earlier, step];
    })
    .option(
      '--drop-duplicates',
      'keep the first of rows that agree in all columns but identifiers and those of --ignore',
    )
    .on('option:drop-duplicates', () => add(DROP_DUPLICATES))
    .option('--step <JSON>', 'any step, as a project file writes it', (text) => void add(exactStep(text)))
    .option('--merge-alike', 'before all else, merge levels that differ only in case, spaces or punctuation');
}

/** Adds to the types that were chosen: a column of the file is read as levels if it is ordered, or keeps a mark. */
export function choicesFor(
  typed: ColumnChoice[],
  { steps = [], order = [], notMissing = [] }: StepFlags,
): ColumnChoice[] {
  const choices = new Map(typed.map((choice) => [choice.name, choice]));
  const made = new Set(steps.flatMap((step) => (step.kind === 'formula' ? [step.name.toLowerCase()] : [])));
  const keep = (given: string, marks: string[]): void => {
    // Two columns may differ only in letter case.
    const chosen = choices.get(given) ?? [...choices.values()].find(({ name }) => foldName(name) === foldName(given));
    const { name = given, type = 'categorical', keep = [] } = chosen ?? {};
    choices.set(name, { name, type, keep: [...keep, ...marks] });
  };
  for (const { column, levels } of order) if (!made.has(column.toLowerCase())) keep(column, levels);
  for (const text of notMissing) {
    const [name, list] = parts(NOT_MISSING, text, text.lastIndexOf('='));
    keep(name, values(list));
  }
  return [...choices.values()];
}

/** Whether the steps depend on what the table holds before any. */
export const needsTable = ({ steps = [], mergeAlike = false }: StepFlags): boolean =>
  mergeAlike || steps.includes(DROP_DUPLICATES);

export function stepsFor(
  { steps = [], mergeAlike }: StepFlags,
  { alike = [], columns }: TableSummary,
  ignored?: string[],
): Step[] {
  return [
    ...(mergeAlike ? alike : []),
    ...steps.map((step) => (step === DROP_DUPLICATES ? deduplication(columns, ignored) : step)),
  ];
}

export const stepLines = ({ steps = [] }: TableSummary): string[] =>
  steps.map(
    ({ step, outcome }, place) =>
      `${place + 1}. ${STEP_LABELS[step.kind]}: ${describeStep(step)}${outcome && ` (${outcome})`}`,
  );

/** For commands that do not list the steps: those that take rows or values away. */
export const lossesOf = (summary: TableSummary): string[] =>
  stepLines(summary)
    .filter((_, place) => ['filter', 'deduplicate', 'missing'].includes(summary.steps![place].step.kind))
    .map((line) => `Step ${line}.`);
