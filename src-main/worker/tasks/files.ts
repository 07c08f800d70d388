import type { ColumnInfo, TableSource } from '$shared/table';
import type { Model } from '../../engine/model/model';
import { defineTask, type AnyTask, type Run, type TaskContext } from '../../engine/run';
import type { BlockSink } from '../../engine/table/sink';
import { pieceTask } from '../../io/csv/draft';
import { exportTask } from '../../io/export';
import { isText } from '../../io/formats';
import { finishTask } from '../../io/import/finish';
import { importTable, importTableLike, readTable, readTableLike } from '../../io/import/read-table';
import { saveModel } from '../../io/model/file';
import { SCORING_TASKS } from '../../io/scoring/score-file';
import { SAVED_FIT_TASKS } from '../store/saved-fits';

/** Readers tell how far they are, and start again if they have to; a context wants to know how much further. */
function progressOf(context: TaskContext): (fraction: number) => void {
  let reported = 0;
  return (fraction) => {
    context.advance(Math.max(0, fraction - reported));
    reported = Math.max(reported, fraction);
  };
}

interface Wanted {
  source: TableSource;
  sink?: BlockSink;
}

const readTask = defineTask('read', ({ source, sink }: Wanted, context) =>
  readTable(source, progressOf(context), sink, context.memory),
);

const readLikeTask = defineTask('readLike', ({ source, sink, like }: Wanted & { like: ColumnInfo[] }, context) =>
  readTableLike(source, like, progressOf(context), sink, context.memory),
);

/** Text is handed out to the threads in pieces. Any other format is left to one of them. */
export async function readOnPool(source: TableSource, run: Run, sink?: BlockSink): ReturnType<typeof readTable> {
  return (await isText(source.path))
    ? importTable(source, { run, sink })
    : run.spawn(readTask, { source, sink }, 'urgent');
}

export async function readLikeOnPool(
  source: TableSource,
  like: ColumnInfo[],
  run: Run,
  sink?: BlockSink,
): ReturnType<typeof readTableLike> {
  if (await isText(source.path)) return importTableLike(source, like, { run, sink });
  return run.spawn(readLikeTask, { source, like, sink }, 'urgent');
}

export const saveModelTask = defineTask('saveModel', ({ path, model }: { path: string; model: Model }) =>
  saveModel(path, model),
);

export const FILE_TASKS: AnyTask[] = [
  exportTask,
  pieceTask,
  finishTask,
  readTask,
  readLikeTask,
  saveModelTask,
  ...SAVED_FIT_TASKS,
  ...SCORING_TASKS,
];
