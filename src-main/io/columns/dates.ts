/** Milliseconds since 1970 in UTC under each order of day and month; NaN under an order that does not fit. */
export interface SpelledDate {
  'day-first': number;
  'month-first': number;
  /** Dates with points are written day first wherever they are in use. */
  dotted: boolean;
  shortYear: boolean;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const TIME = /(?:T|,? )(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_AND_MONTH = /^(\d{4})-(\d\d)$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.?[- /](?:(\d\d?)(?:st|nd|rd|th)?,?[- /])?(\d{4})$/i;

const monthNamed = (name: string): number => MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;

function midnight(year: string, month: number, day: number): number {
  const fullYear = year.length > 2 ? +year : +year + (+year < 69 ? 2000 : 1900);
  const date = new Date(Date.UTC(fullYear, month - 1, day));
  return fullYear >= 1000 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : NaN;
}

/** A time without a zone is taken as UTC, so that a file reads the same on every machine. */
function sinceMidnight(time: RegExpExecArray): number {
  const [, hours, minutes, seconds = '0', fraction = '0', half, sign = '+', zoneHours = '0', zoneMinutes = '0'] = time;
  if (+hours > (half ? 12 : 24) || +minutes > 59 || +seconds > 60) return NaN;
  const hour = half ? (+hours % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : +hours;
  const zone = (sign === '-' ? -1 : 1) * (60 * +zoneHours + +zoneMinutes);
  return ((60 * hour + +minutes - zone) * 60 + +seconds) * 1000 + Math.round(Number(`0.${fraction}e3`));
}

/** A spreadsheet's count of days, in which 1 January 1970 is 25569. It shows where a cell has lost its date format. */
export const isSerial = (text: string): boolean => /^[1-9]\d{4}(\.\d+)?$/.test(text);

/** Null unless the cleaned text is a date. `20240131`, `45322` and `31-01-24` are dates only where one is `expected`. */
export function spelledDate(text: string, expected = false): SpelledDate | null {
  if (text.length > 60 || !/\d\d/.test(text)) return null;
  if (expected && isSerial(text)) {
    const time = 1000 * Math.round((Number(text) - 25569) * 86_400);
    return { 'day-first': time, 'month-first': time, dotted: false, shortYear: false };
  }
  const typed = text.replace(/\s+/g, ' ').replace(WEEKDAY, '');
  const time = TIME.exec(typed);
  const day = time ? typed.slice(0, time.index) : typed;
  const offset = time ? sinceMidnight(time) : 0;
  const on = (year: string, month: number, date: number, swaps = false): SpelledDate | null => {
    const dayFirst = midnight(year, month, date) + offset;
    const monthFirst = swaps ? midnight(year, date, month) + offset : dayFirst;
    if (Number.isNaN(dayFirst) && Number.isNaN(monthFirst)) return null;
    return { 'day-first': dayFirst, 'month-first': monthFirst, dotted: day.includes('.'), shortYear: year.length < 4 };
  };
  let parts: RegExpExecArray | null;
  if ((parts = YEAR_FIRST.exec(day))) return on(parts[1], +parts[3], +parts[4]);
  if ((parts = YEAR_AND_MONTH.exec(day))) return on(parts[1], +parts[2], 1);
  if ((parts = DAY_THEN_NAME.exec(day))) return on(parts[3], monthNamed(parts[2]), +parts[1]);
  if ((parts = NAME_THEN_DAY.exec(day))) return on(parts[3], monthNamed(parts[1]), +(parts[2] ?? 1));
  if (expected && (parts = COMPACT.exec(day))) return on(parts[1], +parts[2], +parts[3]);
  if (!(parts = YEAR_LAST.exec(day))) return null;
  const usual = parts[4].length === 4 || parts[2] === '/' || (parts[2] === '.' && day.length === 8);
  return usual || expected ? on(parts[4], +parts[3], +parts[1], true) : null;
}
