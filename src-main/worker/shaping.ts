import { counted, formatFixed } from '$shared/format';
import type { Step } from '$shared/shaping';
import type { ColumnInfo, TableSource, TableSummary } from '$shared/table';
import type { Run } from '../engine/run';
import { withAlikeLevels } from '../engine/shaping/alike';
import { replayFor, replayTask } from '../engine/shaping/replay';
import { shapeTableTask, type Summarised } from '../engine/shaping/shape';
import type { BlockSink } from '../engine/table/sink';
import type { Table } from '../engine/table/table';
import type { ReadTestFile } from '../engine/validation/study';

export interface Shaped extends Summarised {
  /** The table before any step. */
  asRead: Table;
}

export const withoutSteps = ({ path, options }: TableSource): TableSource => ({
  path,
  options: { ...options, steps: undefined },
});

export async function shapeTable(read: Summarised, steps: Step[], run: Run, sink?: BlockSink): Promise<Shaped> {
  const { table, summary } = steps.length > 0 ? await run.spawn(shapeTableTask, { ...read, steps, sink }, 'urgent') : read;
  return { table, summary: withAlikeLevels(table, summary), asRead: read.table };
}

/** Lets a reader of test files give columns of the shaped table, by reading their sources and repeating the steps. */
export const replaying =
  (read: ReadTestFile, columns: ColumnInfo[], { steps }: TableSummary, run: Run, sink?: BlockSink): ReadTestFile =>
  async (path, wanted) => {
    const replay = replayFor(wanted, columns, steps, { filters: true });
    if (!replay) return read(path, wanted);
    const { table, notices } = await read(path, replay.inputs);
    const replayed = await run.spawn(replayTask, { table, replay, wanted, sink }, 'urgent');
    const removed = table.rows - replayed.rows;
    const message = `${counted(removed, 'row')} of ${formatFixed(table.rows, 0)} did not pass the filters.`;
    return { table: replayed, notices: removed > 0 ? [...notices, { message }] : notices };
  };
