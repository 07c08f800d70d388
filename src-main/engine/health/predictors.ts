// The checks that go column by column.
import type { Finding } from '$shared/health';
import type { ColumnInfo } from '$shared/table';
import { scramble } from '../random';
import { defineTask } from '../run';
import type { Dataset, Feature } from '../table/dataset';
import { gather } from '../table/table';
import { countsRows, leakFinding, rowNumberFinding, type Trial } from './leak';
import { missingnessFinding } from './missingness';
import { answersOf, FOLDS, ranksOf } from './one-rule';
import { countsIn, profileOf } from './profile';
import { rowHashes, sampleOf } from './sample';
import { shiftFinding } from './shift';

const TARGET_BANDS = 4;

interface Sampled extends Trial {
  /** The target as it is. */
  cells: Float64Array;
}

export const trialTask = defineTask(
  'healthTrial',
  ({ learning, target }: { learning: Dataset; target: ColumnInfo }, context): Sampled => {
    const { features, grouping, classes } = learning;
    const rows = sampleOf(learning.rows, features.length);
    const cells = gather(learning.target, rows);
    const hashes = rowHashes(grouping?.by === 'groups' ? [{ blocks: grouping.keys }] : features, rows, context);
    const folds = {
      apart: Uint8Array.from(rows, (row) => (scramble(row + 1) >>> 0) % FOLDS),
      together: Uint8Array.from(hashes, (hash) => hash % FOLDS),
    };
    return { target, rows, cells, answers: answersOf(classes > 0 ? cells : ranksOf(cells), classes > 0), folds };
  },
);

export interface Suspect {
  column: ColumnInfo;
  feature: Feature;
  /** Its cells in the test rows, where those may differ. */
  tested?: Feature;
}

interface Inquiry {
  trial: Sampled;
  suspects: Suspect[];
  testRows: Int32Array;
  /** In all, of which these are some. */
  columns: number;
}

export const predictorsTask = defineTask(
  'healthPredictors',
  ({ trial, suspects, testRows, columns }: Inquiry, context): Finding[] => {
    const { classes } = trial.answers;
    const profile = profileOf(trial.cells, !classes, classes ? undefined : TARGET_BANDS);
    const target = { column: trial.target, cells: trial.cells, profile };
    return suspects.flatMap(({ column, feature: { blocks, levels }, tested }) => {
      context.advance(1 / columns);
      const cells = gather(blocks, trial.rows);
      if (countsRows(column, cells, trial.rows)) return [rowNumberFinding(column, cells, trial)];
      const leaks = leakFinding(column, cells, levels === 0, trial);
      const found = leaks.length > 0 ? leaks : missingnessFinding(column, cells, target, columns);
      if (!tested) return found;
      const learned = profileOf(cells, levels === 0);
      const counts = countsIn(learned, gather(tested.blocks, testRows));
      return [...found, ...shiftFinding(column, learned, counts, { use: 'test', columns })];
    });
  },
);
