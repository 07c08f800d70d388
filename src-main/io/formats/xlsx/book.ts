import { posix } from 'node:path';
import { InputError } from '$shared/errors';
import { checkCell } from '../../import/limits';
import { Archive, type XmlReader } from './archive';
import { numberFormat, type NumberFormat } from './number-format';

/** What all sheets of a workbook share. */
export interface Book {
  archive: Archive;
  /** Those of cells, in the workbook's order. */
  sheets: { name: string; part: string; hidden: boolean }[];
  strings: string[];
  /** By a cell's style. */
  formats: NumberFormat[];
}

/** The parts that a part refers to. A `kind` is the last word of a relationship's type, such as `worksheet`. */
export async function linksOf(archive: Archive, part: string): Promise<{ id?: string; kind: string; part: string }[]> {
  const links: Awaited<ReturnType<typeof linksOf>> = [];
  const folder = posix.dirname(part);
  await archive.read(posix.join(folder, '_rels', `${posix.basename(part)}.rels`), {
    open(name, attribute) {
      if (name !== 'Relationship') return;
      const target = posix.resolve('/', folder, attribute('Target') ?? '').slice(1);
      links.push({ id: attribute('Id'), kind: posix.basename(attribute('Type') ?? ''), part: target });
    },
  });
  return links;
}

/** Gathers the text of a cell or shared string from its runs, without the reading aids of Japanese text. */
export class CellText implements XmlReader {
  private gathered = '';
  private inside = false;
  private phonetic = false;

  constructor(private readonly fileName: string) {}

  open(name: string): void {
    this.phonetic ||= name === 'rPh';
    this.inside = (name === 't' || name === 'v') && !this.phonetic;
  }

  close(name: string): void {
    this.inside = false;
    if (name === 'rPh') this.phonetic = false;
  }

  text(text: string): void {
    if (this.inside) checkCell((this.gathered += text).length, this.fileName);
  }

  take(): string {
    const text = this.gathered;
    this.gathered = '';
    if (!text.includes('_x') && !text.includes('\r')) return text;
    const character = (_: string, code: string): string => String.fromCharCode(parseInt(code, 16));
    return text.replace(/_x([\dA-Fa-f]{4})_/g, character).replace(/\r+\n?/g, '\n');
  }
}

async function sharedStrings(archive: Archive, part?: string): Promise<string[]> {
  const strings: string[] = [];
  const content = new CellText(archive.fileName);
  await archive.read(part, {
    open: (name) => content.open(name),
    text: (text) => content.text(text),
    close: (name) => (name === 'si' ? strings.push(content.take()) : content.close(name)),
  });
  return strings;
}

async function cellFormats(archive: Archive, part: string | undefined, from1904: boolean): Promise<NumberFormat[]> {
  const codes = new Map<number, string>();
  const formats: NumberFormat[] = [];
  let list = '';
  await archive.read(part, {
    open(name, attribute) {
      if (name === 'numFmts' || name === 'cellXfs') list = name;
      const id = Number(attribute('numFmtId'));
      if (name === 'numFmt' && list === 'numFmts') codes.set(id, attribute('formatCode') ?? '');
      if (name === 'xf' && list === 'cellXfs') formats.push(numberFormat(id, from1904, codes.get(id)));
    },
    close: (name) => name === list && (list = ''),
  });
  // A cell need not have a style.
  formats[0] ??= numberFormat(0, from1904);
  return formats;
}

function whatElse(archive: Archive): string {
  if (archive.size('xl/workbook.bin')) return 'a binary Excel workbook (.xlsb). Save it as .xlsx.';
  if (archive.size('content.xml')) return 'an OpenDocument file (.ods). Save it as .xlsx or CSV.';
  if (archive.size('Index/Document.iwa')) return 'an Apple Numbers file. Export it as .xlsx or CSV.';
  if (archive.size('word/document.xml')) return 'a Word document. Copy its table, and paste it on the Start screen.';
  return 'a zip archive, but no Excel workbook. Unpack it, and open the table in it.';
}

export async function openBook(path: string): Promise<Book> {
  const archive = await Archive.open(path);
  const main = (await linksOf(archive, '')).find(({ kind }) => kind === 'officeDocument')?.part ?? 'xl/workbook.xml';
  const links = main.endsWith('.xml') ? await linksOf(archive, main) : [];
  const worksheets = new Map(links.filter(({ kind }) => kind === 'worksheet').map(({ id, part }) => [id, part]));
  if (worksheets.size === 0) throw new InputError(`${archive.fileName} is ${whatElse(archive)}`);

  const sheets: Book['sheets'] = [];
  let from1904 = false;
  await archive.read(main, {
    open(name, attribute) {
      if (name === 'workbookPr') from1904 ||= ['1', 'true'].includes(attribute('date1904') ?? '');
      const part = name === 'sheet' && worksheets.get(attribute('id'));
      if (part) sheets.push({ name: attribute('name') ?? '', part, hidden: /hidden/i.test(attribute('state') ?? '') });
    },
  });
  const partOf = (wanted: string): string | undefined => links.find(({ kind }) => kind === wanted)?.part;
  return {
    archive,
    sheets,
    strings: await sharedStrings(archive, partOf('sharedStrings')),
    formats: await cellFormats(archive, partOf('styles'), from1904),
  };
}
