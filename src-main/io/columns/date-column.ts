import { isSerial, spelledDate, type SpelledDate } from './dates';
import { located, missingNotes, refusal, straysAmong, type Context, type Fit, type Reading } from './reading';
import { rowsOf, type Entry, type Tally } from './tally';

type Order = 'day-first' | 'month-first';

/** The order that the dates themselves show, or else the user's. It is never guessed. */
function orderOf(tally: Tally, spellings: (SpelledDate | null)[], context: Context): Order {
  const first = (test: (date: SpelledDate) => boolean): Entry | undefined =>
    tally.entries[spellings.findIndex((date) => date && test(date))];
  const dayFirst = first((date) => Number.isNaN(date['month-first']));
  const monthFirst = first((date) => Number.isNaN(date['day-first']));
  if (!dayFirst !== !monthFirst) return dayFirst ? 'day-first' : 'month-first';
  if (context.dateOrder) return context.dateOrder;
  if (dayFirst && monthFirst) {
    const cause = `has the day first in ${located(dayFirst)}, but the month first in ${located(monthFirst)}.`;
    throw refusal(tally, context, `${cause} Write them all in one way.`);
  }
  const doubt = first((date) => !date.dotted && date['day-first'] !== date['month-first']);
  if (!doubt) return 'day-first';
  throw refusal(tally, context, `has ${located(doubt)}, which may be day first or month first. Set the date order.`);
}

function readDates(tally: Tally, spellings: (SpelledDate | null)[], context: Context): Reading {
  const order = orderOf(tally, spellings, context);
  const values = Float64Array.from(spellings, (date) => date?.[order] ?? NaN);
  const notes = missingNotes(tally, values);
  if (order !== (context.dateOrder ?? order)) notes.push(`is read ${order}, the only order that fits its dates.`);
  if (spellings.some((date) => date?.shortYear)) notes.push('has two-digit years, read as 1969 to 2068.');
  const serial = tally.entries.find(({ text }, code) => spellings[code] && isSerial(text));
  if (serial) notes.push(`has numbers such as ${located(serial)}, read as a spreadsheet's days since 1900.`);
  return { type: 'date', levels: [], values, notes };
}

/** `expected` says that the column is known to hold dates. */
export function fitDates(tally: Tally, context: Context, expected: boolean): Fit {
  const spellings = tally.entries.map(({ text }) => spelledDate(text, expected));
  return {
    rows: rowsOf(tally.entries.filter((_, code) => spellings[code])),
    strays: straysAmong(tally, spellings),
    read: () => readDates(tally, spellings, context),
  };
}
