import { basename } from 'node:path';
import { InputError } from '$shared/errors';
import { counted } from '$shared/format';
import type { Dialect, ImportOptions, Notice, TableSource } from '$shared/table';
import { isPlain, markShownBy, spelledNumber, type Mark } from '../columns/numbers';
import type { Batch, Sheet } from '../columns/sheet';
import { clean, quoted } from '../columns/words';
import { checkColumns } from '../import/limits';
import { Top } from './header';
import { parseRecords } from './records';
import { extentOf, isFilled, kindOf, usualWidth } from './shape';
import { textChunks } from './text';

/** On a tie the earlier wins: commas turn up in the cells of other files far more often than the reverse. */
const SEPARATORS = ['\t', ';', '|', ','];
const HEAD = { characters: 1 << 16, lines: 120, mostCharacters: 1 << 21 };

/** Where the table is in a text file and how it is written, as far as the top of the file shows. */
export interface Layout {
  dialect: Dialect;
  doubtful: Sheet['doubtful'];
  /** A cell for each column; all empty without a header. */
  header: string[];
  /** The line after the header and any row of units. */
  firstDataLine: number;
  /** The numbers of cells that a row may have. They differ where only the header, or only the rest, ends in a separator. */
  widths: number[];
  startsWithValues: boolean;
  keepEmptyRows?: boolean;
  /** The first rows below the header, unchecked. */
  topRows: string[][];
  notices: Notice[];
}

async function headLines(path: string, encoding: string, skipLines: number): Promise<string[]> {
  const lines: string[] = [];
  let [skipped, characters] = [0, 0];
  for await (const chunk of textChunks(path, encoding, () => {})) {
    for (const line of chunk.split('\n').slice(0, -1)) {
      if (skipped++ < skipLines) continue;
      lines.push(line);
      characters += line.length;
    }
    if (characters >= (lines.length < HEAD.lines ? HEAD.mostCharacters : HEAD.characters) && lines.length > 2) break;
  }
  return lines;
}

/** The non-blank rows. From a broken quote on, each line is read alone, so that one bad line does not hide the rest. */
function sampleRows(lines: string[], separator: string, firstLine: number): Batch {
  const whole = parseRecords(`${lines.join('\n')}\n`, separator, firstLine);
  const sample: Batch = { rows: [], lines: [] };
  const add = (row: string[], line: number): unknown =>
    row.some(isFilled) && sample.rows.push(row) && sample.lines.push(line);
  const brokenFrom = whole.badQuoteLine ?? whole.nextLine;
  whole.rows.forEach((row, at) => whole.lines[at] < brokenFrom && add(row, whole.lines[at]));
  for (let line = brokenFrom; line < firstLine + lines.length; line++) {
    const text = lines[line - firstLine];
    add(parseRecords(`${text}\n`, separator, line).rows.at(0) ?? [text], line);
  }
  return sample;
}

/** The separator that gives the most rows the same number of cells; null where there is just one column. */
function guessSeparator(lines: string[], candidates: string[]): string | null {
  let best = { separator: null as string | null, rows: 0 };
  for (const separator of candidates) {
    const { rows } = sampleRows(lines, separator, 1);
    const usual = usualWidth(rows);
    const firstAlone = rows[0]?.length === 1;
    const mostlyAlone = rows.filter(({ length }) => length === 1).length > 0.7 * rows.length;
    const decimals = separator === ',' && firstAlone && rows.slice(1).every((row) => kindOf(row.join()) !== 'word');
    if (usual.rows > best.rows && !(firstAlone && mostlyAlone) && !decimals) best = { separator, rows: usual.rows };
  }
  return best.separator;
}

function marksShown(rows: string[][], typed: number[]): Mark[] {
  const marks = new Set<Mark | null>();
  for (const row of rows.slice(0, Math.max(10, 10_000 / typed.length))) {
    for (const place of typed) {
      if (marks.has('.') && isPlain(row[place] ?? '')) continue;
      const number = /[.,]/.test(row[place] ?? '') && spelledNumber(clean(row[place]));
      if (number) marks.add(markShownBy(number));
    }
  }
  return [...marks].filter((mark) => mark !== null);
}

/** Commas between cells go with decimal points, and semicolons often with decimal commas. */
function doubtfulMarks(shown: Mark[], separator: string): Sheet['doubtful'] {
  if (shown.length === 1) return { '.': shown[0] === ',' && separator === ',' ? null : shown[0], ',': shown[0] };
  return { '.': separator === ';' ? null : '.', ',': separator === ',' && shown.length === 0 ? '.' : null };
}

function checkOptions({ separator, skipLines }: TableSource['options']): void {
  if (separator !== undefined && (separator.length !== 1 || /["\r\n\ufeff]/.test(separator)))
    throw new InputError(`The separator must be one character other than a quote, not ${quoted(separator)}.`);
  if (skipLines !== undefined && !(Number.isInteger(skipLines) && skipLines >= 0))
    throw new InputError(`The lines to skip must be a whole number, not ${skipLines}.`);
}

/** `expected` are column names that the file is known to have, which settle where its header is. */
export async function findLayout({ path, options }: TableSource, expected: string[]): Promise<Layout> {
  checkOptions(options);
  const fileName = basename(path);
  const { encoding = 'utf-8' } = options;
  let above = options.skipLines ?? 0;
  const lines = await headLines(path, encoding, above);
  const declared = /^"?sep=([^"])"?[,;\t]*$/i.exec(lines[0] ?? '')?.[1];
  if (declared) above += lines.splice(0, 1).length;

  const given = options.separator ?? declared;
  const found = guessSeparator(lines, given ? [given] : SEPARATORS);
  const loneDecimals = lines.some((line) => /^[^"]*\d,\d/.test(line) && kindOf(line) === 'value');
  const separator = given ?? found ?? (loneDecimals ? ';' : ',');
  const sample = sampleRows(lines, separator, above + 1);
  if (sample.rows.length === 0) throw new InputError(`${fileName} is empty${above > 0 ? ` below line ${above}` : ''}.`);
  if (/\0[^\0]/.test(lines[0]))
    throw new InputError(
      `${fileName} is not ${encoding} text. Set the encoding if it is a text file, such as utf-16le.`,
    );

  // A byte-order mark that has come out as letters.
  if (/^(ï»¿|ÿþ|þÿ)/.test(lines[0]))
    throw new InputError(`${fileName} is marked as UTF-8 or UTF-16, not ${encoding}. Set the encoding.`);

  const oneColumn = !found && !given;
  const layout = layOut(sample, { encoding, separator, oneColumn }, options, expected, fileName);
  if (oneColumn) layout.notices.push({ message: 'The file is read as one column. Set the separator if it has more.' });
  return layout;
}

/** Finds the table among the first rows that hold something, of a text file or of a workbook's sheet. */
export function layOut(
  sample: Batch,
  { encoding, separator, oneColumn }: Pick<Dialect, 'encoding' | 'separator'> & { oneColumn: boolean },
  options: ImportOptions,
  expected: string[],
  fileName: string,
): Layout {
  checkColumns(oneColumn ? 1 : usualWidth(sample.rows).width, fileName);
  const top = new Top(sample.rows, sample.lines, oneColumn);
  const named = options.header === false ? -1 : top.rowNaming(expected);
  const start = options.skipLines !== undefined ? 0 : named >= 0 ? named : top.start();
  const header = options.header ?? (start === named || top.isHeader(start));
  const units = header && top.isUnitsRow(start + 1);
  const lastHeading = start + +header + +units - 1;
  const body = top.rows.slice(lastHeading + 1);

  const first = top.rows[start];
  const usual = body.filter((row) => row.length === first.length || row.length === top.width);
  const extent = usual.reduce((most, row) => Math.max(most, extentOf(row)), extentOf(first));
  const columns = Math.min(extent, header ? first.length : top.width);
  const shown = marksShown(body, top.typed);
  const decimal = options.decimal ?? (shown.length === 1 ? shown[0] : '.');

  const notes: string[] = [];
  const skipped = top.rows.slice(0, start).map((row) => row.filter(isFilled).join(separator));
  if (start > 0) notes.push(`Left out ${counted(start, 'line')} above the table, starting with ${quoted(skipped[0])}.`);
  if (units) notes.push(`Left out line ${top.lines[start + 1]}, which holds units or more headings.`);
  if (options.header === undefined && !header)
    notes.push('The first row looks like data, so the columns are named Column 1, Column 2 and so on.');
  if (options.header === undefined && header && named < 0 && first.filter((c) => kindOf(c) === 'value').length > 1)
    notes.push('The first row is read as column names, though it holds numbers.');

  return {
    dialect: { encoding, separator, decimal, skipLines: top.lines[start] - 1, header },
    doubtful: options.decimal ? { '.': decimal, ',': decimal } : doubtfulMarks(shown, separator),
    header: Array.from({ length: columns }, (_, place) => (header ? first[place] : '')),
    firstDataLine: header ? top.lines[lastHeading] + 1 : top.lines[start],
    widths: [header ? first.length : top.width, top.width].filter((width) => width >= columns),
    startsWithValues: top.typed[0] === 0,
    keepEmptyRows: options.keepEmptyRows,
    topRows: body,
    notices: notes.map((message) => ({ message })),
  };
}
