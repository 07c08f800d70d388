import type { ScoringCalls } from '$shared/scoring';
import type { importTableLike } from '../io/read-table';
import { scoreFile } from '../io/score-file';
import { matchFileTask } from '../io/scoring/matching';
import { readLikeOnPool } from './file-tasks';
import type { AsJob } from './job';
import type { TableStore } from './table-store';

const read: typeof importTableLike = (source, like, { run, sink }) => readLikeOnPool(source, like, run, sink);

export function scoringCalls(store: TableStore, asJob: AsJob): ScoringCalls {
  return {
    matchFile: (name, modelPath, source) =>
      asJob(name, (job) => job.strand().spawn(matchFileTask, { modelPath, source }, 'urgent')),
    predict: (name, modelPath, source, outPath, options) =>
      asJob(name, (job) =>
        store.withSink((sink) => scoreFile(modelPath, source, outPath, { run: job.strand(1), sink }, read, options)),
      ),
  };
}
