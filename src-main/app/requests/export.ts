import { z } from 'zod';
import { EXPORT_FORMATS, SQL_DIALECTS, type ExportFormat, type ExportRequests, type SqlDialect } from '$shared/export';
import { writeStaged } from '../../io/staging';
import { unlessCancelled, type Jobs } from '../jobs';

export const EXPORT_ARGUMENTS = {
  exportModel: z.tuple([
    z.string(),
    z.strictObject({
      format: z.enum(Object.keys(EXPORT_FORMATS) as ExportFormat[]),
      dialect: z.enum(Object.keys(SQL_DIALECTS) as SqlDialect[]),
      table: z.string(),
    }),
    z.union([z.enum(['preview', 'copy']), z.strictObject({ path: z.string().min(1) })]),
  ]),
};

export function exportRequests(jobs: Jobs, modelFile: (modelId: string) => Promise<string>): ExportRequests {
  return {
    exportModel: (id, options, use) =>
      jobs.ask(
        'Exporting the model',
        async (job) => {
          const modelPath = await unlessCancelled(job.signal, modelFile(id));
          if (typeof use === 'string') return job.call('exportModel', job.id, modelPath, options, use);
          return writeStaged(use.path, [modelPath], (path) =>
            job.call('exportModel', job.id, modelPath, options, { path }),
          );
        },
        { hiddenForMilliseconds: 1500 },
      ),
  };
}
