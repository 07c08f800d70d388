import { InputError } from '$shared/errors';
import { formatFixed } from '$shared/format';
import type { ForestCalls, ForestSource } from '$shared/worker-protocol';
import { permutationImportance } from '../engine/learners/forest/permutation';
import { membersOf, outliers, rowMap } from '../engine/learners/forest/proximity';
import { nearestRows } from '../engine/learners/forest/proximity/nearest';
import type { Bags } from '../engine/learners/forest/sample';
import type { TreeSum } from '../engine/model/model';
import type { Dataset } from '../engine/table/dataset';
import { gridPage } from '../engine/table/page';
import type { Trees } from '../engine/trees/tree';
import { finalFit } from './fits';
import type { Job } from './job';
import type { Tables } from './tables';

type AsJob = <T>(name: string, work: (job: Job) => Promise<T>) => Promise<T>;

export function forestCalls(tables: Tables, asJob: AsJob): ForestCalls {
  async function forestOf(
    { analysis, settings }: ForestSource,
    job: Job,
  ): Promise<{ groves: Trees[]; bags: Bags; data: Dataset }> {
    const setup = await tables.setup(analysis, job.strand());
    const growing = job.strand(1);
    const { predictor, bags } = await finalFit(setup, { kind: 'forest', settings }, growing);
    // A forest that was still at hand is no part of the progress.
    if (growing.seconds === 0) growing.weight = 0;
    return { groves: (predictor as TreeSum).groves, bags: bags!, data: setup.learning };
  }

  return {
    permutation: (name, forest) =>
      asJob(name, async (job) => {
        const { groves, bags, data } = await forestOf(forest, job);
        return permutationImportance(groves, bags, data, job.strand(1));
      }),
    proximities: (name, forest) =>
      asJob(name, async (job) => {
        const { groves, bags, data } = await forestOf(forest, job);
        const subject = { members: membersOf(groves), data, seed: bags.seed };
        const found = await Promise.all([rowMap(subject, job.strand(0.5)), outliers(subject, job.strand(0.5))]);
        return { map: found[0], outliers: found[1] };
      }),
    neighbours: (name, forest, row) =>
      asJob(name, async (job) => {
        const { table } = await tables.table(forest.analysis.source, forest.analysis.fingerprint);
        if (row >= table.rows) throw new InputError(`The table’s last row is ${formatFixed(table.rows, 0)}.`);
        const { groves, data } = await forestOf(forest, job);
        const rows = [{ row, proximity: 1 }, ...(await nearestRows(membersOf(groves), data, row, job.strand(1)))];
        const columns = { columnStart: 0, columnEnd: table.columns.length };
        return {
          rows,
          cells: rows.flatMap(({ row }) => gridPage(table, { ...columns, rowStart: row, rowEnd: row + 1 })),
        };
      }),
  };
}
