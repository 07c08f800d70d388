import { counted } from '$shared/format';
import type { ColumnInfo, ColumnType } from '$shared/table';
import { missingNotes, type Reading } from './reading';
import { rowsOf, type Tally } from './tally';
import { clean, isMissingMark, placesBy, quoted } from './words';

/** A column with more different values than this is text. */
const MOST_CATEGORIES = 10_000;

const collator = new Intl.Collator('en', { numeric: true });
const isDecimal = (text: string): boolean => /^[+-]?\d{1,15}(\.\d{1,15})?$/.test(text);

/** Numbers by size, then words as in a dictionary, with "item 2" before "item 10". Row order plays no part. */
function inNaturalOrder(texts: string[]): string[] {
  const sorted = texts.toSorted();
  if (sorted.length > MOST_CATEGORIES) return sorted;
  const numbers = sorted.filter(isDecimal).sort((a, b) => Number(a) - Number(b));
  return numbers.concat(sorted.filter((text) => !isDecimal(text)).sort(collator.compare));
}

/** Whether `NA` would be at home among these, as Namibia or North America. */
function areShortCodes(texts: string[]): boolean {
  const codes = texts.filter((text) => /^[A-Z]{2,5}$/.test(text));
  const telling = codes.some((code) => /^(?!NO|OK)([A-Z]{2}|EMEA|APAC|LATAM)$/.test(code));
  return telling && codes.length >= 0.8 * texts.length;
}

function tooVaried(levels: number, rows: number): boolean {
  return levels > MOST_CATEGORIES || (levels > 100 && levels > rows / 2) || (levels >= 20 && levels > 0.9 * rows);
}

const differentTexts = ({ entries }: Tally): string[] => [...new Set(entries.map(({ text }) => text))].filter(Boolean);

function coded({ entries }: Tally, codes: Map<string, number>): Float64Array {
  return Float64Array.from(entries, ({ text }) => codes.get(text) ?? NaN);
}

const codesOf = (levels: string[]): Map<string, number> => new Map(levels.map((level, code) => [level, code]));

/** Without a `type`, the number of levels decides between categories and text. */
export function readLevels(tally: Tally, type?: ColumnType, order: string[] = [], keep: string[] = []): Reading {
  const texts = differentTexts(tally);
  const found = texts.filter((text) => !isMissingMark(text) || keep.includes(text));
  const keepsNA = texts.includes('NA') && !keep.includes('NA') && areShortCodes(found);
  if (keepsNA) found.push('NA');
  const present = new Set(texts);
  const levels = [...new Set([...order.map(clean).filter((level) => present.has(level)), ...inNaturalOrder(found)])];
  const values = coded(tally, codesOf(levels));
  const rows = rowsOf(tally.entries.filter((_, code) => values[code] >= 0));
  type ??= tooVaried(levels.length, rows) ? 'text' : 'categorical';

  const notes = missingNotes(tally, values);
  if (keepsNA) notes.push('has "NA" among other short codes, so it is read as a category and not as missing.');
  return { type, levels, values, notes };
}

export const isExactNumber = (text: string): boolean => isDecimal(text) && text.length <= 15;

/** Spreadsheets rewrite `true` as `TRUE`, `1.0` as `1` and `007` as `7`. */
export const respelled = (text: string): string => (isExactNumber(text) ? String(Number(text)) : text.toLowerCase());

/** Codes the column with known levels. New ones follow them in the list. */
export function readLevelsLike(tally: Tally, { type, levels: known }: ColumnInfo): Reading {
  const codes = codesOf(known);
  const alike = placesBy(known, respelled);
  const matched: string[] = [];
  const unseen: string[] = [];
  for (const text of differentTexts(tally)) {
    if (codes.has(text) || isMissingMark(text)) continue;
    const candidates = alike.get(respelled(text));
    if (candidates?.length === 1) codes.set(text, candidates[0]);
    (codes.has(text) ? matched : unseen).push(text);
  }
  const levels = known.concat(inNaturalOrder(unseen));
  for (let code = known.length; code < levels.length; code++) codes.set(levels[code], code);
  const values = coded(tally, codes);
  const notes = missingNotes(tally, values);
  if (matched.length > 0) {
    const example = `${quoted(matched[0])} is read as ${quoted(known[codes.get(matched[0])!])}`;
    notes.push(`spells ${counted(matched.length, 'category', 'categories')} in another way: ${example}.`);
  }
  return { type, levels, values, notes };
}
