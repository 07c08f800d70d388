import { createReadStream } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { ModelReference, ScoringRequests } from '$shared/scoring';
import { checkOutput, writeWhole } from '../../io/files';
import { stageOutput } from '../../io/staging';
import type { Jobs } from '../jobs';

const QUIETLY = { hiddenForMilliseconds: 1000 };

export function scoringRequests(jobs: Jobs, modelFile: (modelId: string) => Promise<string>): ScoringRequests {
  const pathOf = async (model: ModelReference): Promise<string> =>
    'id' in model ? modelFile(model.id) : resolve(model.path);
  return {
    async matchFile(model, source) {
      const modelPath = await pathOf(model);
      return jobs.ask('Matching columns', (job) => job.call('matchFile', job.id, modelPath, source), QUIETLY);
    },
    score: (model, source, outPath, outputs) =>
      jobs.ask(`Scoring ${basename(source.path)}`, async (job) => {
        const modelPath = await pathOf(model);
        const staged = await stageOutput(outPath, [modelPath, source.path]);
        try {
          const scoring = await job.call('predict', job.id, modelPath, source, staged.path, outputs);
          await staged.publish();
          return scoring;
        } finally {
          staged.clear();
        }
      }),
    async saveModel(id, path) {
      const modelPath = await modelFile(id);
      await checkOutput(path, [modelPath]);
      await writeWhole(path, createReadStream(modelPath));
    },
  };
}
