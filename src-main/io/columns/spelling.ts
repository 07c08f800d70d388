import { isSerial, spelledDate } from './dates';
import { markShownBy, spelledNumber } from './numbers';

/**
 * All that a number or date says about how its column is to be read, without its value; null for other text. One text
 * of each spelling leads to the same reading as all of them, so this has to name whatever `fitNumbers` and `fitDates` look at.
 */
export function spellingOf(text: string, datesExpected: boolean): string | null {
  const number = spelledNumber(text);
  const date = number && !datesExpected ? null : spelledDate(text, datesExpected);
  let spelling = '';
  if (number) {
    const mark = markShownBy(number);
    const value = number[mark ?? '.'];
    const marks = [mark, number['.'] === number[','], /\d,\d/.test(text)];
    const digits = [/^0\d+$/.test(text), /^[+-]?\d+$/.test(text), Number.isInteger(value), Number.isSafeInteger(value)];
    spelling += [number.unit, number.accounting, Math.abs(value) > 1, marks, digits].join();
  }
  if (date) {
    const [dayFirst, monthFirst] = [date['day-first'], date['month-first']];
    const orders = [Number.isNaN(dayFirst), Number.isNaN(monthFirst), dayFirst === monthFirst];
    spelling += ` ${[orders, date.dotted, date.shortYear, isSerial(text)].join()}`;
  }
  return spelling || null;
}
