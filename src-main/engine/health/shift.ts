// Test or scoring rows that are unlike the learning rows.
import { counted } from '$shared/format';
import { leaveOut, type Finding } from '$shared/health';
import { sumOf } from '$shared/numbers';
import type { ColumnInfo } from '$shared/table';
import { defineTask } from '../run';
import type { Feature } from '../table/dataset';
import { gather } from '../table/table';
import { ranked } from './findings';
import { gapPicture, percent, widestGap } from './gap';
import { binsInWords, countsIn, type Profile } from './profile';
import { samplePlaces } from './sample';

/** In shares of the rows. Moving a normal column by a quarter of its deviation makes a gap of a tenth. */
const GAPS = { note: 0.1, warning: 0.2 };

interface Comparison {
  /** What the other rows are for. */
  use: 'test' | 'scored';
  /** How many are being compared. */
  columns: number;
}

export function shiftFinding(
  column: ColumnInfo,
  profile: Profile,
  counts: number[],
  { use, columns }: Comparison,
): Finding[] {
  const gap = widestGap(profile, counts, (share, expected) => share - expected >= GAPS.note, columns);
  if (!gap) return [];
  const rows = sumOf(counts);
  const { bins, share, expected, p } = gap;
  const words = binsInWords(profile, bins, column);
  const values = words === 'missing' && column.levels.length > 0 ? 'missing or a new category' : words;
  const harm =
    use === 'test'
      ? 'The test figures may differ from cross-validation for that reason alone.'
      : 'Check its units and coding, since predictions for such rows are less sure.';
  return [
    {
      kind: 'shift',
      severity: share - expected >= GAPS.warning ? 'warning' : 'note',
      columns: [column.name],
      title: `"${column.name}" differs in the ${use} rows`,
      message: `It is ${values} in ${percent(share)} of ${counted(rows, `${use} row`)}, against ${percent(expected)} of ${counted(sumOf(profile.counts), 'learning row')}. ${harm}`,
      evidence: { rows, share, expected, p },
      picture: gapPicture(profile, counts, column, ['Learning rows', use === 'test' ? 'Test rows' : 'Scored rows']),
      remedy: leaveOut(1),
    },
  ];
}

interface Scored {
  columns: ColumnInfo[];
  profiles: Profile[];
  features: Feature[];
  rows: number;
}

/** Compares a sample of the rows that a model scores with the profiles that it keeps. */
export const scoredShiftTask = defineTask('scoredShift', ({ columns, profiles, features, rows }: Scored, context) => {
  const sample = samplePlaces(rows, columns.length);
  const comparison: Comparison = { use: 'scored', columns: columns.length };
  return ranked(
    profiles.flatMap((profile, place) => {
      context.advance(0);
      const counts = countsIn(profile, gather(features[place].blocks, sample));
      return shiftFinding(columns[place], profile, counts, comparison);
    }),
  );
});
