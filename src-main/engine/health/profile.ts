import { formatDate, formatNumber } from '$shared/format';
import { sumOf } from '$shared/numbers';
import type { ColumnInfo } from '$shared/table';
import { defineTask } from '../run';
import type { Dataset } from '../table/dataset';
import { distinctValues, type Distinct } from '../table/distinct';
import { gather } from '../table/table';
import { sampleOf } from './sample';

const ORDERED_BINS = 10;
const NAMED_LEVELS = 20;

/** How a column's cells are spread over a few bins. */
export interface Profile {
  ordered: boolean;
  /** Ascending. Where cells have an order, each bin's highest value; otherwise each bin's level. */
  marks: number[];
  /** For each mark; then for the cells that are higher, or of other levels; then for the missing ones. */
  counts: number[];
}

/** The number with the fewest digits that `low` is at or under and `high` is over. */
function roundCut(low: number, high: number): number {
  for (let digits = 1; digits < 16; digits++) {
    const cut = Number((low / 2 + high / 2).toPrecision(digits));
    if (cut >= low && cut < high) return Number.isInteger(low) && Number.isInteger(high) ? Math.floor(cut) : cut;
  }
  return low;
}

/** A value that fills a bin gets one to itself. The last cut sets apart what is higher than anything seen. */
function evenCuts({ values, counts }: Distinct, bins: number): number[] {
  const size = sumOf(counts) / bins;
  const cuts: number[] = [];
  for (let i = 0, held = 0; i < values.length - 1; i++) {
    held += counts[i];
    if (held < size && counts[i + 1] < size) continue;
    cuts.push(roundCut(values[i], values[i + 1]));
    held = 0;
  }
  return values.length > 0 && counts.at(-1)! >= size ? [...cuts, values.at(-1)!] : cuts;
}

const commonest = ({ values, counts }: Distinct, most: number): number[] =>
  Array.from(values.keys())
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, most)
    .map((place) => values[place])
    .sort((a, b) => a - b);

function binOf({ ordered, marks }: Profile, cell: number): number {
  if (cell !== cell) return marks.length + 1;
  let bin = 0;
  while (bin < marks.length && marks[bin] < cell) bin++;
  return ordered || marks[bin] === cell ? bin : marks.length;
}

/** Other cells in the bins of a profile. */
export function countsIn(profile: Profile, cells: Float64Array): number[] {
  const counts = new Array<number>(profile.marks.length + 2).fill(0);
  for (let i = 0; i < cells.length; i++) counts[binOf(profile, cells[i])]++;
  return counts;
}

export function profileOf(
  cells: Float64Array,
  ordered: boolean,
  bins = ordered ? ORDERED_BINS : NAMED_LEVELS,
): Profile {
  const profile = { ordered, marks: (ordered ? evenCuts : commonest)(distinctValues(cells), bins), counts: [] };
  return { ...profile, counts: countsIn(profile, cells) };
}

/** By feature, of a sample of the rows. */
export const profilesTask = defineTask('profiles', ({ features, rows }: Dataset, context): Profile[] => {
  const sample = sampleOf(rows, features.length);
  return features.map(({ blocks, levels }) => {
    context.advance(0);
    return profileOf(gather(blocks, sample), levels === 0);
  });
});

/** What the cells of some bins are, to read after "is" or by a bar. An ordered column's bins have to be neighbours. */
export function binsInWords(
  { ordered, marks }: Profile,
  bins: number[],
  { type, levels }: ColumnInfo,
  use: 'sentence' | 'label' = 'sentence',
): string {
  const [first, last] = [bins[0], bins.at(-1)!];
  if (first > marks.length) return 'missing';
  const quoted = (level: string): string => (use === 'label' ? level : `"${level}"`);
  const anyOf = (names: string[]): string =>
    names.length > 4 ? `${names.slice(0, 3).join(', ')} or one of ${names.length - 3} more` : names.join(' or ');
  if (!ordered) return anyOf(bins.map((bin) => (bin < marks.length ? quoted(levels[marks[bin]]) : 'a rarer category')));
  const [above, upTo] = [marks[first - 1] ?? -Infinity, marks[last] ?? Infinity];
  if (type === 'ordinal') return anyOf(levels.filter((_, code) => code > above && code <= upTo).map(quoted));
  const text = (mark: number): string => (type === 'date' ? formatDate(mark).slice(0, 10) : formatNumber(mark));
  if (above === -Infinity) return upTo === Infinity ? 'present' : `up to ${text(upTo)}`;
  if (upTo === Infinity) return `over ${text(above)}`;
  return use === 'label' ? `${text(above)} to ${text(upTo)}` : `over ${text(above)} and up to ${text(upTo)}`;
}
