import { InputError } from '$shared/errors';
import { someOf } from '$shared/format';
import type { DeduplicateStep, MergeStep, MissingStep, OrderStep, Step } from '$shared/shaping';
import type { ColumnType, Notice } from '$shared/table';
import { compileFormula } from './formula/compile';
import { as, type Term } from './formula/term';
import { checkComplete, lookUp, named, placesIn, typedDate, type Compute, type Field } from './frame';

/** A step that has been checked against the columns, and can be applied to any rows. */
export interface Operation {
  /** The column that it adds or replaces. Without one it is a filter, which keeps the rows where `compute` gives 1. */
  makes?: Field;
  compute: Compute;
  uses: string[];
  notes: Notice[];
}

/** A formula with more different results than this gives text, as a file's column would. */
const MOST_CATEGORIES = 10_000;

const hasLevels = ({ type }: Field): boolean => type !== 'numeric' && type !== 'date';

/** Gives each level the name at its place in `names`, where null is missing. */
function recoding(field: Field, names: (string | null)[], levels: string[], notes: Notice[]): Operation {
  const codes = placesIn(levels, names);
  const compute: Compute = (frame) => lookUp(frame.cells(field.name), codes);
  return { makes: { ...field, levels }, compute, uses: [field.name], notes };
}

function replacing(field: Field, values: Map<number, number>): Operation {
  const { name } = field;
  const compute: Compute = (frame) => frame.cells(name).map((cell) => values.get(cell) ?? cell);
  return { makes: field, compute, uses: [name], notes: [] };
}

export function typedValue({ name, type }: Field, text: string): number {
  const value = type === 'date' ? typedDate(text) : text.trim() === '' ? NaN : Number(text);
  if (Number.isFinite(value)) return value;
  const holds = type === 'date' ? 'dates such as 2024-01-31' : 'numbers such as -99.5';
  throw new InputError(`"${name}" holds ${holds}, and "${text}" is not one.`);
}

function absent({ name, levels }: Field, listed: string[]): Notice[] {
  const present = new Set(levels);
  const unknown = listed.filter((level) => !present.has(level));
  return unknown.length > 0 ? [{ column: name, message: `No row has ${someOf(unknown, 5)} in "${name}".` }] : [];
}

function merge(field: Field, { groups }: MergeStep): Operation {
  if (groups.some(({ into }) => into.trim() === '')) throw new InputError('A merged level needs a name.');
  const pairs = groups.flatMap(({ into, levels }) => levels.map((level) => [level, into] as const));
  if (!hasLevels(field))
    return replacing(field, new Map(pairs.map(([from, to]) => [typedValue(field, from), typedValue(field, to)])));
  const renamed = new Map(pairs);
  const names = field.levels.map((level) => renamed.get(level) ?? level);
  return recoding(field, names, [...new Set(names)], absent(field, [...renamed.keys()]));
}

function order(field: Field, { levels }: OrderStep): Operation {
  if (!hasLevels(field)) throw new InputError(`"${field.name}" has no levels to order. Set the column's type first.`);
  const ordered = [...new Set([...levels, ...field.levels])];
  return recoding({ ...field, type: 'ordinal' }, field.levels, ordered, absent(field, levels));
}

function markMissing(field: Field, { values }: MissingStep): Operation {
  if (!hasLevels(field)) return replacing(field, new Map(values.map((text) => [typedValue(field, text), NaN])));
  const marks = new Set(values);
  const levels = field.levels.filter((level) => !marks.has(level));
  return recoding(field, field.levels, levels, absent(field, values));
}

function typeOf({ kind, levels, field }: Term): ColumnType {
  if (field) return field.type;
  if (kind === 'text') return levels.length > MOST_CATEGORIES ? 'text' : 'categorical';
  return kind === 'date' ? 'date' : 'numeric';
}

function unchecked(step: Exclude<Step, DeduplicateStep>, fields: Field[]): Operation {
  if (step.kind === 'filter') {
    const { term, uses, notes } = compileFormula(step.formula, fields);
    return { compute: as('condition', term).compute, uses, notes };
  }
  if (step.kind === 'formula') {
    const { name } = step;
    if (name.trim() === '') throw new InputError('The new column needs a name.');
    if (fields.some((field) => field.name.toLowerCase() === name.toLowerCase()))
      throw new InputError(`There is already a column "${name}". Give the new one another name.`);
    const { term, uses, notes } = compileFormula(step.formula, fields);
    const makes = { name, type: typeOf(term), levels: term.levels, unseen: term.field?.unseen };
    return { makes, compute: term.compute, uses, notes };
  }
  const field = named(fields, step.column);
  if (!field) throw new InputError(`There is no column "${step.column}".`);
  if (step.kind === 'merge') return merge(field, step);
  return step.kind === 'order' ? order(field, step) : markMissing(field, step);
}

/** Throws an `InputError` if the step does not fit the columns. */
export function operationOf(step: Exclude<Step, DeduplicateStep>, fields: Field[]): Operation {
  const operation = unchecked(step, fields);
  checkComplete(fields.filter(({ name }) => operation.uses.includes(name)));
  return operation;
}
