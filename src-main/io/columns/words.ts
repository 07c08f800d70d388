/** Without the spaces, zero-width marks or NUL padding around it, and with accents in one form. */
export function clean(cell: string): string {
  const invisible = (at: number): boolean => cell[at] === '\0' || cell[at] === '\u200b' || cell[at].trim() === '';
  let [start, end] = [0, cell.length];
  while (start < end && invisible(start)) start++;
  while (start < end && invisible(end - 1)) end--;
  return cell.slice(start, end).normalize();
}

/** What programs write for a missing value. */
export const MISSING_MARKS = new Set([
  ...['NA', 'N/A', 'n/a', '?', 'NaN', 'nan', 'NaT', 'NULL', 'null', '<NA>', '\\N'],
  ...['#N/A', '#NV', '#DIV/0!', '#VALUE!', '#REF!', '#NUM!', '#NULL!', '#NAME?'],
]);

export const isMissingMark = (text: string): boolean => MISSING_MARKS.has(text);

/** Among numbers or dates more words mean the same, though among categories `None` or `unknown` is an answer. */
export const isMissingValue = (text: string): boolean =>
  isMissingMark(text) ||
  /^([-–—.?]+|n[./]?[ad]\.?|nan|null|nil|none|missing|unknown|[+-]?(inf|infinity|∞))$/i.test(text);

/** A user's text for a message: in quotes, on one line, and cut short. */
export const quoted = (text: string): string => JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}…` : text);

export function listed(texts: string[], most = 3): string {
  const shown = texts.slice(0, most).map(quoted).join(', ');
  return texts.length > most ? `${shown} and ${texts.length - most} more` : shown;
}

/** Groups the places of texts by a key, such as their lower case. */
export function placesBy(texts: string[], keyOf: (text: string) => string): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  texts.forEach((text, place) => {
    const key = keyOf(text);
    if (!groups.get(key)?.push(place)) groups.set(key, [place]);
  });
  return groups;
}
