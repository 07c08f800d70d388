import type { ReportTable } from '$shared/report';
import { rowXml, SHEET_LIMITS } from './cells';
import { checkSheetSize, workbook, type Worksheet } from './workbook';

/** In characters. */
const WIDTH = { least: 12, most: 90, name: 31 };

/** A rule over a column of many levels can be longer than a cell. */
const fitted = <Cell>(cell: Cell): Cell | string =>
  typeof cell === 'string' && cell.length > SHEET_LIMITS.characters
    ? `${cell.slice(0, SHEET_LIMITS.characters - 1)}…`
    : cell;

function sheetOf(name: string, [first, ...rows]: ReportTable['rows']): Worksheet {
  checkSheetSize(rows.length + 1, first.length, `Leave "${name}" out of the report.`);
  const header = first.map((cell) => String(cell ?? ''));
  const widths = header.map((heading, place) =>
    rows.reduce(
      (width, row) => (typeof row[place] === 'string' ? Math.max(width, row[place].length + 2) : width),
      Math.max(WIDTH.least, heading.length + 2),
    ),
  );
  return {
    name: name.replaceAll(': ', ', '),
    header,
    widths: widths.map((width) => Math.min(WIDTH.most, width)),
    rows: [rows.map((row) => rowXml(row.map(fitted))).join('')],
  };
}

/** A sheet's name is short, so the sheets are numbered, and the first lists them in full under the report's title. */
export function reportWorkbook([front, ...tables]: ReportTable[]): AsyncGenerator<Uint8Array> {
  const filled = tables.filter(({ rows }) => rows.length > 1);
  const contents = filled.map(({ headings }, place) => [`Sheet ${place + 1}`, headings.join(' › ')]);
  return workbook([
    sheetOf('Contents', [...front.rows, [], ...contents]),
    ...filled.map(({ headings, rows }, place) => {
      const long = `${place + 1} ${headings.slice(-2).join(', ')}`;
      return sheetOf(long.length <= WIDTH.name ? long : `${place + 1} ${headings.at(-1)}`, rows);
    }),
  ]);
}
