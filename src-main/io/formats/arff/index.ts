import { basename } from 'node:path';
import { utc } from '@date-fns/utc';
import { parse } from 'date-fns/parse';
import { parseISO } from 'date-fns/parseISO';
import { InputError } from '$shared/errors';
import { counted } from '$shared/format';
import type { TableSource } from '$shared/table';
import type { Batch, Progress, Sheet } from '../../columns/sheet';
import { quoted } from '../../columns/words';
import { textChunks } from '../../csv/text';
import { checkColumns } from '../../import/limits';
import { dateText, numberText, rowsPerBatch, typedSheet, type Field } from '../typed';
import { CLOSE, isWord, MISSING, OPEN, tokensOf, type Token } from './tokens';

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$|^(NaN|-?Infinity)$/i;
const LONG_WHOLE_NUMBER = /^-?[1-9]\d{15,}$/;
/** Around this date, two-digit years come out as 1969 to 2068, as they do in other files. */
const MIDDLE_YEAR = Date.UTC(2019, 0, 1);

interface Attribute extends Field {
  /** The cell that a sparse row means by leaving the attribute out. */
  omitted: string;
  /** What a value has to be, for a message. */
  wanted: string;
  /** Null if the value does not fit. */
  cell(value: string): string | null;
}

/** Makes the error for what is wrong with the present line. */
type Fault = (cause: string) => InputError;

function numberCell(value: string): string | null {
  if (!NUMBER.test(value)) return null;
  return LONG_WHOLE_NUMBER.test(value) ? value : numberText(Number(value));
}

/** `pattern` is Java's, and without one dates are as in ISO 8601. */
function dateCell(value: string, pattern: string | undefined): string | null {
  try {
    const date = pattern
      ? parse(value, pattern.replace(/Z+/, 'XX'), MIDDLE_YEAR, { in: utc })
      : parseISO(value, { in: utc });
    return Number.isNaN(date.getTime()) ? null : dateText(date.getTime());
  } catch {
    // The pattern has a letter that the library does not know.
    return null;
  }
}

function attributeOf([name, kind, ...rest]: Token[], fault: Fault): Attribute {
  if (!isWord(name) || kind === undefined) throw fault('should give the name and type of an attribute.');
  if (kind === OPEN) {
    if (rest.pop() !== CLOSE || !rest.every(isWord)) throw fault('has a list of values that is not closed properly.');
    const levels = new Set(rest);
    const cell = (value: string): string | null => (levels.has(value) ? value : null);
    return {
      name,
      type: 'categorical',
      order: rest,
      omitted: rest[0] ?? '',
      wanted: 'one of its declared values',
      cell,
    };
  }
  const type = isWord(kind) ? kind.toLowerCase() : '';
  if (['numeric', 'real', 'integer'].includes(type))
    return { name, omitted: '0', wanted: 'a number', cell: numberCell };
  if (type === 'string') return { name, type: 'text', omitted: '', wanted: 'text', cell: (value) => value };
  if (type === 'date') {
    const pattern = rest.filter(isWord).join(' ') || undefined;
    const wanted = `a date of the form ${quoted(pattern ?? 'yyyy-MM-ddTHH:mm:ss')}`;
    return { name, type, omitted: dateText(0), wanted, cell: (value) => dateCell(value, pattern) };
  }
  if (type === 'relational') throw fault(`gives ${quoted(name)} rows of its own, so the file is not a flat table.`);
  throw fault(`gives ${quoted(name)} the unknown type ${quoted(type)}.`);
}

function cellOf(attribute: Attribute, token: Token | undefined, fault: Fault): string {
  if (token === MISSING) return '';
  if (!isWord(token)) throw fault(`lacks a value for ${quoted(attribute.name)}.`);
  const cell = attribute.cell(token);
  if (cell === null)
    throw fault(`has ${quoted(token)} for ${quoted(attribute.name)}, which is not ${attribute.wanted}.`);
  return cell;
}

function rowOf(tokens: Token[], attributes: Attribute[], fault: Fault): string[] {
  if (tokens[0] !== OPEN) {
    if (tokens.length !== attributes.length)
      throw fault(`has ${counted(tokens.length, 'value')}, but there are ${counted(attributes.length, 'attribute')}.`);
    return attributes.map((attribute, place) => cellOf(attribute, tokens[place], fault));
  }
  if (tokens.at(-1) !== CLOSE) throw fault('opens a brace that is not closed.');
  const row = attributes.map(({ omitted }) => omitted);
  const given = new Set<number>();
  for (let at = 1; at < tokens.length - 1; at += 2) {
    const index = tokens[at];
    const place = isWord(index) && /^\d+$/.test(index) ? Number(index) : Infinity;
    if (place >= attributes.length || given.has(place))
      throw fault(`should give each value a different attribute number from 0 to ${attributes.length - 1}.`);
    given.add(place);
    row[place] = cellOf(attributes[place], tokens[at + 1], fault);
  }
  return row;
}

export async function openArff({ path, options }: TableSource): Promise<Sheet> {
  const fileName = basename(path);
  let weighted = false;

  /** The lines that hold more than a comment. */
  async function* statements(progress: Progress): AsyncGenerator<{ tokens: Token[]; line: number; fault: Fault }> {
    let count = 0;
    for await (const chunk of textChunks(path, options.encoding ?? 'utf-8', progress)) {
      for (const text of chunk.split('\n').slice(0, -1)) {
        const line = ++count;
        const fault: Fault = (cause) => new InputError(`Line ${line} of ${fileName} ${cause}`);
        const tokens = tokensOf(text);
        if (!tokens) throw fault('opens a quote that is not closed.');
        if (tokens.length > 0) yield { tokens, line, fault };
      }
    }
  }

  const attributes: Attribute[] = [];
  let dataLine = 0;
  for await (const { tokens, line, fault } of statements(() => {})) {
    const keyword = isWord(tokens[0]) ? tokens[0].toLowerCase() : '';
    if (keyword === '@attribute') checkColumns(attributes.push(attributeOf(tokens.slice(1), fault)), fileName);
    else if (keyword === '@data' && tokens.length === 1) dataLine = line;
    else if (keyword !== '@relation') throw fault('should be an @attribute or the @data line.');
    if (dataLine > 0) break;
  }
  if (dataLine === 0 || attributes.length === 0)
    throw new InputError(
      `${fileName} is an ARFF file without ${attributes.length > 0 ? 'a @data line' : 'attributes'}.`,
    );

  async function* batches(progress: Progress): AsyncGenerator<Batch> {
    const size = rowsPerBatch(attributes.length);
    let batch: Batch = { rows: [], lines: [] };
    for await (const { tokens, line, fault } of statements(progress)) {
      if (line <= dataLine) continue;
      const hasWeight = tokens.length > 3 && tokens.at(-3) === OPEN && tokens.at(-1) === CLOSE;
      weighted ||= hasWeight;
      batch.rows.push(rowOf(hasWeight ? tokens.slice(0, -3) : tokens, attributes, fault));
      if (batch.lines.push(line) < size) continue;
      yield batch;
      batch = { rows: [], lines: [] };
    }
    yield batch;
  }
  return typedSheet('arff', { path, options }, attributes, batches, () =>
    weighted ? ['Left out the weights that follow some rows in braces. To use them, make them an attribute.'] : [],
  );
}
