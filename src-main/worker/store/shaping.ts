import { counted, formatFixed } from '$shared/format';
import type { ColumnInfo, TableSummary } from '$shared/table';
import type { Run } from '../../engine/run';
import { replayFor, replayTask } from '../../engine/shaping/replay';
import type { BlockSink } from '../../engine/table/sink';
import type { ReadTestFile } from '../../engine/validation/study';

/** Lets a reader of test files give columns of the shaped table, by reading their sources and repeating the steps. */
export const replaying =
  (read: ReadTestFile, asRead: ColumnInfo[], { steps }: TableSummary, run: Run, sink: () => BlockSink): ReadTestFile =>
  async (path, wanted) => {
    const replay = replayFor(wanted, asRead, steps, { filters: true });
    if (!replay) return read(path, wanted);
    const { table, notices } = await read(path, replay.inputs);
    const replayed = await run.spawn(replayTask, { table, replay, wanted, sink: sink() }, 'urgent');
    const removed = table.rows - replayed.rows;
    const message = `The filters remove ${formatFixed(removed, 0)} of its ${counted(table.rows, 'row')}.`;
    return { table: replayed, notices: removed > 0 ? [...notices, { message }] : notices };
  };
