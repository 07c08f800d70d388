import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import pLimit from 'p-limit';
import { packView } from '$shared/added-views';
import type { Analysis } from '$shared/analysis';
import { costsAt, learnedCosts } from '$shared/decisions';
import { Cancelled, InputError } from '$shared/errors';
import { DEFAULT_INTERVAL_LEVEL } from '$shared/intervals';
import type { Delivery } from '$shared/project';
import type { ModelResult, Study } from '$shared/results';
import { privateFolder } from '../../io/files';
import { modelPath } from '../../io/project/fit-file';
import { hashOf, MODELS_FOLDER } from '../../io/project/work';
import type { WorkingCopy } from '../../io/project/working-copy';
import type { Jobs, RunningJob } from '../jobs';
import type { Comparison } from '../project/comparison';
import type { ProjectModel } from '../project/model-list';

/** It usually takes a moment, and nobody has asked for it. */
const HIDDEN_MILLISECONDS = 3000;

export function deliveryOf({ decision = {}, cv, intervals }: ModelResult, study: Study): Delivery {
  const { asked, threshold, costs } = decision;
  const byThreshold = asked !== undefined && threshold !== undefined && (asked !== 'auto' || cv !== null);
  return {
    costs: byThreshold ? costsAt(threshold) : learnedCosts({ ...study, costs }),
    intervals: intervals?.findLast(({ rule }) => rule.level <= DEFAULT_INTERVAL_LEVEL)?.rule,
  };
}

/** Has the utility process write each result's model to a file, once. Files are named by all that decides their content. */
export class ModelFiles {
  private readonly oneAtATime = pLimit(1);
  private readonly writing = new Map<string, Promise<string>>();
  /** Those that were tried unasked, whatever came of it. */
  private readonly tried = new WeakSet<ModelResult>();
  /** Those whose paths were given out, and that a job may be reading. */
  private readonly lent = new Set<string>();

  /** `analysis` gives that of the results, where they could be made again. */
  constructor(
    private readonly comparison: Comparison,
    private readonly analysis: () => Analysis | undefined,
    private readonly copy: WorkingCopy,
    private readonly jobs: Jobs,
    private readonly changed: () => void,
  ) {}

  /** The keys of the files that may still be wanted. */
  get inUse(): string[] {
    const { all, removed } = this.comparison.models;
    const saved = [...all, ...removed.values()].flatMap(({ outcome }) => outcome?.saved ?? []);
    return [...this.writing.keys(), ...[...saved, ...this.lent].map((path) => basename(path))];
  }

  async lend(model: ProjectModel): Promise<string> {
    const saved = await this.write(model);
    this.lent.add(saved);
    return modelPath(saved);
  }

  /** Files are lent to jobs, so with none running they are free again. */
  takeBack(): void {
    if (this.jobs.isIdle) this.lent.clear();
  }

  /** Writes while the fits are still at hand. A failure is met again by whoever asks for the file. */
  catchUp(models: ProjectModel[]): void {
    for (const model of models) {
      if (this.tried.has(model.outcome!.result)) continue;
      this.tried.add(model.outcome!.result);
      this.write(model).catch(() => {});
    }
  }

  /** Gives `Outcome.saved` for the result that the model has at the call. */
  async write({ name, kind, shape, tuned, outcome }: ProjectModel): Promise<string> {
    if (!outcome) throw new InputError(`${name} has no result. Run it first.`);
    const { result } = outcome;
    const delivery = deliveryOf(result, this.comparison.study!);
    // Projects hold these keys, and a file of another key cannot be used without the data.
    const key = hashOf(packView([outcome.key, shape, result.tuned, delivery]));
    if (outcome.saved && basename(outcome.saved) === key && existsSync(modelPath(outcome.saved))) return outcome.saved;
    const analysis = this.analysis();
    if (!analysis) throw new InputError(`The fitted model of ${name} was not kept. Run it again.`);

    const recipe = { kind, settings: result.settings, shape, tuned: result.tuned && tuned };
    const writeIn = async (folder: string, job: RunningJob): Promise<string> => {
      const saved = join(folder, key);
      if (!existsSync(modelPath(saved)))
        await job.call('keepModel', job.id, analysis, { ...recipe, saved: outcome.saved }, delivery, saved);
      return saved;
    };
    const work = async (job: RunningJob): Promise<string> => {
      if (this.copy.isClosed) throw new Cancelled();
      try {
        this.copy.make();
        return await writeIn(join(this.copy.folder, MODELS_FOLDER), job);
      } catch (error) {
        // The working copy's disk may be full, which must not stand in the way of saving on another.
        if (this.copy.isClosed || !(error instanceof InputError && error.message.startsWith('Cannot write')))
          throw error;
        return writeIn(privateFolder(), job);
      }
    };
    if (!this.writing.has(key)) {
      const options = { hiddenForMilliseconds: HIDDEN_MILLISECONDS };
      const written = this.oneAtATime(() => this.jobs.ask(`Storing ${name} in the project`, work, options));
      this.writing.set(key, written);
    }
    try {
      return (outcome.saved = await this.writing.get(key)!);
    } finally {
      this.changed();
      this.writing.delete(key);
    }
  }
}
