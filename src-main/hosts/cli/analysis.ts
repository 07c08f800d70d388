import { basename } from 'node:path';
import { DEFAULT_DESIGN, rolesOf, tiesTo, type Analysis, type Design, type Role } from '$shared/analysis';
import { InputError } from '$shared/errors';
import { counted } from '$shared/format';
import type { Study } from '$shared/results';
import { stepFailure } from '$shared/shaping';
import type { Notice, TableSource, TableSummary } from '$shared/table';
import { findColumns, foldName } from '../../io/columns/names';
import { listed, quoted } from '../../io/columns/words';
import { inputFile } from '../../io/files';
import { sourceOf, testOf, type DesignFlags } from './options/flags';
import { schemeOf, type SchemeFlags } from './options/schemes';
import { lossesOf, needsTable, stepsFor } from './options/steps';
import type { Session } from './session';

export const messagesOf = (notices: Notice[]): string[] => notices.map(({ message }) => message);

export function describeStudy({ target, classes, predictors, weight, learningRows, testRows }: Study): string {
  const kind = classes.length > 0 ? counted(classes.length, 'class', 'classes') : 'a number';
  const rows = [counted(learningRows, 'learning row'), ...(testRows > 0 ? [counted(testRows, 'test row')] : [])];
  const weighted = weight === undefined ? '' : `, weighted by ${weight}`;
  return `Predicting ${target} (${kind}) from ${counted(predictors.length, 'column')}${weighted}: ${rows.join(', ')}.`;
}

/** Only `inspect` can do without a target. */
export type Question = Omit<DesignFlags, 'target'> & SchemeFlags & { target?: string };

const ROLE_WORDS: Record<Role, string> = { predictor: 'a predictor', weight: 'the weight', ignored: 'ignored' };

function columnsChosen(
  flags: Question,
  table: TableSummary,
  fileName: string,
): Pick<Design, 'target' | 'roles' | 'scheme'> {
  const names = table.columns.map(({ name }) => name);
  const folded = new Set(names.map(foldName));
  const find = (name: string): string => names[findColumns([name], names, fileName)[0]];
  // A name may have a comma in it.
  const split = (list: string): string[] => (folded.has(foldName(list)) ? [list] : list.split(',').filter(Boolean));
  const withRole = (lists: string[] = [], role: Role): Design['roles'] =>
    lists.flatMap(split).map((name) => ({ name: find(name), role }));

  const target = flags.target === undefined ? '' : find(flags.target);
  const roles = [...withRole(flags.use, 'predictor'), ...withRole(flags.ignore, 'ignored')];
  const weight = flags.weight === undefined ? null : find(flags.weight);
  if (weight !== null) roles.push({ name: weight, role: 'weight' });
  const scheme = schemeOf(flags, find);
  for (const { name, role } of roles) {
    if (scheme.kind === 'groups' && name === scheme.column && role !== 'ignored')
      throw new InputError(`${quoted(name)} is the group, so it cannot be ${ROLE_WORDS[role]}.`);
    const taken = name === target ? 'target' : name === weight ? 'weight' : role;
    if (taken !== role) throw new InputError(`${quoted(name)} is the ${taken}, so it cannot be ${ROLE_WORDS[role]}.`);
    if (role === 'predictor' && tiesTo(target, table.columns).get(name) === 'made')
      throw new InputError(`${quoted(name)} is made from the target, so it cannot be a predictor.`);
    if (role === 'predictor' && table.columns[names.indexOf(name)].type === 'text')
      throw new InputError(`${quoted(name)} is text. Set the column's type to categorical to predict from it.`);
  }
  return { target, roles, scheme };
}

/** The window shows each column's role; here text that is left out unasked has to be told. Findings tell of the rest. */
function leftOut({ columns }: TableSummary, design: Design): string[] {
  const roles = rolesOf(columns, design);
  const asked = new Set([...design.roles.map(({ name }) => name), ...tiesTo(design.target, columns).keys()]);
  const names = columns
    .filter(
      ({ type, identifier, distinct }, place) =>
        roles[place] === 'ignored' && type === 'text' && !identifier && distinct > 0,
    )
    .map(({ name }) => name)
    .filter((name) => !asked.has(name));
  return names.length > 0 ? [`Not used to predict, being text: ${listed(names, 10)}.`] : [];
}

/** The preview catches a mistyped name early. It also waits for the utility process, whose start is no part of reading. */
async function load(
  { worker }: Session,
  path: string,
  flags: Question,
): Promise<{ source: TableSource; table: TableSummary; readSeconds: number }> {
  const source = sourceOf(path, flags);
  const { names } = await worker.call('preview', source);
  for (const { name } of source.options.columns ?? []) findColumns([name], names, basename(source.path));
  const started = performance.now();
  if (needsTable(flags))
    source.options.steps = stepsFor(
      flags,
      await worker.call('load', 'Reading', { path, options: { ...source.options, steps: [] } }),
      flags.ignore,
    );
  const table = await worker.call('load', 'Reading', source);
  const failure = stepFailure(table.steps);
  if (failure) throw new InputError(failure);
  return { source, table, readSeconds: (performance.now() - started) / 1000 };
}

/** Reads the table and puts the flags' question to it. `test` applies where there is no test file. */
export async function analyse(
  session: Session,
  path: string,
  flags: Question,
  test: Design['test'],
): Promise<{ analysis: Analysis; table: TableSummary; warnings: string[]; readSeconds: number }> {
  if (flags.test !== undefined) await inputFile(flags.test);
  const { source, table, readSeconds } = await load(session, path, flags);
  const design: Design = {
    ...columnsChosen(flags, table, basename(path)),
    task: flags.task ?? DEFAULT_DESIGN.task,
    test: testOf(flags, test),
    folds: flags.cv ?? DEFAULT_DESIGN.folds,
    seed: flags.seed,
    ...(flags.costs !== undefined && { costs: flags.costs }),
  };
  const warnings = [...messagesOf(table.notices), ...lossesOf(table), ...leftOut(table, design)];
  return { analysis: { source, fingerprint: table.fingerprint, design }, table, warnings, readSeconds };
}
