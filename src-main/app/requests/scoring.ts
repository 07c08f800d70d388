import { basename, resolve } from 'node:path';
import { InputError } from '$shared/errors';
import { formatPercent } from '$shared/format';
import type { IntervalRule } from '$shared/intervals';
import type { ModelReference, ScoringRequests } from '$shared/scoring';
import type { Notice } from '$shared/table';
import { checkOutput, writeWhole } from '../../io/files';
import { chunksOf } from '../../io/project/data';
import { writeStaged } from '../../io/staging';
import { unlessCancelled, type Jobs, type RunningJob } from '../jobs';
import type { Project } from '../project';

const QUIETLY = { hiddenForMilliseconds: 1000 };
const LEARNED_FROM: Notice = {
  message:
    'This is the table that the model learned from, so its errors here flatter it. Compare gives the errors on new rows.',
};

export function scoringRequests(jobs: Jobs, project: () => Project): ScoringRequests {
  const modelFile = (id: string): Promise<string> => project().modelFile(id);
  const pricesOf = (model: ModelReference): number[][] | undefined =>
    'id' in model ? project().comparison.models.get(model.id).outcome?.result.decision?.costs : undefined;
  const pathOf = async (model: ModelReference, { signal }: RunningJob): Promise<string> =>
    'id' in model ? unlessCancelled(signal, modelFile(model.id)) : resolve(model.path);
  function ruleAt(model: ModelReference, level: number): IntervalRule {
    const found =
      'id' in model &&
      project()
        .intervals(model.id)
        .find(({ rule }) => rule.level === level);
    if (!found) throw new InputError(`The model offers no choice of ${formatPercent(level, 0)} intervals.`);
    return found.rule;
  }
  /** By name and length, since an upload or an embedded table lies at a path of its own. */
  function isOwnTable(path: string, rows: number): boolean {
    const { table } = project();
    return (
      resolve(path) === table?.path || (basename(path) === table?.state.fileName && rows === table.state.summary?.rows)
    );
  }
  return {
    matchFile: (model, source) =>
      jobs.ask(
        'Matching columns',
        async (job) => job.call('matchFile', job.id, await pathOf(model, job), source),
        QUIETLY,
      ),
    score: (model, source, outPath, { level, ...outputs }) =>
      jobs.ask(`Scoring ${basename(source.path)}`, async (job) => {
        const intervalRule = level === undefined ? undefined : ruleAt(model, level);
        const options = { ...outputs, intervalRule, prices: pricesOf(model) };
        const modelPath = await pathOf(model, job);
        const scoring = await writeStaged(outPath, [modelPath, source.path], (path) =>
          job.call('predict', job.id, modelPath, source, path, options),
        );
        if (scoring.errors && 'id' in model && isOwnTable(source.path, scoring.rows))
          scoring.notices.unshift(LEARNED_FROM);
        return scoring;
      }),
    saveModel: (id, path) =>
      jobs.ask(
        'Saving the model',
        async (job) => {
          const modelPath = await pathOf({ id }, job);
          await checkOutput(path, [modelPath]);
          await writeWhole(path, chunksOf(modelPath, job.signal));
        },
        QUIETLY,
      ),
  };
}
