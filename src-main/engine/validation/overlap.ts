// A test file is taken as it is, so it may share groups with the learning rows, or not be later than them.
import { InputError } from '$shared/errors';
import { counted } from '$shared/format';
import type { ColumnInfo, Notice } from '$shared/table';
import { sequence } from '../memory';
import { defineTask, type Run } from '../run';
import type { Dataset } from '../table/dataset';
import { distinctValues } from '../table/distinct';
import { gather, type Table } from '../table/table';

type Keyed = Required<Pick<Dataset, 'grouping' | 'rows'>>;

export const overlapTask = defineTask('overlap', ({ grouping, rows, test }: Keyed & { test: Table }): number => {
  const { values } = distinctValues(gather(grouping.keys, rows));
  const tested = gather(test.columns[0].blocks, sequence(test.rows));
  if (grouping.by === 'time') return tested.filter((time) => time <= values.at(-1)!).length;
  const groups = new Set(values);
  return tested.filter((group) => groups.has(group)).length;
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
