import { promisify } from 'node:util';
import { constants, crc32, deflateRaw } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';
import { InputError } from '$shared/errors';
import { counted } from '$shared/format';
import { rowXml, SHEET_LIMITS, STYLES, xmlText } from './cells';

type Parts = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

export interface Worksheet {
  /** It is cut and changed as far as Excel requires. */
  name: string;
  /** The first row, which is bold and stays in view. */
  header: string[];
  /** In characters. Without them, each column fits its heading. */
  widths?: number[];
  /** The other rows as `rowXml` spells them, any number to a part. */
  rows: Parts;
}

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const FIRST_OWN_FORMAT = 164;
const LONGEST_NAME = 31;
const DEFLATE = 8;

export function sheetIsFull(of: 'row' | 'column', remedy: string): string {
  const most = of === 'row' ? SHEET_LIMITS.rows - 1 : SHEET_LIMITS.columns;
  return `A workbook's sheet holds only ${counted(most, of)}. ${remedy}`;
}

/** `rows` includes the header. */
export function checkSheetSize(rows: number, columns: number, remedy: string): void {
  if (rows > SHEET_LIMITS.rows) throw new InputError(sheetIsFull('row', remedy));
  if (columns > SHEET_LIMITS.columns) throw new InputError(sheetIsFull('column', remedy));
}

function sheetNames(sheets: Worksheet[]): string[] {
  // Excel keeps this name for itself.
  const taken = new Set(['history']);
  return sheets.map(({ name }) => {
    const allowed = name.replace(/[\\/?*[\]:\p{Cc}]/gu, ' ').trim() || 'Sheet';
    for (let copy = 1; ; copy++) {
      const mark = copy > 1 ? ` (${copy})` : '';
      const free = allowed.slice(0, LONGEST_NAME - mark.length).replace(/^'|'$/g, '’') + mark;
      if (taken.has(free.toLowerCase())) continue;
      taken.add(free.toLowerCase());
      return free;
    }
  });
}

async function* sheetXml({ header, widths, rows }: Worksheet): AsyncGenerator<string | Uint8Array> {
  const columns = (widths ?? header.map(({ length }) => Math.min(40, Math.max(12, length + 3)))).map(
    (width, place) => `<col min="${place + 1}" max="${place + 1}" width="${width}" customWidth="1"/>`,
  );
  yield (
    `${XML}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">` +
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>' +
    (columns.length > 0 ? `<cols>${columns.join('')}</cols>` : '') +
    `<sheetData>${rowXml(header.map((value) => ({ value, style: 'heading' })))}`
  );
  yield* rows;
  yield '</sheetData></worksheet>';
}

function stylesXml(): string {
  const styles = Object.values(STYLES);
  const list = (name: string, items: string[]): string =>
    `<${name} count="${items.length}">${items.join('')}</${name}>`;
  const font = (weight: string): string => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
  const fill = (pattern: string): string => `<fill><patternFill patternType="${pattern}"/></fill>`;
  const formats = styles.map(
    ({ format }, place) => `<numFmt numFmtId="${FIRST_OWN_FORMAT + place}" formatCode="${format}"/>`,
  );
  const cells = styles.map(
    (style, place) =>
      `<xf numFmtId="${FIRST_OWN_FORMAT + place}" fontId="${Number('bold' in style)}" xfId="0" applyNumberFormat="1" applyFont="1"/>`,
  );
  return [
    `${XML}<styleSheet ${MAIN}>`,
    list('numFmts', formats),
    list('fonts', [font(''), font('<b/>')]),
    list('fills', [fill('none'), fill('gray125')]),
    list('borders', ['<border/>']),
    list('cellStyleXfs', ['<xf/>']),
    list('cellXfs', cells),
    list('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
    '</styleSheet>',
  ].join('');
}

function linksXml(links: { kind: string; path: string }[]): string {
  const items = links.map(
    ({ kind, path }, place) => `<Relationship Id="rId${place + 1}" Type="${LINKS}/${kind}" Target="${path}"/>`,
  );
  return `${XML}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

function entriesOf(sheets: Worksheet[]): [name: string, parts: Parts][] {
  const linked = [
    ...sheets.map((sheet, place) => ({
      kind: 'worksheet',
      path: `worksheets/sheet${place + 1}.xml`,
      parts: sheetXml(sheet),
    })),
    { kind: 'styles', path: 'styles.xml', parts: [stylesXml()] },
  ];
  const types = [{ kind: 'sheet.main', path: 'workbook.xml' }, ...linked].map(
    ({ kind, path }) =>
      `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`,
  );
  const tabs = sheetNames(sheets).map(
    (name, place) => `<sheet name="${xmlText(name)}" sheetId="${place + 1}" r:id="rId${place + 1}"/>`,
  );
  const linkType = '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>';
  const book = `<bookViews><workbookView/></bookViews><sheets>${tabs.join('')}</sheets>`;
  return [
    [
      '[Content_Types].xml',
      [`${XML}<Types xmlns="${SCHEMAS}/package/2006/content-types">${linkType}${types.join('')}</Types>`],
    ],
    ['_rels/.rels', [linksXml([{ kind: 'officeDocument', path: 'xl/workbook.xml' }])]],
    ['xl/workbook.xml', [`${XML}<workbook ${MAIN} xmlns:r="${LINKS}">${book}</workbook>`]],
    ['xl/_rels/workbook.xml.rels', [linksXml(linked)]],
    ...linked.map(({ path, parts }): [string, Parts] => [`xl/${path}`, parts]),
  ];
}

/** The pieces of an xlsx file, for `writeWhole`. Only one part of one sheet is held at a time. */
export async function* workbook(sheets: Worksheet[]): AsyncGenerator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  for (const [filename, parts] of entriesOf(sheets)) {
    const entry: ZipInputFile = { filename, size: 0, crc: 0, compression: DEFLATE, mtime: new Date(2000, 0, 1) };
    zip.add(entry);
    // Node packs on a thread of its own, and parts that end on a flush can be joined.
    for await (const part of parts) {
      if (part.length === 0) continue;
      const bytes = typeof part === 'string' ? Buffer.from(part) : part;
      entry.size += bytes.length;
      entry.crc = crc32(bytes, entry.crc);
      entry.ondata!(null, await promisify(deflateRaw)(bytes, { level: 2, finishFlush: constants.Z_SYNC_FLUSH }), false);
      yield* pieces.splice(0);
    }
    entry.ondata!(null, await promisify(deflateRaw)(''), true);
  }
  zip.end();
  yield* pieces;
}
