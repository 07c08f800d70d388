import { counted } from '$shared/format';
import { leaveOut, type Finding } from '$shared/health';
import type { ColumnInfo } from '$shared/table';
import { gapPicture, percent, widestGap } from './gap';
import { binsInWords, countsIn, type Profile } from './profile';

/** In Cohen's h, which also sees a rare class become several times as common. He calls 0.5 medium, and 0.8 large. */
const EFFECTS = { note: 0.5, warning: 1.2 };
const FEWEST_ROWS = 10;

const effectOf = (share: number, expected: number): number =>
  2 * (Math.asin(Math.sqrt(share)) - Math.asin(Math.sqrt(expected)));

/** Compares the target's spread where the column is missing with that where it is not. `columns` are being tried. */
export function missingnessFinding(
  { name }: ColumnInfo,
  cells: Float64Array,
  target: { column: ColumnInfo; cells: Float64Array; profile: Profile },
  columns: number,
): Finding[] {
  if (!cells.includes(NaN)) return [];
  const where = target.cells.filter((_, row) => Number.isNaN(cells[row]));
  if (Math.min(where.length, cells.length - where.length) < FEWEST_ROWS) return [];
  const missing = countsIn(target.profile, where);
  const present = { ...target.profile, counts: target.profile.counts.map((count, bin) => count - missing[bin]) };
  const gap = widestGap(present, missing, (share, expected) => effectOf(share, expected) >= EFFECTS.note, columns);
  if (!gap) return [];
  const { bins, share, expected, p } = gap;
  return [
    {
      kind: 'missingness',
      severity: effectOf(share, expected) >= EFFECTS.warning ? 'warning' : 'note',
      columns: [name],
      title: `Whether "${name}" is missing predicts the target`,
      message: `"${target.column.name}" is ${binsInWords(present, bins, target.column)} in ${percent(share)} of ${counted(where.length, 'learning row')} that lack it, against ${percent(expected)} of the others. Models use this, which is sound only if new rows will lack it for the same reasons.`,
      evidence: { rows: cells.length, count: where.length, share, expected, p },
      picture: gapPicture(present, missing, target.column, ['Present', 'Missing']),
      remedy: leaveOut(1),
    },
  ];
}
