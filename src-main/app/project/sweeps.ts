import { COSTS } from '$shared/decisions';
import { InputError } from '$shared/errors';
import type { Study } from '$shared/results';
import type { SettingValue } from '$shared/settings';
import { planSweep, trialsOf } from '$shared/sweep/plan';
import {
  measuredSteps,
  ROWS,
  sameSettings,
  settingOf,
  type NamedSweep,
  type Step,
  type Sweep,
  type SweepEntry,
} from '$shared/sweep/sweep';
import type { Work } from '../../io/project/work';
import type { Jobs, RunningJob } from '../jobs';
import type { KeyedAnalysis } from './comparison';
import type { ModelList, ProjectModel } from './model-list';

interface Kept {
  model: ProjectModel;
  /** What it was judged under. */
  key: string;
  /** Its steps are filled in as they finish. */
  sweep: Sweep;
  job: RunningJob | null;
}

const keyOf = (present: KeyedAnalysis | null, { threshold }: ProjectModel): string =>
  JSON.stringify([present?.key, present?.analysis.design.costs ?? COSTS.initial, threshold]);

/** A sweep still describes its model while the model is one of its points, as it is after a value was taken from it. */
function ownStep({ model, sweep }: Kept): Step | undefined {
  return [sweep.own, ...sweep.steps].find(({ settings }) => sameSettings(settings, model.settings));
}

/** The latest sweep of each model over each of its settings, and over the rows. */
export class Sweeps {
  private kept: Kept[] = [];

  constructor(
    private readonly models: ModelList,
    private readonly jobs: Jobs,
    private readonly changed: () => void,
  ) {}

  /** Oldest first. The steps are copies, so that a change of them is noticed. */
  entries(present: KeyedAnalysis | null): SweepEntry[] {
    return this.kept.map((kept) => {
      const own = ownStep(kept);
      return {
        ...kept.sweep,
        steps: kept.sweep.steps.map((step) => ({ ...step })),
        own: { ...(own ?? kept.sweep.own) },
        modelId: kept.model.id,
        stale: kept.key !== keyOf(present, kept.model) || !own,
        job: kept.job?.id ?? null,
      };
    });
  }

  start(present: KeyedAnalysis, study: Study, ids: string[], over: string, values: string): void {
    const started = [...new Set(ids)].map((id): Kept => {
      const model = this.models.get(id);
      return { model, key: keyOf(present, model), sweep: planSweep(model, over, values, study), job: null };
    });
    this.drop(({ model, sweep }) => sweep.over === over && ids.includes(model.id));
    this.kept.push(...started);

    const planned = started.flatMap(({ sweep, model }) => trialsOf(sweep, model));
    const settle = (place: number, outcome: Partial<Step>): void => {
      Object.assign(planned[place].step, outcome);
      this.changed();
    };
    const work = async (job: RunningJob): Promise<void> => {
      for (const kept of started) kept.job = job;
      try {
        await job.call(
          'sweep',
          job.id,
          present.analysis,
          planned.map(({ trial }) => trial),
        );
      } finally {
        for (const kept of started) kept.job = null;
      }
    };
    const { model } = started[0];
    const title =
      over === ROWS ? 'Drawing learning curves' : `Sweeping ${model.name}: ${settingOf(model.kind, over).label}`;
    this.jobs.start(title, work, {
      notices: {
        measured: (_job, place, measured) => settle(place, { measured }),
        failed: (_job, place, { message }) => settle(place, { skipped: message }),
      },
    });
  }

  /** The current ones of these models that have any points. */
  forReport(present: KeyedAnalysis, models: ProjectModel[]): NamedSweep[] {
    const entries = this.entries(present).filter((entry) => !entry.stale && measuredSteps(entry).length > 0);
    return models.flatMap(({ id, name }) =>
      entries.filter(({ modelId }) => modelId === id).map((sweep) => ({ ...sweep, name })),
    );
  }

  /** Gives the model all the settings that the point was measured with, or it would not be the model that was seen. */
  use(present: KeyedAnalysis, id: string, over: string, value: SettingValue): void {
    const entry = this.entries(present).find((entry) => entry.modelId === id && entry.over === over);
    const step = entry?.steps.find((step) => step.value === value && step.measured);
    if (!step || entry!.stale || over === ROWS) throw new InputError('No current sweep has that value. Sweep again.');
    this.models.change(id, { settings: step.settings });
    const model = this.models.get(id);
    model.picked = { ...model.picked, [over]: value };
  }

  saved(): Work['sweeps'] {
    return structuredClone(this.kept.map(({ model, key, sweep }) => ({ modelId: model.id, key, sweep })));
  }

  restore(saved: Work['sweeps']): void {
    this.kept = saved.flatMap(({ modelId, key, sweep }) => {
      const model = this.models.all.find(({ id, kind }) => id === modelId && kind === sweep.kind);
      return model ? { model, key, sweep, job: null } : [];
    });
  }

  /** Forgets the sweeps that are picked out, and cancels any job that no other waits for. */
  drop(unwanted: (kept: Kept) => boolean): void {
    const jobs = this.kept.map(({ job }) => job);
    this.kept = this.kept.filter((kept) => !unwanted(kept));
    for (const job of jobs) if (!this.kept.some((kept) => kept.job === job)) job?.cancel();
  }
}
