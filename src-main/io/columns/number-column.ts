import { markShownBy, spelledNumber, type Mark, type Spelled } from './numbers';
import { located, missingNotes, refusal, straysAmong, type Context, type Fit, type Reading } from './reading';
import { rowsOf, type Entry, type Tally } from './tally';
import { listed } from './words';

type Written = Entry & { number: Spelled };

const either = (number: Spelled): number => number[markShownBy(number) ?? '.'];

/** Codes keep their leading zeros and all their digits. A column with fractions in it is not one of codes. */
function codeObjection(tally: Tally, written: Written[]): string | undefined {
  if (tally.markShown || written.some(({ number }) => !Number.isInteger(either(number)))) return;
  const padded = written.find(({ text }) => /^0\d+$/.test(text));
  if (padded) return `is read as codes, because of the leading zero of ${located(padded)}.`;
  const long = written.find(({ text }) => /^[+-]?\d+$/.test(text) && !Number.isSafeInteger(Number(text)));
  return long && `is read as codes, because ${located(long)} has more digits than a number can keep.`;
}

/** 5 beside 5% may mean either 5 or 0.05, and dollars are not euros. */
function unitClash(tally: Tally, written: Written[]): string | undefined {
  const first = written.find(({ number }) => number.unit);
  if (!first) return;
  const other = written.find(({ number }) => number.unit && number.unit !== first.number.unit);
  if (other) return `mixes units: ${located(first)} and ${located(other)}.`;
  const bare = tally.largest > 1 || written.some(({ number }) => !number.unit && Math.abs(either(number)) > 1);
  if (first.number.unit === '%' && bare) return `mixes bare numbers with percentages, such as ${located(first)}.`;
}

/** The mark for cells that fit both: what the rest of the column shows, or else the rest of the file. */
function markFor(doubt: Written, shown: Set<Mark>, tally: Tally, context: Context): Mark {
  if (shown.size === 1) return [...shown][0];
  const mark = context.doubtful[/\d,\d/.test(doubt.text) ? ',' : '.'];
  if (mark) return mark;
  const [low, high] = [doubt.number['.'], doubt.number[',']].sort((a, b) => a - b);
  throw refusal(tally, context, `has ${located(doubt)}, which may mean ${low} or ${high}. Set the decimal mark.`);
}

function readNumbers(tally: Tally, spellings: (Spelled | null)[], written: Written[], context: Context): Reading {
  const clash = unitClash(tally, written);
  if (clash) throw refusal(tally, context, `${clash} Write them all in one way.`);
  const shown = new Set<Mark>(tally.markShown && !context.storedNumbers ? [tally.mark] : []);
  for (const { number } of written) if (markShownBy(number)) shown.add(markShownBy(number)!);

  let assumed: string | undefined;
  const values = Float64Array.from(spellings, (number, code) => {
    if (!number) return NaN;
    if (markShownBy(number) || number['.'] === number[',']) return either(number);
    const doubt = { ...tally.entries[code], number };
    const mark = markFor(doubt, shown, tally, context);
    const asProgramsWrite = mark === '.' && !doubt.text.includes(',');
    if (shown.size !== 1 && !asProgramsWrite) assumed ??= `has ${located(doubt)}, read as ${number[mark]}.`;
    return number[mark];
  });

  const notes = missingNotes(tally, values);
  if (assumed && !context.markChosen) notes.push(`${assumed} Set the decimal mark if that is wrong.`);
  if (shown.size > 1) notes.push('has both decimal points and decimal commas; each is read as it stands.');
  const unit = written.find(({ number }) => number.unit)?.number.unit;
  if (unit === '%') notes.push('holds percentages, read as fractions: 25% is 0.25.');
  else if (unit) notes.push(`is read as numbers, without the ${listed([unit])}.`);
  const negative = written.find(({ number }) => number.accounting);
  if (negative) notes.push(`has ${located(negative)}, read as a negative number.`);
  return { type: 'numeric', levels: [], values, notes };
}

export function fitNumbers(tally: Tally, context: Context): Fit {
  const spellings = tally.entries.map(({ text }) => spelledNumber(text));
  const written: Written[] = [];
  spellings.forEach((number, code) => number && written.push({ ...tally.entries[code], number }));
  const strays = straysAmong(tally, spellings);
  const rows = tally.plainRows + rowsOf(written);

  // In 0, 1, 2, 3+ the odd one out is an answer like the others, not a slip.
  const smallCounts =
    !tally.markShown && tally.largest <= 12 && written.every(({ text }) => /^(\d|1[0-2])$/.test(text));
  const answer = smallCounts ? strays.find((stray) => stray.rows >= Math.max(3, rows / 100)) : undefined;
  const clash = unitClash(tally, written);
  const objection =
    codeObjection(tally, written) ??
    (clash && `is not read as numbers, because it ${clash}`) ??
    (answer && `is read as categories, because ${located(answer)} recurs among its few numbers.`);
  return { rows, strays, objection, read: () => readNumbers(tally, spellings, written, context) };
}
