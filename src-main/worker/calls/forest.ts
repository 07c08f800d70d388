import { InputError } from '$shared/errors';
import type { ForestCalls, ForestSource } from '$shared/worker-protocol';
import { permutationImportance } from '../../engine/learners/forest/permutation';
import { membersOf, outliers, rowMap } from '../../engine/learners/forest/proximity';
import type { Bags } from '../../engine/learners/forest/sample';
import type { TreeSum } from '../../engine/model/model';
import type { Dataset } from '../../engine/table/dataset';
import type { Trees } from '../../engine/trees/tree';
import type { AsJob, Job } from '../pool/job';
import { finalFitIn } from '../store/fits';
import type { Tables } from '../store/tables';

export function forestCalls(tables: Tables, asJob: AsJob): ForestCalls {
  async function forestOf(
    { analysis, settings }: ForestSource,
    job: Job,
  ): Promise<{ groves: Trees[]; bags?: Bags; seed: number; data: Dataset }> {
    const setup = await tables.setup(analysis, job.strand());
    const { predictor, bags } = await finalFitIn(job, setup, { kind: 'forest', settings });
    return { groves: (predictor as TreeSum).groves, bags, seed: setup.seed, data: setup.learning };
  }

  return {
    permutation: (name, forest) =>
      asJob(name, async (job) => {
        const { groves, bags, data } = await forestOf(forest, job);
        if (!bags)
          throw new InputError(
            'This forest was grown on samples, to stay within the memory budget, so it has no permutation importance.',
          );
        return permutationImportance(groves, bags, data, job.strand(1));
      }),
    proximities: (name, forest) =>
      asJob(name, async (job) => {
        const { groves, seed, data } = await forestOf(forest, job);
        const subject = { members: membersOf(groves), data, seed };
        const found = await Promise.all([rowMap(subject, job.strand(0.5)), outliers(subject, job.strand(0.5))]);
        return { map: found[0], outliers: found[1] };
      }),
  };
}
