// A test file is taken as it is, so it may share groups with the learning rows, or not be later than them.
import { InputError } from '$shared/errors';
import { counted } from '$shared/format';
import type { ColumnInfo, Notice } from '$shared/table';
import { defineTask, type Run } from '../run';
import type { Dataset } from '../table/dataset';
import { cellAt, type Table } from '../table/table';

type Keyed = Required<Pick<Dataset, 'grouping' | 'rows'>>;

export const overlapTask = defineTask('overlap', ({ grouping, rows, test }: Keyed & { test: Table }): number => {
  // Only the test file's keys are held, since the learning rows may be far more.
  const unmet = new Map<number, number>();
  for (let row = 0; row < test.rows; row++) {
    const key = cellAt(test.columns[0].blocks, row);
    unmet.set(key, (unmet.get(key) ?? 0) + 1);
  }
  let latest = -Infinity;
  for (let i = 0; i < rows.length; i++) {
    const key = cellAt(grouping.keys, rows[i]);
    latest = Math.max(latest, key);
    unmet.delete(key);
  }
  let met = test.rows;
  for (const [key, count] of unmet) if (grouping.by === 'groups' || !(key <= latest)) met -= count;
  return met;
});

export async function overlapNotices(
  { grouping, rows }: Dataset,
  { name, type, levels }: ColumnInfo,
  readTestFile: (like: ColumnInfo[]) => Promise<{ table: Table }>,
  run: Run,
): Promise<Notice[]> {
  if (!grouping) return [];
  let test: Table;
  try {
    test = (await readTestFile([{ name, type, levels }])).table;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = `"${name}" could not be read from the test file, so its rows were not checked against the learning rows.`;
    return [{ column: name, message }];
  }
  const count = await run.spawn(overlapTask, { grouping, rows, test }, 'urgent');
  const fault = grouping.by === 'time' ? 'is no later than the last learning row’s' : 'the learning rows have too';
  const message = `The test file has ${counted(count, 'row')} whose "${name}" ${fault}, so the test figures may flatter.`;
  return count > 0 ? [{ column: name, message }] : [];
}
