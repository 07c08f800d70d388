import { dateText, numberText, timeText } from '../typed';

/** Spells a stored number as what its cell's format makes of it, at full precision. */
export type NumberFormat = (value: number) => string;

const DAY = 86_400_000;
/** The day numbers of 1 January 1970. */
const EPOCH = { from1900: 25_569, from1904: 24_107 };

/** A code of the same kind as a format that workbooks know by its number alone. */
function builtInCode(id: number): string {
  const within = (...ranges: number[][]): boolean => ranges.some(([first, last]) => id >= first && id <= last);
  if (within([18, 21], [32, 33], [45, 47], [75, 76], [78, 80])) return 'h:mm';
  return within([14, 22], [27, 36], [50, 58], [71, 81]) ? 'yyyy-mm-dd' : 'General';
}

function dayText(day: number, from1904: boolean): string {
  // Excel counts a 29 February 1900, which never was.
  const epoch = from1904 ? EPOCH.from1904 : EPOCH.from1900 - Number(day < 60);
  return dateText(Math.round((day - epoch) * DAY));
}

export function numberFormat(id: number, from1904: boolean, code = builtInCode(id)): NumberFormat {
  // Quoted and escaped text, padding, colours and locales may hold any letter. [h] is a count of hours.
  const letters = code.slice(0, 255).replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|General|Standard|AM\/PM/gi, '');
  const hasTime = /[hs]|\[m/i.test(letters);
  if (/[yd]/i.test(letters) || (/m/i.test(letters) && !hasTime)) return (day) => dayText(day, from1904);
  if (hasTime) return (days) => (Math.abs(days) < 1e6 ? timeText(days * DAY) : numberText(days));
  // Postcodes and account numbers are often numbers that are shown with their leading zeros.
  if (/^0{2,}$/.test(code))
    return (value) => numberText(value).padStart(Number.isInteger(value) && value >= 0 ? letters.length : 0, '0');
  return numberText;
}
