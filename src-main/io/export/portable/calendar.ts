import { call, sum, type Operand } from './expressions';
import type { Expression } from './form';

// The formats' own calendars differ, and ONNX has none, so the parts of a date are plain arithmetic.

export const DAY = 86_400_000;
const DAYS_IN_400_YEARS = 146_097;
/** From 1 March of the year 0 to 1970. Years that start in March have their leap day last. */
const DAYS_BEFORE_1970 = 719_468;

/** Makes a value of an expression that is used more than once. */
export type Share = (expression: Expression) => Expression;

const quotient = (a: Operand, b: Operand): Expression => call('floor', call('divide', a, b));
const times = (a: Operand, b: Operand): Expression => call('multiply', a, b);
const minus = (a: Operand, b: Operand): Expression => call('subtract', a, b);

export const remainder = (a: Expression, b: Operand): Expression => minus(a, times(b, quotient(a, b)));

/** Parts `days` into whole periods, of which four have `inFour` days, and the days that are left. */
function periods(days: Expression, inFour: number, share: Share): [whole: Expression, left: Expression] {
  const quarters = share(sum([times(4, days), 3]));
  return [quotient(quarters, inFour), quotient(remainder(quarters, inFour), 4)];
}

function civil(time: Expression, share: Share): Record<'year' | 'month' | 'day', Expression> {
  const [century, inCentury] = periods(sum([quotient(time, DAY), DAYS_BEFORE_1970]), DAYS_IN_400_YEARS, share);
  const [year, inYear] = periods(inCentury, 1461, share);
  // From March on, every five months have 153 days.
  const fifths = share(sum([times(5, inYear), 2]));
  const month = quotient(fifths, 153);
  const wraps = call('atMost', 1530, fifths);
  return {
    year: sum([times(100, century), year, wraps]),
    month: sum([month, 3, times(-12, wraps)]),
    day: sum([quotient(remainder(fifths, 153), 5), 1]),
  };
}

export const DATE_PARTS = new Map<string, (time: Expression, share: Share) => Expression>([
  ['year', (time, share) => civil(time, share).year],
  ['quarter', (time, share) => quotient(sum([civil(time, share).month, 2]), 3)],
  ['month', (time, share) => civil(time, share).month],
  ['day', (time, share) => civil(time, share).day],
  ['weekday', (time, share) => sum([remainder(share(sum([quotient(time, DAY), 3])), 7), 1])],
  ['hour', (time, share) => remainder(share(quotient(time, DAY / 24)), 24)],
]);
