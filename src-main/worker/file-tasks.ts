import type { ColumnInfo, TableSource } from '$shared/table';
import type { Model } from '../engine/model/model';
import { defineTask, type AnyTask, type TaskContext } from '../engine/run';
import { pieceTask } from '../io/csv/pieces';
import { finishTask } from '../io/import/finish';
import { saveModel } from '../io/model-file';
import { readTable, readTableLike } from '../io/read-table';
import { scoreFile } from '../io/score-file';

/** Readers tell how far they are, and start again if they have to; a context wants to know how much further. */
function progressOf(context: TaskContext): (fraction: number) => void {
  let reported = 0;
  return (fraction) => {
    context.advance(Math.max(0, fraction - reported));
    reported = Math.max(reported, fraction);
  };
}

export const readTask = defineTask('read', (source: TableSource, context) => readTable(source, progressOf(context)));

export const readLikeTask = defineTask(
  'readLike',
  ({ source, like }: { source: TableSource; like: ColumnInfo[] }, context) =>
    readTableLike(source, like, progressOf(context)),
);

export const saveModelTask = defineTask('saveModel', ({ path, model }: { path: string; model: Model }) =>
  saveModel(path, model),
);

export const scoreFileTask = defineTask(
  'scoreFile',
  (input: { modelPath: string; source: TableSource; outPath: string }, context) =>
    scoreFile(input.modelPath, input.source, input.outPath, progressOf(context)),
);

export const FILE_TASKS: AnyTask[] = [pieceTask, finishTask, readTask, readLikeTask, saveModelTask, scoreFileTask];
