// Where two sets of rows differ most in one column, and whether chance explains it.
import { formatPercent } from '$shared/format';
import type { Picture } from '$shared/health';
import { sumOf } from '$shared/numbers';
import type { ColumnInfo } from '$shared/table';
import { binsInWords, type Profile } from './profile';

/** The chance of a false finding, over all columns together. */
const FALSE_ALARMS = 0.01;
const MOST_BARS = 12;
/** One level is plainer than several, unless their gap is this many times as wide. */
const PLAINER = 1.25;

interface Gap {
  bins: number[];
  /** Of the other rows, and of the profile's own, that are in those bins. */
  share: number;
  expected: number;
  p: number;
}

const term = (count: number, expected: number): number => (count > 0 ? count * Math.log(count / expected) : 0);

/**
 * Chernoff's bound on the chance that two samples of one population have shares this far apart. Unlike the
 * chi-squared approximation it is not too small where the counts are. The factor in front is for taking the total as
 * given: a binomial count equals its mean with a chance of at least one over that.
 */
export function chanceOfGap(a: number, ofA: number, b: number, ofB: number): number {
  const pooled = (a + b) / (ofA + ofB);
  const divergence = (count: number, rows: number): number =>
    term(count, rows * pooled) + term(rows - count, rows * (1 - pooled));
  return Math.min(1, Math.sqrt(8 * (a + b) * (1 - pooled)) * Math.exp(-divergence(a, ofA) - divergence(b, ofB)));
}

/** Sets of bins, each with the number of sets that it was in effect picked from. */
function candidates({ ordered, counts }: Profile, isCommoner: (bin: number) => boolean): [number[], number][] {
  const present = Array.from(counts.keys()).slice(0, -1);
  const sets = ordered
    ? present.flatMap((first) => present.slice(first).map((last) => present.slice(first, last + 1)))
    : present.map((bin) => [bin]);
  sets.unshift([present.length]);
  const listed = sets.map((bins): [number[], number] => [bins, sets.length]);
  return ordered ? listed : [...listed, [present.filter(isCommoner), 2 ** present.length]];
}

/**
 * The bins in which `other` exceeds the profile most, of those where the gap is both large and beyond chance.
 * `columns` is how many are being compared.
 */
export function widestGap(
  profile: Profile,
  other: number[],
  isLarge: (share: number, expected: number) => boolean,
  columns: number,
): Gap | null {
  const [ownRows, otherRows] = [sumOf(profile.counts), sumOf(other)];
  let widest: Gap | null = null;
  for (const [bins, tries] of candidates(profile, (bin) => other[bin] / otherRows > profile.counts[bin] / ownRows)) {
    const count = sumOf(bins.map((bin) => other[bin]));
    const share = count / otherRows;
    const own = sumOf(bins.map((bin) => profile.counts[bin]));
    const expected = own / ownRows;
    const toBeat = widest ? (widest.share - widest.expected) * (profile.ordered || bins.length === 1 ? 1 : PLAINER) : 0;
    if (share - expected <= toBeat || !isLarge(share, expected)) continue;
    const p = chanceOfGap(count, otherRows, own, ownRows) * tries * columns;
    if (p < FALSE_ALARMS) widest = { bins, share, expected, p };
  }
  return widest;
}

export const percent = (share: number): string => formatPercent(share, share > 0 && share < 0.1 ? 1 : 0);

/** Both spreads side by side. Of many bins, those that differ most. */
export function gapPicture(profile: Profile, other: number[], column: ColumnInfo, series: [string, string]): Picture {
  const [ownRows, otherRows] = [sumOf(profile.counts), sumOf(other)];
  const bars = profile.counts
    .map((count, bin) => ({
      label: binsInWords(profile, [bin], column, 'label'),
      values: [count / ownRows, other[bin] / otherRows],
    }))
    .filter(({ values }) => values[0] + values[1] > 0);
  const gapOf = ({ values }: Picture['bars'][number]): number => Math.abs(values[0] - values[1]);
  const shown = new Set(bars.toSorted((a, b) => gapOf(b) - gapOf(a)).slice(0, MOST_BARS));
  return {
    title: `Share of rows by ${column.name}`,
    unit: 'share',
    series,
    bars: bars.filter((bar) => shown.has(bar)),
  };
}
