import { SCREENING } from '$shared/forest';
import { defineTask, ranges, type Run } from '../../../run';
import type { Dataset, Feature } from '../../../table/dataset';
import { part, stepAt, type Members } from '../walk';

const NEIGHBOURS = 10;
/** The cells of this many rows stay in the processor's cache from one tree to the next. */
const BATCH_ROWS = 16_384;

type Near = { row: number; proximity: number }[];

interface Input {
  members: Members;
  features: Feature[];
  rows: Int32Array;
  row: number;
  screened: boolean;
  share: number;
}

const nearestOf = (rows: Near): Near =>
  rows.sort((a, b) => b.proximity - a.proximity || a.row - b.row).slice(0, NEIGHBOURS);

/** Follows the row's path through each tree, and drops the others as they leave it. Most leave within a few splits. */
export const nearestTask = defineTask('forest.nearest', (input: Input, context): Near => {
  const { members, features, rows, row } = input;
  const meetings = new Int32Array(rows.length);
  let all = Uint16Array.from(rows.keys());
  const items = all.slice();
  for (const [place, { trees, root }] of members.entries()) {
    if (input.screened && place === SCREENING.trees) all = all.filter((item) => meetings[item] > 0);
    items.set(all);
    let count = all.length;
    for (let split = root, next; split >= 0 && count > 0; split = next) {
      next = stepAt(trees, split, features, row);
      count = part(trees, split, next, input, items, 0, count);
    }
    for (let at = 0; at < count; at++) meetings[items[at]]++;
    context.advance(input.share / members.length);
  }
  const met = all.filter((item) => meetings[item] > 0 && rows[item] !== row);
  return nearestOf(Array.from(met, (item) => ({ row: rows[item], proximity: meetings[item] / members.length })));
});

/** The learning rows nearest to any row of the table. All are looked at, however many there are. */
export async function nearestRows(members: Members, { features, rows }: Dataset, row: number, run: Run): Promise<Near> {
  const batches = ranges(rows.length, rows.length / BATCH_ROWS);
  const common = { members, features, row, screened: rows.length > SCREENING.rows, share: 1 / batches.length };
  const found = await Promise.all(
    batches.map(([start, end]) => run.spawn(nearestTask, { ...common, rows: rows.subarray(start, end) }, 'urgent')),
  );
  return nearestOf(found.flat());
}
