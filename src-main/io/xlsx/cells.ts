import { InputError } from '$shared/errors';
import { counted } from '$shared/format';

/** Excel's own limits. */
export const SHEET_LIMITS = { rows: 2 ** 20, columns: 2 ** 14, characters: 2 ** 15 - 1 };

/** A cell names its style by its place in this list. */
export const STYLES = {
  plain: { format: 'General' },
  heading: { format: 'General', bold: true },
  date: { format: 'yyyy-mm-dd' },
  dateTime: { format: 'yyyy-mm-dd hh:mm:ss' },
  percent: { format: '0.0%' },
  whole: { format: '0' },
  tenths: { format: '0.0' },
  hundredths: { format: '0.00' },
  thousandths: { format: '0.000' },
  decimal: { format: '0.0000' },
};
type Style = keyof typeof STYLES;
const STYLE_NAMES = Object.keys(STYLES);

/** Text is always stored as text, never as a formula. A number that is not finite is left empty. */
export type Cell = string | number | boolean | Date | null | undefined | { value: string | number; style: Style };

const DAY = 86_400_000;
/** The day number of 1 January 1970. */
const EPOCH = 25_569;
/** Before March 1900, spreadsheets disagree about the day that a number means. */
const FIRST_DATE = Date.UTC(1900, 2, 1);

/** What XML cannot hold, and text that would be taken for the escape of it. */
const UNWRITABLE = /[^\t\n\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]|_(?=x[\dA-Fa-f]{4}_)/gu;

export const xmlText = (text: string): string =>
  text
    .replace(UNWRITABLE, (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`)
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function valueXml(value: string | number, style: string): string {
  if (typeof value === 'number') return Number.isFinite(value) ? `<c${style}><v>${value}</v></c>` : '<c/>';
  if (value === '') return '<c/>';
  if (value.length > SHEET_LIMITS.characters)
    throw new InputError(
      `A workbook's cell holds ${counted(SHEET_LIMITS.characters, 'character')}, and the one that starts ${JSON.stringify(value.slice(0, 30))} has more.`,
    );
  const space = /^\s|\s$|\n/.test(value) ? ' xml:space="preserve"' : '';
  return `<c${style} t="inlineStr"><is><t${space}>${xmlText(value)}</t></is></c>`;
}

/** Cells and rows carry no address, so any thread can spell them without knowing where they will stand. */
export function cellXml(cell: Cell): string {
  if (typeof cell === 'number' || typeof cell === 'string') return valueXml(cell, '');
  if (cell === null || cell === undefined) return '<c/>';
  if (typeof cell === 'boolean') return `<c t="b"><v>${Number(cell)}</v></c>`;
  if (!(cell instanceof Date)) return valueXml(cell.value, ` s="${STYLE_NAMES.indexOf(cell.style)}"`);
  const time = cell.getTime();
  if (time < FIRST_DATE) return valueXml(cell.toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, ''), '');
  return cellXml({ value: time / DAY + EPOCH, style: time % DAY === 0 ? 'date' : 'dateTime' });
}

export const rowXml = (cells: Cell[]): string => `<row>${cells.map(cellXml).join('')}</row>`;
