// Rows that are judged on, though a model has learned from a copy. Only the predictors are compared.
import { DEFAULT_DESIGN, type TestSplit } from '$shared/analysis';
import { counted, formatFixed } from '$shared/format';
import type { Finding, Remedy } from '$shared/health';
import type { DeduplicateStep } from '$shared/shaping';
import { Random, scramble } from '../random';
import { defineTask } from '../run';
import type { Dataset } from '../table/dataset';
import { percent } from './gap';
import { rowHashes, runsOf } from './sample';

export type Side = Pick<Dataset, 'features' | 'rows'>;

const MOST = { cells: 2 ** 24, rows: 2 ** 18 };
/** Of the held-out rows, beyond chance. */
const SHARES = { note: 0.005, warning: 0.02, grave: 0.2 };
const FEWEST_COPIES = 3;
/** Rows of a few coarse columns agree by chance, more so where the columns go together, and are no copies. */
const TIMES_CHANCE = 5;

interface Copies {
  rows: number;
  count: number;
  /** How many there would be if the columns had nothing to do with each other. */
  byChance: number;
  sampled: boolean;
}

/** As cross-validation would part them. */
function parted({ features, rows }: Side): [Side, Side] {
  const isHeldOut = (row: number): boolean => scramble(row + 1) % 5 === 0;
  return [
    { features, rows: rows.filter((row) => !isHeldOut(row)) },
    { features, rows: rows.filter(isHeldOut) },
  ];
}

/** Null where there are too few to matter. */
export const copiesTask = defineTask(
  'healthCopies',
  ({ learning, test }: { learning: Side; test: Side | null }, context): Copies | null => {
    const all = learning.rows.length + (test?.rows.length ?? 0);
    const share = Math.min(1, Math.min(MOST.rows, MOST.cells / learning.features.length) / all);
    // The same share of both sides, so that the runs of one table cover the same stretches of it.
    const sample = ({ features, rows }: Side): Side => ({
      features,
      rows: runsOf(rows, Math.max(1000, Math.ceil(share * rows.length))),
    });
    const [kept, heldOut] = test ? [sample(learning), sample(test)] : parted(sample(learning));
    const countCopies = (offsetOf?: () => number): number => {
      const known = new Set(rowHashes(kept.features, kept.rows, context, offsetOf));
      return rowHashes(heldOut.features, heldOut.rows, context, offsetOf).filter((hash) => known.has(hash)).length;
    };
    const rows = heldOut.rows.length;
    const count = countCopies();
    if (count < Math.max(FEWEST_COPIES, SHARES.note * rows)) return null;
    const random = new Random(0, 'copies');
    const byChance = countCopies(() => random.below(all));
    return count > TIMES_CHANCE * byChance ? { rows, count, byChance, sampled: share < 1 } : null;
  },
);

/** `step` is null where the table's own copies are gone already. */
function remedyFor(test: TestSplit, step: DeduplicateStep | null): Remedy | null {
  if (test.kind !== 'file') return step && { label: 'Keep one of each', step };
  return { label: 'Test on distinct rows of the table instead', test: DEFAULT_DESIGN.test, ...(step && { step }) };
}

export function duplicatesFinding(copies: Copies, test: TestSplit, step: DeduplicateStep | null): Finding {
  const { rows, count, byChance, sampled } = copies;
  const [share, expected] = [count / rows, byChance / rows];
  const remedy = remedyFor(test, step);
  const which = test.kind === 'none' ? 'held-out' : 'test';
  const harm = remedy
    ? 'A model that remembers rows will look better than it is.'
    : 'They differ in another column, such as the target, so they were kept.';
  return {
    kind: 'duplicates',
    severity: !remedy || share < SHARES.warning ? 'note' : share < SHARES.grave ? 'warning' : 'grave',
    columns: [],
    title: test.kind === 'none' ? 'The table has duplicate rows' : 'Some test rows are duplicates of learning rows',
    message: `${sampled ? 'In a sample, ' : ''}${formatFixed(count, 0)} of ${counted(rows, `${which} row`)} (${percent(share)}) match a learning row in every predictor. ${harm}`,
    evidence: { rows, count, share, expected },
    picture: {
      title: `Share of ${which} rows with a match`,
      unit: 'share',
      bars: [
        { label: 'Found', values: [share] },
        { label: 'By chance', values: [expected] },
      ],
    },
    ...(remedy && { remedy }),
  };
}
