import { placesIn } from '../frame';
import { FormulaError } from './parse';
import { alike, as, byLevel, rowWise, type Call, type Term } from './term';

const DAY = 86_400_000;

type Rule = (a: number, b: number) => number;

export const arithmetic =
  (rule: Rule) =>
  ({ parts, span }: Call): Term =>
    rowWise(
      'number',
      parts.map((part) => as('number', part)),
      span,
      rule,
    );

/** Days are added to a date or taken from it, and two dates differ by days. */
function sum(call: Call, sign: number): Term {
  const { parts, span } = call;
  if (parts.length === 1) return arithmetic((a) => sign * a)(call);
  if (!parts.some(({ kind }) => kind === 'date')) return arithmetic((a, b) => a + sign * b)(call);
  const [date, other] = sign > 0 && parts[1].kind === 'date' ? parts.toReversed() : parts;
  if (sign < 0 && (other.kind === 'date' || other.kind === 'text'))
    return rowWise('number', [as('date', date), as('date', other)], span, (a, b) => (a - b) / DAY);
  return rowWise('date', [as('date', date), as('number', other)], span, (a, b) => a + Math.round(sign * b * DAY));
}

function compare(parts: Term[], { span }: Call, test: (a: number, b: number) => boolean): Term {
  const bare = parts.find(({ kind }) => kind === 'missing');
  if (bare) throw new FormulaError('Nothing can be compared with a missing value. Use isMissing(…).', bare.span);
  return rowWise('condition', alike(parts), span, (a, b) => (a === a && b === b ? +test(a, b) : NaN));
}

function equality(call: Call, parts: Term[], equal: boolean): Term {
  for (const [{ field }, { literal }] of [parts, parts.toReversed()]) {
    if (!field?.levels.length || typeof literal !== 'string' || field.levels.includes(literal)) continue;
    const near = field.levels.find((level) => level.toLowerCase() === literal.trim().toLowerCase());
    call.note(
      field.name,
      `No row has "${literal}" in "${field.name}".${near === undefined ? '' : ` Did you mean "${near}"?`}`,
    );
  }
  return compare(parts, call, (a, b) => (a === b) === equal);
}

/** Texts are in order only as levels of an ordered column. */
function ranked(parts: Term[]): Term[] {
  if (parts.some(({ kind }) => kind !== 'text')) return parts;
  const field = parts.find((part) => part.field?.type === 'ordinal')?.field;
  if (!field)
    throw new FormulaError('Categories have no order. Order the levels first, or use = or "in".', parts[0].span);
  const order = field.levels.filter((level) => !field.unseen?.has(level));
  return parts.map((part) => {
    if (typeof part.literal === 'string' && !order.includes(part.literal))
      throw new FormulaError(`"${part.literal}" is not a level of "${field.name}".`, part.span);
    return byLevel('number', part, placesIn(order, part.levels), part.span);
  });
}

const ordering =
  (test: (a: number, b: number) => boolean) =>
  (call: Call): Term => {
    if (call.parts.some(({ kind }) => kind === 'condition'))
      throw new FormulaError('This compares a condition. Write a range as in 1 < x and x < 5.', call.span);
    return compare(ranked(call.parts), call, test);
  };

/** One part with the `decisive` value settles it, even if the other is missing. */
const joined = (decisive: number, { parts, span }: Call): Term =>
  parts
    .map((part) => as('condition', part))
    .reduce((left, right) =>
      rowWise('condition', [left, right], span, (a, b) => (a === decisive || b === decisive ? decisive : (a + b) / 2)),
    );

const not = ({ parts, span }: Call): Term => rowWise('condition', [as('condition', parts[0])], span, (a) => 1 - a);

function among(call: Call): Term {
  const [value, ...options] = call.parts;
  return joined(1, { ...call, parts: options.map((option) => equality(call, [value, option], true)) });
}

export const OPERATORS = new Map<string, (call: Call) => Term>([
  ['+', (call) => sum(call, 1)],
  ['-', (call) => sum(call, -1)],
  ['*', arithmetic((a, b) => a * b)],
  ['/', arithmetic((a, b) => a / b)],
  // In JavaScript, NaN ** 0 is 1.
  ['^', arithmetic((a, b) => (a === a ? a ** b : NaN))],
  ['=', (call) => equality(call, call.parts, true)],
  ['!=', (call) => equality(call, call.parts, false)],
  ['<', ordering((a, b) => a < b)],
  ['<=', ordering((a, b) => a <= b)],
  ['>', ordering((a, b) => a > b)],
  ['>=', ordering((a, b) => a >= b)],
  ['and', (call) => joined(0, call)],
  ['or', (call) => joined(1, call)],
  ['not', not],
  ['in', among],
  ['not in', (call) => not({ ...call, parts: [among(call)] })],
]);
