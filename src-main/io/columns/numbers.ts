export type Mark = '.' | ',';

export const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const [PLUS, MINUS, POINT, ZERO] = [43, 45, 46, 48];

/**
 * Reads a number as programs write it, given the character code of the decimal mark; NaN for anything else, and for
 * whole numbers that may be codes: those with a leading zero or too many digits. The result is that of `Number(cell)`,
 * as a whole number under 2^53 and a power of ten up to 10^22 are both exact, so that only the division rounds.
 */
export function plainNumber(cell: string, mark: number): number {
  const sign = cell.charCodeAt(0);
  const start = sign === MINUS || sign === PLUS ? 1 : 0;
  let digits = 0;
  let markAt = -1;
  let at = start;
  for (; at < cell.length; at++) {
    const code = cell.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
    else if (code === mark && markAt < 0) markAt = at;
    else break;
  }
  if (at - start === (markAt < 0 ? 0 : 1)) return NaN;
  const exact = digits <= Number.MAX_SAFE_INTEGER;
  if (at === cell.length) {
    if (markAt < 0 && (!exact || (at - start > 1 && cell.charCodeAt(start) === ZERO))) return NaN;
    const decimals = markAt < 0 ? 0 : at - markAt - 1;
    if (exact && decimals <= 22) return (sign === MINUS ? -digits : digits) / POWERS_OF_TEN[decimals];
  } else if (cell[at] !== 'e' && cell[at] !== 'E') return NaN;
  const value = Number(mark === POINT ? cell : cell.replace(',', '.'));
  return Number.isFinite(value) ? value : NaN;
}

export const isPlain = (cell: string): boolean => !Number.isNaN(plainNumber(cell, POINT));

/** `1.234` and `1,234`: the mark may be for decimals or for thousands. */
export const isDoubtful = (text: string): boolean => /^[+-]?[1-9]\d{0,2}[.,]\d{3}\s*$/.test(text);

/** A number as people write it. Its value under a decimal mark that does not fit is NaN. */
export interface Spelled extends Record<Mark, number> {
  /** A currency, a percent sign or a unit of measure; '' for none. */
  unit: string;
  /** Negative by brackets or a minus sign at the end, as in accounts. */
  accounting: boolean;
}

const CURRENCY = String.raw`(?:US|[ACR])?\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|kr\.?|zł|Kč`;
const MEASURE = String.raw`%|°[CF]?|[kmµ]?g|lbs?|oz|[kcm]m|m[²³]?|mi|ft|in|m?[lL]|m?s|sec|min|h|hrs?|kWh?|km/h|mph|pcs|(?:hour|day|week|month|year)s?`;
const UNIT = new RegExp(`^(?:${CURRENCY}|${MEASURE})$`, 'u');
const SPELLING = new RegExp(
  String.raw`^([+-]?) ?(${CURRENCY})? ?([+-]?)([\d.,](?:[\d.,' ]*[\d.,])?)(?:[eE]([+-]?\d+))? ?(${CURRENCY}|${MEASURE})?(-?)$`,
  'u',
);
/** Thousands come in threes behind one kind of separator, or in the Indian twos and a three. */
const DIGITS: Record<Mark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  ',': /^(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(\d*))?$/,
};

export const isUnit = (text: string): boolean => UNIT.test(text);

/** Null unless the cleaned text is a number. A percentage is its fraction. */
export function spelledNumber(text: string): Spelled | null {
  if (text.length > 400 || !/[\d０-９]/.test(text)) return null;
  const typed = text
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[−–]/g, '-')
    .replace(/’/g, "'")
    .replace(/[^\S\n]+/g, ' ');
  const bracketed = /^([^\d(]*)\((.*)\)$/.exec(typed);
  const parts = SPELLING.exec(bracketed ? bracketed[1] + bracketed[2] : typed);
  if (!parts) return null;
  const [, before, currency = '', after, body, exponent = '0', measure = '', trailing] = parts;
  const sign = before + after + trailing + (bracketed ? '-' : '');
  if (sign.length > 1 || (currency && measure) || !/\d/.test(body)) return null;
  const under = (mark: Mark): number => {
    const digits = DIGITS[mark].exec(body);
    if (!digits) return NaN;
    const power = Number(exponent) - (measure === '%' ? 2 : 0);
    const value = Number(`${sign}${digits[1].replace(/\D/g, '')}.${digits[3] ?? ''}e${power}`);
    return Number.isFinite(value) ? value : NaN;
  };
  const unit = currency || measure.replace(/(?<=lb|hr|hour|day|week|month|year)s$/, '');
  const spelled = { '.': under('.'), ',': under(','), unit, accounting: Boolean(bracketed || trailing) };
  return Number.isNaN(spelled['.']) && Number.isNaN(spelled[',']) ? null : spelled;
}

/** The decimal mark that a spelling gives away, if only one fits it. */
export const markShownBy = (spelled: Spelled): Mark | null =>
  Number.isNaN(spelled[',']) ? '.' : Number.isNaN(spelled['.']) ? ',' : null;
