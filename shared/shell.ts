export type Shell = 'posix' | 'powershell';

/** Within single quotes a POSIX shell acts on nothing, but a terminal does on control characters that are pasted. */
function forPosix(word: string): string {
  if (/^[\p{L}\d_./-][\p{L}\d_.,:=/-]*$/u.test(word)) return word;
  const printed = (control: string): string =>
    encodeURIComponent(control).replace(
      /%(..)/g,
      (_, byte: string) => `\\${parseInt(byte, 16).toString(8).padStart(3, '0')}`,
    );
  const inner = word.replaceAll("'", `'\\''`).replace(/[^\P{Cc}\n]+/gu, (run) => `'"$(printf '${printed(run)}')"'`);
  return `'${inner}'`;
}

/**
 * PowerShell takes curly quotes for quotes, and bare words such as `a,b` and `1kb` for lists and numbers. Line breaks
 * are spelled out, since the clipboard of Windows rewrites them.
 */
function forPowerShell(word: string): string {
  if (/^(--[a-z-]+|[A-Za-z_][\w.=-]*|0|[1-9]\d{0,9}|0\.\d{0,9}[1-9])$/.test(word)) return word;
  if (!/\p{Cc}/u.test(word)) return `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
  const inner = word.replace(/[`$"“”„]/g, '`$&').replace(/\p{Cc}/gu, (control) => `$([char]${control.charCodeAt(0)})`);
  return `"${inner}"`;
}

const SHELLS = {
  posix: { quoted: forPosix, continued: '\\' },
  powershell: { quoted: forPowerShell, continued: '`' },
};

/** What to type for a program to get these arguments. Each list of them gets a line. */
export function commandText(lines: string[][], shell: Shell = 'posix'): string {
  const { quoted, continued } = SHELLS[shell];
  return lines.map((words) => words.map(quoted).join(' ')).join(` ${continued}\n  `);
}

/** Before version 7.3, PowerShell drops the double quotes within an argument. */
export const needsNewPowerShell = (lines: string[][]): boolean => lines.flat().some((word) => word.includes('"'));
