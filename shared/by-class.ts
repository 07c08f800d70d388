import { InputError } from './errors';
import { someOf } from './format';

// Numbers that are keyed by class are held as the text that the command line takes: `good:0.3, bad:0.7` for one number
// to a class, and `bad as good:5` for one to a pair. So they are compared, saved and sent like any other setting.

/** `classes` is one name, or an actual and a predicted one. */
export interface ClassEntry {
  classes: string[];
  value: number;
}

const NAME = String.raw`\s*("(?:[^"\\]|\\.)*"|[^,"\s][^,]*?)\s*`;
const WORD = String.raw`:\s*([^,:\s]+)\s*(?:,|$)`;

function unquoted(name: string): string | null {
  try {
    return name.startsWith('"') ? (JSON.parse(name) as string) : name;
  } catch {
    return null;
  }
}

/** Null unless the whole text is pairs of names, each pair joined by a star or, as in R, a colon. */
export function parsePairs(text: string): string[][] | null {
  return parseList(text, String.raw`${NAME}[*:]${NAME}()(?:,|$)`)?.map(({ names }) => names) ?? null;
}

/** Null unless the whole text is entries of so many names each, with a colon and a word after them. */
export function parseWords(text: string, count: 1 | 2): { names: string[]; word: string }[] | null {
  return parseList(text, (count === 1 ? NAME : String.raw`${NAME}\sas\s${NAME}`) + WORD);
}

/** The groups of `entry` are its names and then its word. */
function parseList(text: string, entry: string): { names: string[]; word: string }[] | null {
  const pattern = new RegExp(entry, 'y');
  const entries = [];
  do {
    const parts = pattern.exec(text);
    const names = parts?.slice(1, -1).map(unquoted);
    if (!names?.every((name) => name !== null)) return null;
    entries.push({ names, word: parts!.at(-1)! });
  } while (pattern.lastIndex < text.length);
  return entries;
}

/** Null unless the whole text is entries that name so many classes each. A value may be NaN. */
export const parseEntries = (text: string, count: 1 | 2): ClassEntry[] | null =>
  parseWords(text, count)?.map(({ names, word }) => ({ classes: names, value: Number(word) })) ?? null;

/** Quoted where it would otherwise be read as something else. */
export const written = (name: string): string =>
  /^$|[,:*"]|^\s|\s$|(^|\s)as(\s|$)/.test(name) ? JSON.stringify(name) : name;

export const writeEntries = (entries: ClassEntry[]): string =>
  entries.map(({ classes, value }) => `${classes.map(written).join(' as ')}:${value}`).join(', ');

const NAMED_CLASSES = 12;

function codeOf(name: string, classes: string[], label: string): number {
  const code = classes.indexOf(name);
  if (code >= 0) return code;
  throw new InputError(
    `${label}: the target has no class "${name}". Its classes are ${someOf(classes, NAMED_CLASSES)}.`,
  );
}

/** A per-class setting's numbers by class code, or null if it is one of its presets. Every class needs one. */
export function vectorOf(label: string, text: string, classes: string[]): number[] | null {
  const entries = parseEntries(text, 1);
  if (!entries) return null;
  const numbers = classes.map(() => NaN);
  for (const entry of entries) numbers[codeOf(entry.classes[0], classes, label)] = entry.value;
  const lacking = classes.filter((_, code) => Number.isNaN(numbers[code]));
  if (lacking.length > 0)
    throw new InputError(`${label}: every class needs a number. Add ${someOf(lacking, NAMED_CLASSES)}.`);
  return numbers;
}

/** A per-mistake setting's numbers by actual and then predicted class, or null if it lists none. The rest are 1. */
export function matrixOf(label: string, text: string, classes: string[]): number[][] | null {
  const entries = parseEntries(text, 2);
  if (!entries) return null;
  const matrix = classes.map((_, actual) => classes.map((_, predicted) => +(actual !== predicted)));
  for (const entry of entries) {
    const [actual, predicted] = entry.classes.map((name) => codeOf(name, classes, label));
    matrix[actual][predicted] = entry.value;
  }
  return matrix;
}
