import pLimit from 'p-limit';
import type { Analysis } from '$shared/analysis';
import { InputError } from '$shared/errors';
import type { WhatIfCalls } from '$shared/what-if';
import { decide } from '../../engine/decisions/decide';
import { layOutBenchTask, openRowTask, whatIfTask } from '../../engine/explain/what-if/bench';
import { worstRowsTask } from '../../engine/explain/worst-rows';
import { recipeKey } from '../../engine/learners';
import { settle, type Run } from '../../engine/run';
import type { Dataset } from '../../engine/table/dataset';
import type { Setup } from '../../engine/validation/study';
import type { AsJob, Job } from '../pool/job';
import { finalFitIn } from '../store/fits';
import { keptPredictions } from '../store/predictions';
import type { Tables } from '../store/tables';

/** Gives all its tasks to one thread, which does nothing else. */
export interface OwnThread {
  run: Run;
  close(): void;
}

interface Bench extends OwnThread {
  learning: Dataset;
  /** The keys of the recipes whose fits the thread has. */
  held: Set<string>;
}

/**
 * A changed row is predicted on a thread of its own, which keeps the models. So a request waits behind no other task,
 * carries no model, and is not slowed by a fit having left the shelf.
 */
export function whatIfCalls(tables: Tables, asJob: AsJob, startThread: () => OwnThread): WhatIfCalls {
  const inTurn = pLimit(1);
  let bench: Bench | undefined;

  function close(): void {
    bench?.close();
    bench = undefined;
  }

  async function benchFor(analysis: Analysis, job: Job): Promise<Bench & { setup: Setup }> {
    const setup = await tables.setup(analysis, job.strand());
    const { learning, test, study } = setup;
    if (bench?.learning !== learning) {
      close();
      const { table, summary } = await tables.table(analysis.source, analysis.fingerprint);
      bench = { ...startThread(), learning, held: new Set() };
      const layout = {
        table,
        steps: summary.steps ?? [],
        target: study.target,
        predictors: study.predictors,
        learningRows: learning.rows,
        testRows: analysis.design.test.kind === 'share' ? test?.rows : undefined,
      };
      await bench.run.spawn(layOutBenchTask, layout).catch((error: unknown) => {
        close();
        throw error;
      });
    }
    return { ...bench, setup };
  }

  return {
    worstRows: (name, { analysis, recipe }) =>
      asJob(name, async (job) => {
        const run = job.strand(1);
        const setup = await tables.setup(analysis, job.strand());
        const { folds, test } = await keptPredictions(setup, recipe, run);
        const parts = folds.length === 0 && test && analysis.design.test.kind === 'share' ? [test] : folds;
        if (parts.length === 0) throw new InputError('This model has predicted no held-out rows of this table.');
        const { target, classes } = setup.learning;
        return run.spawn(worstRowsTask, { parts, target, classes }, 'urgent');
      }),

    openRow: (name, analysis, row) =>
      asJob(name, (job) => inTurn(async () => (await benchFor(analysis, job)).run.spawn(openRowTask, row))),

    whatIf: (name, analysis, recipes, row, changes) =>
      asJob(name, (job) =>
        inTurn(async () => {
          const { run, held, setup } = await benchFor(analysis, job);
          const models = await settle(
            recipes.map(async (recipe) => {
              const key = recipeKey(recipe);
              const { costs } = await decide(setup, recipe.threshold, [], run);
              return {
                key,
                costs,
                predictor: held.has(key) ? undefined : (await finalFitIn(job, setup, recipe)).predictor,
              };
            }),
          );
          held.clear();
          const answer = await run.spawn(whatIfTask, { models, row, changes });
          for (const { key } of models) held.add(key);
          return answer;
        }),
      ),

    endWhatIf: () => inTurn(close),
  };
}
