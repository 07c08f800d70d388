import type { WorkerCalls, WorkerNotices } from '$shared/worker-protocol';
import { tryFormulaTask } from '../../engine/shaping/trial';
import { gridPage } from '../../engine/table/page';
import { checkFolds } from '../../engine/validation/study';
import { exportTask } from '../../io/export';
import { previewTable } from '../../io/import/read-table';
import type { ThreadPool } from '../pool';
import { Job } from '../pool/job';
import type { TableStore } from '../store/table-store';
import { Tables } from '../store/tables';
import { compare } from './compare';
import { diagnosisCalls } from './diagnosis';
import { effectCalls } from './effects';
import { forestCalls } from './forest';
import { health } from './health';
import { importanceCalls } from './importance';
import { judgeAgain } from './judge';
import { labCalls } from './lab';
import { memberTree } from './member';
import { neighbours } from './neighbours';
import { reasonsCalls } from './reasons';
import { keepModel } from './save-model';
import { scoringCalls } from './scoring';
import { search } from './search';
import { stability } from './stability';
import { studioCalls } from './studio';
import { sweepCalls } from './sweep';
import { train } from './train';
import { whatIfCalls } from './what-if';

const PROGRESS_MILLISECONDS = 100;

export function workerCalls(pool: ThreadPool, store: TableStore, main: () => WorkerNotices): WorkerCalls {
  const background = new Job(pool).strand();
  const tables = new Tables(background, store);
  const jobs = new Map<string, Job>();

  async function asJob<T>(name: string, work: (job: Job) => Promise<T>): Promise<T> {
    const job = new Job(pool);
    jobs.set(name, job);
    const timer = setInterval(() => main().progress(name, ...job.progress(), job.newCurves()), PROGRESS_MILLISECONDS);
    try {
      return await work(job);
    } finally {
      clearInterval(timer);
      jobs.delete(name);
      // After a failure, the job's other tasks may still be queueing.
      job.cancel();
      if (jobs.size === 0) store.closeRetired();
    }
  }

  return {
    ...labCalls(tables, asJob, background),
    ...studioCalls(tables, background),
    ...diagnosisCalls(tables, asJob),
    ...effectCalls(tables, asJob),
    ...reasonsCalls(tables, asJob),
    ...scoringCalls(store, asJob),
    ...forestCalls(tables, asJob),
    ...importanceCalls(tables, asJob),
    ...sweepCalls(tables, asJob, main),
    preview: previewTable,
    ...whatIfCalls(tables, asJob, () => {
      const own = pool.single();
      return { run: new Job(own).strand(), close: () => own.close() };
    }),
    load: (name, source) => asJob(name, (job) => tables.load(source, job.strand(1))),
    reload: (name, source, fingerprint) =>
      asJob(name, async (job) => (await tables.table(source, fingerprint, job.strand(1))).summary),
    page: async (source, fingerprint, range) => gridPage((await tables.table(source, fingerprint)).table, range),
    tryFormula: async (source, fingerprint, step, place) => {
      const { asRead: table } = await tables.table(source, fingerprint);
      return background.spawn(
        tryFormulaTask,
        { table, before: source.options.steps?.slice(0, place) ?? [], step },
        'urgent',
      );
    },
    study: (name, analysis) =>
      asJob(name, async (job) => {
        const { study } = await tables.setup(analysis, job.strand(1));
        checkFolds(study);
        return study;
      }),
    health: (name, analysis) => asJob(name, (job) => health(tables, analysis, job)),
    compare: (name, analysis, recipes) =>
      asJob(name, async (job) => {
        const setup = await tables.setup(analysis, job.strand());
        checkFolds(setup.study);
        await compare(setup, recipes, job, {
          finished: (recipe, { result, tree }) => main().finished(name, recipe, result, tree),
          failed: (recipe, failure) => main().failed(name, recipe, failure),
        });
      }),
    search: (name, analysis, learners, budget) =>
      asJob(name, async (job) => {
        const setup = await tables.setup(analysis, job.strand());
        checkFolds(setup.study);
        return search(setup, learners, budget, job, {
          searching: (state) => main().searching(name, state),
          found: (recipe, { result, tree }) => main().found(name, recipe, result, tree),
        });
      }),
    judge: (name, analysis, recipe) =>
      asJob(name, async (job) => judgeAgain(await tables.setup(analysis, job.strand()), recipe, job.strand(1))),
    train: (name, analysis, recipe, modelPath, level) =>
      asJob(name, async (job) =>
        train(await tables.setup(analysis, job.strand(), true), recipe, modelPath, job, level),
      ),
    keepModel: (name, analysis, ...model) =>
      asJob(name, async (job) => keepModel(await tables.setup(analysis, job.strand()), ...model, job.strand())),
    exportModel: (name, modelPath, options, use) =>
      asJob(name, (job) => job.strand(1).spawn(exportTask, { modelPath, options, use }, 'urgent')),
    stability: (name, { analysis, settings }, draw) =>
      asJob(name, async (job) => stability(await tables.setup(analysis, job.strand()), settings, draw, job)),
    memberTree: (name, analysis, recipe, place) =>
      asJob(name, async (job) => memberTree(await tables.setup(analysis, job.strand()), recipe, place, job)),
    neighbours: (name, analysis, recipe, row) => asJob(name, (job) => neighbours(tables, analysis, recipe, row, job)),
    cached: async () => void (await store.cached),
    cancel: (name) => jobs.get(name)?.cancel(),
  };
}
