import { isDoubtful } from '../columns/numbers';
import type { Sheet } from '../columns/sheet';
import type { Cell } from './cells';

export type Marks = Pick<Sheet, 'decimal' | 'doubtful'>;

const NUMBER = /^-?(0|[1-9]\d*)(?:([.,])(\d+))?(e[+-]\d+)?$/;
const DATE = /^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?$/;
/** A spreadsheet shows a whole number of more digits than the first with an exponent, and keeps only the second. */
const DIGITS = { shown: 11, kept: 15 };
const FIXED = ['tenths', 'hundredths', 'thousandths', 'decimal'] as const;

/** Digits that a spreadsheet would spoil, were they a number. */
export const isCode = (text: string): boolean => /^(0\d+|\d{16,})$/.test(text);

function dateOf(text: string): Cell {
  const written = (text.length > 10 ? text.replace(' ', 'T') : `${text}T00:00:00`) + '.000Z';
  const date = new Date(written);
  if (date.toJSON() !== written || date.getUTCFullYear() <= 1900) return text;
  return date;
}

/** A number or date where a spreadsheet would hold and show just what the text says, and otherwise the text. */
export function typedCell(text: string, { decimal, doubtful }: Marks): Cell {
  const parts = NUMBER.exec(text);
  if (!parts) return DATE.test(text) ? dateOf(text) : text;
  const [, whole, mark, fraction = '', exponent] = parts;
  if (mark && (mark !== decimal || (doubtful[decimal] !== decimal && isDoubtful(text)))) return text;
  const plain = text.replace(',', '.');
  const value = Number(plain);
  if (whole.length > DIGITS.kept) return text;
  if (!mark && !exponent && whole.length > DIGITS.shown) return { value, style: 'whole' };
  if (String(value) === plain) return value;
  if (exponent || !mark || whole.length + fraction.length > DIGITS.kept) return text;
  return fraction.length <= FIXED.length ? { value, style: FIXED[fraction.length - 1] } : value;
}
