import { formatPercent } from '$shared/format';

const SHOWN_WARNINGS = 20;
const BAR_WIDTH = 24;

/** Users' text may hold line breaks and escape codes, which a terminal would act on. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

export const cut = (text: string, width: number): string =>
  text.length > width ? `${text.slice(0, width - 1)}…` : text;

/** Lines of aligned columns. `aligns` has an `l` or an `r` for each. */
export function layOut(rows: string[][], aligns: string): string[] {
  const widths = [...aligns].map((_, place) => rows.reduce((most, row) => Math.max(most, row[place].length), 0));
  return rows.map((row) =>
    row
      .map((cell, place) => (aligns[place] === 'r' ? cell.padStart(widths[place]) : cell.padEnd(widths[place])))
      .join('  ')
      .trimEnd(),
  );
}

/** A command's result, for a script and for a person. */
export interface Outcome {
  json: object;
  lines: string[];
  warnings: string[];
}

export function printOutcome({ json, lines, warnings }: Outcome, asJson: boolean): void {
  for (const warning of warnings.slice(0, SHOWN_WARNINGS)) console.error(`warning: ${printable(warning)}`);
  if (warnings.length > SHOWN_WARNINGS)
    console.error(`warning: ${warnings.length - SHOWN_WARNINGS} more are listed in the output of --json.`);
  console.log(asJson ? JSON.stringify({ ...json, warnings }, null, 2) : lines.map(printable).join('\n'));
}

/** One line that is drawn over, and only on a terminal: logs stay clean. */
export function showProgress(title: string, fraction: number): void {
  if (!process.stderr.isTTY) return;
  const bar = '█'.repeat(Math.round(BAR_WIDTH * fraction)).padEnd(BAR_WIDTH, '·');
  process.stderr.write(`\r${title} ${bar} ${formatPercent(fraction, 0)}\x1b[K`);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}
