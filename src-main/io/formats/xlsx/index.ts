import { InputError } from '$shared/errors';
import type { TableSource } from '$shared/table';
import { nameColumns } from '../../columns/names';
import { markShownBy, spelledNumber } from '../../columns/numbers';
import type { Batch, Progress, Sheet } from '../../columns/sheet';
import { clean, listed, quoted } from '../../columns/words';
import { Body } from '../../csv/body';
import { layOut } from '../../csv/layout';
import { rowsPerBatch } from '../typed';
import { openBook } from './book';
import { mergedRanges, tableRanges, type Range, type Row } from './cells';
import { chooseSheet, topOf } from './choose-sheet';
import { Account, filledDown, within } from './extent';

/** Whether some numbers are typed as text with a decimal comma, beside which a stored `1.234` would seem to be 1234. */
const hasDecimalCommas = (texts: string[]): boolean =>
  texts.some((text) => {
    const number = text.includes(',') && spelledNumber(clean(text));
    return number && markShownBy(number) === ',';
  });

/** The columns that the top of a sheet uses. */
function spanOf(top: Row[]): Pick<Range, 'left' | 'right'> {
  return {
    left: Math.min(...top.map(({ cells }) => cells.findIndex(Boolean))),
    right: Math.max(...top.map(({ cells }) => cells.length - 1)),
  };
}

/** A sheet's rows go through the same search for the header, titles and notes as the lines of a text file. */
export async function openWorkbook({ path, options }: TableSource, expected: string[]): Promise<Sheet> {
  const book = await openBook(path);
  const { fileName } = book.archive;
  const { name, part } = await chooseSheet(book, options.sheet, expected);
  const merged = (await mergedRanges(book, part)).filter(({ top, bottom }) => bottom > top);
  const tables = await tableRanges(book, part);
  const table = tables.length === 1 && options.skipLines === undefined ? tables[0] : undefined;

  let account = new Account(book);
  function filledRows(progress: Progress): AsyncIterable<Row> {
    const { reader, leaveOut } = (account = new Account(book));
    const rows = filledDown(reader.rows(part, progress), merged);
    return table ? within(rows, table, ({ cells, line }) => leaveOut(cells, line)) : rows;
  }
  const top = await topOf(
    filledRows(() => {}),
    options.skipLines,
  );
  if (top.length === 0) throw new InputError(`The sheet ${quoted(name)} of ${fileName} is empty.`);
  const { left, right } = table ?? spanOf(top);
  const cut = (cells: string[], end = right + 1): string[] =>
    Array.from({ length: end - left }, (_, at) => cells[left + at] ?? '');
  const sample = { rows: top.map(({ cells }) => cut(cells)), lines: top.map(({ line }) => line) };
  const stated = table && { skipLines: table.top - 1, header: options.header ?? table.header };
  const text = { encoding: 'utf-8', separator: '\t', oneColumn: left === right };
  const layout = layOut(sample, text, { ...options, ...stated }, expected, fileName);
  const { skipLines, header } = layout.dialect;
  const end = left + layout.header.length;
  const commasAbout = options.decimal === ',' || hasDecimalCommas(book.strings.concat(sample.rows.flat()));

  async function* batches(progress: Progress): AsyncGenerator<Batch> {
    const body = new Body({ ...layout, widths: [] }, fileName);
    let batch: Batch = { rows: [], lines: [] };
    // Two empty cells make an empty row as well as thousands would.
    const empty = cut([], Math.min(end, left + 2));
    let next = layout.firstDataLine;
    for await (const { line, cells, decimals } of filledRows(progress)) {
      if (line < next) continue;
      if (commasAbout) for (const column of decimals) cells[column] += '0';
      if (cells.length > end || cells.findIndex(Boolean) < left) account.leaveOut(cells, line, left, end);
      for (; next <= line; next++) {
        batch.lines.push(next);
        if (batch.rows.push(next === line ? cut(cells, end) : empty) < rowsPerBatch(end - left)) continue;
        yield body.sift(batch);
        batch = { rows: [], lines: [] };
      }
    }
    yield body.sift(batch);
    const last = body.finish();
    account.aboutBody = last.notices;
    yield last.batch;
  }

  const sheets = book.sheets.map((sheet) => sheet.name);
  // Notices go into reports, where the names of hidden sheets have no place.
  const others = book.sheets.filter((other) => other.name !== name && !other.hidden).map((other) => other.name);
  const messages = [
    options.sheet === undefined &&
      others.length > 0 &&
      `Read the sheet ${quoted(name)}. Set the sheet to read another: ${listed(others, 10)}.`,
    tables.length > 1 &&
      `The sheet holds ${tables.length} Excel tables, which are read as one. Move each to a sheet of its own.`,
    merged.some(({ bottom }) => bottom > layout.firstDataLine) &&
      'A cell that is merged over several rows is read as the value of each.',
  ].flatMap((message) => (message ? [{ message }] : []));
  const { names, unnamed, notices: aboutNames } = nameColumns(layout.header);
  return {
    fileName,
    origin: { format: 'xlsx', workbook: { sheets, sheet: name, skipLines, header } },
    names,
    unnamed,
    decimal: '.',
    doubtful: { '.': options.decimal ?? '.', ',': options.decimal ?? null },
    batches,
    notices: () => [...messages, ...layout.notices, ...aboutNames, ...account.notices()],
  };
}
