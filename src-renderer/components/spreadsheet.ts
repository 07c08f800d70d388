export type SpreadsheetRows = (string | number | null | undefined)[][];

/** Tab-separated text. A leading apostrophe keeps a spreadsheet from running users' text as a formula. */
export function spreadsheetText(rows: SpreadsheetRows): string {
  const cellText = (cell: SpreadsheetRows[number][number]): string => {
    if (typeof cell !== 'string') return String(cell ?? '');
    const text = /^\s*[=+\-@]/.test(cell) && Number.isNaN(Number(cell)) ? `'${cell}` : cell;
    return /[\t\n\r"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return rows.map((row) => row.map(cellText).join('\t')).join('\n');
}
