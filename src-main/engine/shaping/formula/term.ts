import { lookUp, placesIn, typedDate, type Compute, type Field } from '../frame';
import { FormulaError, type Span } from './parse';

/** A condition's cells are 1 and 0, and a text's are codes. `missing` is the bare word, which fits anywhere. */
export type Kind = 'number' | 'condition' | 'date' | 'text' | 'missing';

/** A part of a formula whose kind is known, ready to be worked out for any rows. */
export interface Term {
  kind: Kind;
  span: Span;
  levels: string[];
  compute: Compute;
  /** Where it is just a column, or just a typed value. */
  field?: Field;
  literal?: number | string;
  /** Where it is a function or operator: its name in small letters, and its operands as they were written. */
  call?: { name: string; parts: Term[] };
}

/** What a function or operator is given. */
export interface Call {
  parts: Term[];
  span: Span;
  note(column: string, message: string): void;
}

const WORDS: Record<Kind, string> = {
  number: 'a number',
  condition: 'a condition',
  date: 'a date',
  text: 'a category or text',
  missing: 'missing',
};

export const constant = (kind: Kind, value: number, span: Span): Term => ({
  kind,
  span,
  levels: [],
  compute: ({ rows }) => new Float64Array(rows).fill(value),
});

function hintFor({ kind, field, literal }: Term, wanted: Kind): string {
  if (wanted === 'condition') return ' Compare it with something, as in age > 30.';
  if (wanted === 'date' && literal !== undefined) return ' Write a date in quotes, as "2024-01-31".';
  if (wanted === 'text' && literal !== undefined) return ` Write it in quotes, as "${literal}".`;
  if (kind === 'text' && literal !== undefined) return ' A column’s name goes in brackets, not in quotes.';
  return field ? ' If the column was misread, change its type.' : '';
}

/** A condition counts as 1 or 0 where a number is wanted, and a typed text may be a date. */
export function as(wanted: Kind, term: Term): Term {
  const { kind, literal, field, span } = term;
  if (kind === wanted) return term;
  if (kind === 'missing' || (kind === 'condition' && wanted === 'number')) return { ...term, kind: wanted };
  const date = wanted === 'date' && typeof literal === 'string' ? typedDate(literal) : NaN;
  if (date === date) return constant('date', date, span);
  const subject = field ? `"${field.name}"` : 'This';
  throw new FormulaError(
    `${subject} is ${WORDS[kind]}, where ${WORDS[wanted]} is needed.${hintFor(term, wanted)}`,
    span,
  );
}

/** Gives terms one kind and, if they are texts, one list of levels. Typed values give way to columns. */
export function alike(terms: Term[]): Term[] {
  const present = terms.filter(({ kind }) => kind !== 'missing');
  const leader = present.find(({ literal }) => literal === undefined) ?? present.at(0);
  const mixed = leader?.kind === 'condition' && present.some(({ kind }) => kind === 'number');
  const fitted = terms.map((term) => as(!leader || mixed ? 'number' : leader.kind, term));
  if (leader?.kind !== 'text') return fitted;
  const levels = [...new Set(fitted.flatMap((term) => term.levels))];
  return fitted.map((term) => ({ ...byLevel('text', term, placesIn(levels, term.levels), term.span), levels }));
}

/** Whatever depends on a text alone is worked out once for each level. */
export const byLevel = (kind: Kind, text: Term, values: ArrayLike<number>, span: Span): Term => ({
  kind,
  span,
  levels: [],
  compute: (frame) => lookUp(text.compute(frame), values),
});

/** The furthest from 1970 that a date can be. */
const LAST_DATE = 8.64e15;

/** Applies `rule` in each row, missing cells included. A result that is out of range, such as 1 / 0, is missing. */
export function rowWise(kind: Kind, [first, second]: Term[], span: Span, rule: (a: number, b: number) => number): Term {
  const largest = kind === 'date' ? LAST_DATE : Number.MAX_VALUE;
  const compute: Compute = (frame) => {
    const a = first.compute(frame);
    const b = second?.compute(frame) ?? a;
    const cells = new Float64Array(frame.rows);
    for (let i = 0; i < cells.length; i++) {
      // Adding zero turns -0 into 0.
      const value = rule(a[i], b[i]) + 0;
      cells[i] = Math.abs(value) <= largest ? value : NaN;
    }
    return cells;
  };
  return { kind, span, levels: [], compute };
}
