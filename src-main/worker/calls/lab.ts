import type { Analysis } from '$shared/analysis';
import { InputError } from '$shared/errors';
import type { LabCalls, Resampling } from '$shared/lab/lab';
import { experimentTask } from '../../engine/lab/experiments';
import { poolTask, type Pool } from '../../engine/lab/resampling';
import { trialTask } from '../../engine/lab/trial';
import type { Run } from '../../engine/run';
import { shelves } from '../../engine/shelf';
import type { AsJob } from '../pool/job';
import type { Tables } from '../store/tables';

const poolShelfOf = shelves<Pool>(2 ** 26);

export function labCalls(tables: Tables, asJob: AsJob, background: Run): LabCalls {
  /** It is made apart from the job, since the next trial, which cancels this one, is likely to want it too. */
  async function poolOf(analysis: Analysis, source: Resampling, seed: number, run: Run): Promise<Pool> {
    const setup = await tables.setup(analysis, run);
    const data = setup.learning;
    if (source.column !== null && data.features.at(source.column)?.levels !== 0)
      throw new InputError('Choose a predictor that has an order, or all the predictors.');
    if (data.classes && source.positive >= data.classes) throw new InputError('The learning rows have no such class.');
    return poolShelfOf(setup).get(JSON.stringify([source, seed]), () =>
      background.spawn(poolTask, { ...source, data, seed }, 'urgent'),
    );
  }

  return {
    labTrial: (name, trial, preview, analysis) =>
      asJob(name, async (job) => {
        const { source, seed, rows } = trial;
        const pool = source.kind === 'table' ? await poolOf(analysis!, source, seed, job.strand()) : undefined;
        if (pool && rows > pool.rows.length) return null;
        return job.strand(1).spawn(trialTask, { trial, pool, preview }, 'urgent');
      }),
    labExperiment: (jobName, name, seed) =>
      asJob(jobName, (job) => job.strand(1).spawn(experimentTask, { name, seed }, 'urgent')),
  };
}
