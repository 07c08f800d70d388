import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';

const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const links = (targets) =>
  `<Relationships>${targets.map(([kind, target], at) => `<Relationship Id="r${at}" Type="${RELATIONSHIPS}/${kind}" Target="${target}"/>`).join('')}</Relationships>`;

/** Cell styles, by their place. */
export const STYLE = { date: 1, moment: 2, percent: 3, time: 4, postcode: 5, days: 6 };
const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d/m/yy\\ h:mm"/><numFmt numFmtId="165" formatCode="00000"/><numFmt numFmtId="166" formatCode="[Red]0 &quot;days&quot;"/></numFmts>
<cellXfs>${[0, 14, 164, 9, 21, 165, 166].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`;

/** A cell is a number, a text, null, or `[attributes, content]` as XML. */
function cellXml(cell, address) {
  if (cell === null) return '';
  if (typeof cell === 'string') return `<c r="${address}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  const [attributes, content] = Array.isArray(cell) ? cell : ['', `<v>${cell}</v>`];
  return `<c r="${address}" ${attributes}>${content}</c>`;
}

export const styled = (style, value) => [`s="${STYLE[style]}"`, `<v>${value}</v>`];

/** The parts of a workbook. A sheet has `rows`, and may have a `name`, `state`, `merged` ranges and a `table`'s attributes. */
export function workbookParts(sheets, properties = '') {
  const parts = {
    '_rels/.rels': links([['officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': links([
      ...sheets.map((_, at) => ['worksheet', `sheets/${at}.xml`]),
      ['styles', '/xl/styles.xml'],
    ]),
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets>${sheets.map(({ name = 'Sheet1', state = 'visible' }, at) => `<sheet name="${name}" state="${state}" r:id="r${at}"/>`).join('')}</sheets></workbook>`,
    'xl/styles.xml': STYLES,
  };
  sheets.forEach(({ rows, merged = [], table }, at) => {
    const rowXml = (row, line) =>
      `<row r="${line}">${row.map((cell, column) => cellXml(cell, String.fromCharCode(65 + column) + line)).join('')}</row>`;
    parts[`xl/sheets/${at}.xml`] =
      `<worksheet><sheetData>${rows.map((row, above) => rowXml(row, above + 1)).join('')}</sheetData><mergeCells>${merged.map((range) => `<mergeCell ref="${range}"/>`).join('')}</mergeCells></worksheet>`;
    if (!table) return;
    parts[`xl/sheets/_rels/${at}.xml.rels`] = links([['table', `../table${at}.xml`]]);
    parts[`xl/table${at}.xml`] = `<table ${table}/>`;
  });
  return parts;
}

export const zipped = (parts, level = 1) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])), { level }),
  );

export const workbook = (sheets, properties) => zipped(workbookParts(sheets, properties));

/** An IDX file of bytes. */
export function idx(shape, bytes, coding = 0x08) {
  const head = Buffer.alloc(4 + 4 * shape.length, Uint8Array.of(0, 0, coding, shape.length));
  shape.forEach((size, axis) => head.writeUInt32BE(size, 4 + 4 * axis));
  return Buffer.concat([head, Buffer.from(bytes)]);
}

export const parquet = (columnData, rest) => Buffer.from(parquetWriteBuffer({ columnData, ...rest }));
