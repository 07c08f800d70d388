import type { ScoringCalls } from '$shared/scoring';
import type { importTableLike } from '../../io/import/read-table';
import { matchFileTask } from '../../io/scoring/matching';
import { scoreFile } from '../../io/scoring/score-file';
import type { AsJob } from '../pool/job';
import type { TableStore } from '../store/table-store';
import { readLikeOnPool } from '../tasks/files';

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
