import type { Analysis } from '$shared/analysis';
import type { Recipe } from '$shared/learners';
import { withChosenPositive, type Choices } from '$shared/project';
import type { AppState } from '$shared/protocol';
import type { ModelResult, Study } from '$shared/results';
import type { TreeView } from '$shared/tree-view';
import type { WorkerNotices } from '$shared/worker-protocol';
import { InputError } from '$shared/errors';
import { counted } from '$shared/format';
import { withPositive } from '$shared/metrics';
import type { Jobs, RunningJob } from '../jobs';
import { ModelList, pickedOf, recipeOf, settingsKey, type ProjectModel, type RunKey } from './model-list';
import { Rejudging } from './rejudging';
import { Sweeps } from './sweeps';

/** An analysis, and a key that is equal for analyses that give equal results. */
export interface KeyedAnalysis {
  analysis: Analysis;
  key: string;
}

/** Whether something made under `made` answers what the model would be asked now. */
const matches = (made: { key: RunKey } | null, model: ProjectModel, analysisKey: string | null): boolean =>
  made?.key.analysis === analysisKey && made.key.settings === settingsKey(model);

/** The models, their runs and their results. All results belong to one study, so they can always be compared. */
export class Comparison {
  readonly models = new ModelList();
  readonly sweeps: Sweeps;
  study: Study | null = null;
  /** What the study, and so every result, is of. Only the key outlasts the app. */
  studied: { key: string; analysis?: Analysis } | null = null;
  readonly rejudging: Rejudging;
  /** The user's choice, which holds for as long as the target has that class and one other. */
  private positive: Choices['positive'];
  /** Each running job, and whether any model still waits for it. */
  private readonly runs = new Map<RunningJob, () => boolean>();

  constructor(
    private readonly jobs: Jobs,
    private readonly changed: () => void,
  ) {
    this.sweeps = new Sweeps(this.models, jobs, changed);
    this.rejudging = new Rejudging(this, jobs);
  }

  entries(analysisKey: string | null): AppState['models'] {
    return this.models.all.map((model) => ({
      id: model.id,
      name: model.name,
      kind: model.kind,
      settings: model.settings,
      ...(model.shape && { shape: model.shape }),
      ...(model.history && { draft: model.history.draft }),
      ...(model.threshold !== undefined && { threshold: model.threshold }),
      ...pickedOf(model),
      result: model.outcome?.result ?? null,
      stale: model.outcome !== null && !this.isCurrent(model, analysisKey),
      error: model.failure && matches(model.failure, model, analysisKey) ? model.failure.message : null,
    }));
  }

  progress(): AppState['progress'] {
    return this.models.all.flatMap(({ id, request }) => (request ? [{ modelId: id, fraction: request.progress }] : []));
  }

  curves(): AppState['curves'] {
    return this.models.all.flatMap(({ id, request }) =>
      request?.curve ? [{ modelId: id, curve: request.curve }] : [],
    );
  }

  /** The models that have a current result. */
  current(analysisKey: string): ProjectModel[] {
    return this.models.all.filter((model) => this.isCurrent(model, analysisKey));
  }

  /** Equal for equal results of the model, and null while it has no current one. */
  stamp(id: string, present: KeyedAnalysis | null): string | null {
    const model = this.models.all.find((candidate) => candidate.id === id);
    if (!model || !present || !this.isCurrent(model, present.key)) return null;
    return JSON.stringify([model.outcome!.key, model.threshold, present.analysis.design.costs]);
  }

  /** Those, and the ones whose results only have to be judged again. */
  fitted(analysisKey: string): ProjectModel[] {
    return this.models.all.filter((model) => matches(model.outcome, model, analysisKey));
  }

  run({ analysis, key }: KeyedAnalysis, ids?: string[]): void {
    const asked = ids?.map((id) => this.models.get(id));
    const chosen = this.models.all.filter((model) => {
      if (matches(model.request, model, key)) return false;
      const lacking = !this.isCurrent(model, key);
      return asked ? asked.includes(model) || (lacking && model.kind === 'baseline') : lacking;
    });
    if (chosen.length === 0) return;
    for (const model of this.models.all) if (model.request?.key.analysis !== key) model.request = null;
    this.start({ analysis, key }, chosen);
    this.cancelUnwanted();
  }

  /** Takes in a model that a search has cross-validated. */
  receive(recipe: Recipe, analysisKey: string, result: ModelResult, tree: TreeView | null): void {
    const model = this.models.found(recipe, analysisKey);
    if (!model) return;
    const key = { analysis: analysisKey, settings: settingsKey(model) };
    Object.assign(model, { outcome: { key, result, tree }, request: null, failure: null });
    this.rejudging.follow();
    this.changed();
  }

  setPositive(name: string): void {
    if (!this.study) throw new InputError('Run the models first.');
    this.study = withPositive(this.study, name);
    this.positive = { target: this.study.target, name };
  }

  /** Settings that are put back revive a result, which may have been judged under other costs. */
  change(...change: Parameters<ModelList['change']>): void {
    this.models.change(...change);
    this.rejudging.follow();
  }

  remove(id: string): void {
    this.models.remove(id);
    this.sweeps.drop(({ model }) => model.id === id);
    this.cancelUnwanted();
  }

  choices(): Pick<Choices, 'positive' | 'models'> {
    return { ...(this.positive && { positive: this.positive }), models: this.models.choices() };
  }

  setChoices({ positive, models }: Pick<Choices, 'positive' | 'models'>): void {
    // A model that comes back may have missed a run under another design, which ended the results of all the others.
    const held = new Set(this.models.all);
    this.models.setChoices(models);
    for (const model of this.models.all)
      if (!held.has(model) && model.outcome?.key.analysis !== this.studied?.key) model.outcome = null;
    this.sweeps.drop(({ model }) => !this.models.all.includes(model));
    this.cancelUnwanted();
    this.positive = positive;
    this.study &&= withChosenPositive(this.study, positive);
  }

  close(): void {
    this.sweeps.drop(() => true);
    this.rejudging.close();
    for (const job of this.runs.keys()) job.cancel();
  }

  private isCurrent(model: ProjectModel, analysisKey: string | null): boolean {
    return matches(model.outcome, model, analysisKey) && this.rejudging.accepts(model);
  }

  private cancelUnwanted(): void {
    for (const [job, wanted] of this.runs) if (!wanted()) job.cancel();
  }

  private start({ analysis, key }: KeyedAnalysis, models: ProjectModel[]): void {
    // A search's correction holds only for the splits that it saw.
    for (const model of models) if (model.searchedOn !== key) delete model.tuned;
    const recipes = models.map(recipeOf);
    const requests = models.map((model): NonNullable<ProjectModel['request']> => ({
      key: { analysis: key, settings: settingsKey(model) },
      progress: 0,
    }));
    models.forEach((model, place) => Object.assign(model, { request: requests[place], failure: null }));
    const waiting = (place: number): boolean => models[place].request === requests[place];
    const settle = (place: number, change: Partial<ProjectModel>): void => {
      if (waiting(place)) Object.assign(models[place], change, { request: null });
      if (change.outcome) this.rejudging.follow();
      this.changed();
    };

    const notices: Partial<WorkerNotices> = {
      progress: (_job, _fraction, parts, curves) => {
        parts.forEach((part, place) => (requests[place].progress = part));
        for (const [place, curve] of curves) requests[place].curve = curve;
      },
      finished: (_job, place, result, tree) => settle(place, { outcome: { key: requests[place].key, result, tree } }),
      failed: (_job, place, { kind, message }) =>
        settle(place, kind === 'cancelled' ? {} : { failure: { key: requests[place].key, message } }),
    };
    const work = async (job: RunningJob): Promise<void> => {
      this.runs.set(job, () => models.some((_model, place) => waiting(place)));
      try {
        // Older results are kept until the new design is known to be sound.
        this.adopt(await job.call('study', job.id, analysis), { analysis, key });
        await job.call('compare', job.id, analysis, recipes);
      } finally {
        this.runs.delete(job);
        models.forEach((_model, place) => settle(place, {}));
      }
    };
    this.jobs.start(`Running ${models.length === 1 ? models[0].name : counted(models.length, 'model')}`, work, {
      notices,
    });
  }

  adopt(study: Study, studied: KeyedAnalysis): void {
    this.study = withChosenPositive(study, this.positive);
    this.studied = studied;
    for (const model of this.models.all) if (model.outcome?.key.analysis !== studied.key) model.outcome = null;
    this.changed();
  }
}
