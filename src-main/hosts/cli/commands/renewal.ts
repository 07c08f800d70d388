// Puts a project's question to another file, so that only the rows differ.

import { basename } from 'node:path';
import { rolesOf, suggestedTask, type Design } from '$shared/analysis';
import { InputError } from '$shared/errors';
import type { Choices } from '$shared/project';
import { columnOf } from '$shared/schemes';
import type { ImportOptions, TablePreview, TableSource, TableSummary } from '$shared/table';
import { findColumns, foldName } from '../../../io/columns/names';
import { listed } from '../../../io/columns/words';
import type { Session } from '../session';

export interface Renewed {
  source: TableSource;
  table: TableSummary;
  design: Design;
  warnings: string[];
}

/** The file's own columns that the figures depend on. */
function neededColumns({ columns, steps = [] }: TableSummary, design: Design): string[] {
  const roles = rolesOf(columns, design);
  const isRead = (name: string): boolean =>
    steps.some(({ step, uses }) => (step.kind === 'deduplicate' ? !step.except.includes(name) : uses.includes(name)));
  return columns
    .filter(
      ({ name, sources }, place) =>
        !sources && (roles[place] !== 'ignored' || name === columnOf(design.scheme) || isRead(name)),
    )
    .map(({ name }) => name);
}

function among(names: string[], others: string[]): string[] {
  const present = new Set(others.map(foldName));
  return names.filter((name) => present.has(foldName(name)));
}

/** The project's layout holds as long as it finds the columns. Another file may well be laid out in another way. */
async function layoutOf(
  { worker }: Session,
  { path, options }: TableSource,
  given: ImportOptions,
  needed: string[],
): Promise<{ options: ImportOptions; preview: TablePreview }> {
  const look = async (own: ImportOptions): ReturnType<typeof layoutOf> => {
    const options = { ...own, ...given };
    return { options, preview: await worker.call('preview', { path, options: { ...options, only: needed } }) };
  };
  const asSaved = await look(options).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
  });
  const found = asSaved ? among(needed, asSaved.preview.names).length : -1;
  if (found === needed.length) return asSaved!;
  const afresh = await look({ ...options, sheet: undefined, separator: undefined, skipLines: undefined });
  return among(needed, afresh.preview.names).length > found ? afresh : asSaved!;
}

/** What was worked out from the project's table is kept too, since other rows might suggest something else. */
function sameDesign(design: Design, before: TableSummary, table: TableSummary): Design {
  const were = new Map(rolesOf(before.columns, design).map((role, place) => [before.columns[place].name, role]));
  const pinned = rolesOf(table.columns, design).flatMap((now, place): Design['roles'] => {
    const { name } = table.columns[place];
    const role = were.get(name);
    return role !== now && (role === 'predictor' || role === 'ignored') ? [{ name, role }] : [];
  });
  const target = before.columns.find(({ name }) => name === design.target)!;
  return { ...design, roles: [...design.roles, ...pinned], task: design.task ?? suggestedTask(target, before.rows) };
}

/** `before` is the project's own table, and `given` are the import options of the command line. */
export async function renew(
  session: Session,
  path: string,
  { options: saved, design }: Choices,
  before: TableSummary,
  given: ImportOptions,
): Promise<Renewed> {
  const fileName = basename(path);
  const needed = neededColumns(before, design);
  const { options, preview } = await layoutOf(session, { path, options: saved }, given, needed);
  findColumns(needed, preview.names, fileName);
  // A decimal mark was chosen for files with one separator, and says nothing of others.
  if (preview.dialect?.separator !== before.dialect?.separator) options.decimal = given.decimal;

  const known = before.columns.filter(({ sources }) => !sources).map(({ name }) => name);
  const only = among(known, preview.names);
  const choices = options.columns?.filter(({ name }) => only.includes(name)) ?? [];
  const source = { path, options: { ...options, only, columns: choices } };
  let table = await session.worker.call('load', 'Reading', source);
  const types = new Map(table.columns.map(({ name, type }) => [name, type]));
  const retyped = before.columns.filter(({ name, type }) => needed.includes(name) && types.get(name) !== type);
  if (retyped.length > 0) {
    const chosen = new Set(choices.map(({ name }) => name));
    choices.push(...retyped.filter(({ name }) => !chosen.has(name)).map(({ name, type }) => ({ name, type })));
    table = await session.worker.call('load', 'Reading', source);
  }

  const matched = new Set(among(preview.names, only));
  const added = preview.names.filter((name) => !matched.has(name));
  const warnings =
    added.length > 0 ? [`Not used, since the project's table has no such column: ${listed(added, 10)}.`] : [];
  return { source, table, design: sameDesign(design, before, table), warnings };
}
