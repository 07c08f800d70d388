import { isDeepStrictEqual } from 'node:util';
import { DEFAULT_DESIGN, type Analysis, type Design } from '$shared/analysis';
import { underCosts, type Threshold } from '$shared/decisions';
import { InputError } from '$shared/errors';
import type { Intervals } from '$shared/intervals';
import type { Recipe } from '$shared/learners';
import type { Neighbours } from '$shared/neighbours';
import type { Choices } from '$shared/project';
import type { AppState } from '$shared/protocol';
import { DEFAULT_REPORT } from '$shared/report-sections';
import type { SettingValue } from '$shared/settings';
import type { Shape } from '$shared/studio';
import type { ImportOptions } from '$shared/table';
import type { ForestSource, TreeSource } from '$shared/worker-protocol';
import type { WorkingCopy } from '../../io/project/working-copy';
import { UNLESS_SLOW, type Jobs } from '../jobs';
import { DataFiles } from '../keeping/data-files';
import { Keeper } from '../keeping/keeper';
import { AddedViews } from './added-views';
import { analysisKey } from './analysis-key';
import { Checkup } from './checkup';
import { Comparison, type KeyedAnalysis } from './comparison';
import { DraftHistory } from './drafts';
import { fittedRecipeOf, type ProjectModel } from './model-list';
import { OpenTable, type LoadedTable, type ReadHooks } from './open-table';
import { Planning } from './planning';
import { Searching } from './search';

/** A table, the question put to it and the models that answer it. */
export class Project {
  /** Null in the empty project that the app starts with. */
  readonly table: OpenTable | null;
  readonly comparison: Comparison;
  readonly checkup: Checkup;
  readonly added = new AddedViews((id) => this.comparison.stamp(id, this.present));
  reportChoices = DEFAULT_REPORT;
  readonly searching: Searching;
  readonly data = new DataFiles();
  readonly keeper: Keeper;
  private design: Design = { ...DEFAULT_DESIGN, target: '' };
  /** Null until there is a table and a target. */
  private present: KeyedAnalysis | null = null;
  private readonly planning: Planning;

  constructor(
    path: string | null,
    copy: WorkingCopy,
    private readonly jobs: Jobs,
    private readonly changed: () => void,
  ) {
    this.table = path === null ? null : new OpenTable(path, jobs, changed);
    this.comparison = new Comparison(jobs, changed);
    this.checkup = new Checkup(jobs);
    this.planning = new Planning(this.checkup, jobs);
    this.searching = new Searching(this.comparison, jobs, changed);
    this.keeper = new Keeper(this, copy, jobs, changed);
  }

  state(): Omit<AppState, 'samples' | 'recent' | 'recoverable' | 'project' | 'nextSteps' | 'waiting' | 'jobs'> {
    return {
      data: this.table?.state ?? null,
      design: this.design,
      plan: this.planning.plan,
      health: this.checkup.state,
      models: this.comparison.entries(this.present?.key ?? null),
      progress: this.comparison.progress(),
      curves: this.comparison.curves(),
      sweeps: this.comparison.sweeps.entries(this.present),
      added: this.added.entries(),
      report: this.reportChoices,
      study: this.comparison.study,
      search: this.searching.state(this.present?.key ?? null),
    };
  }

  /** Whether closing it would lose anything. */
  get holdsWork(): boolean {
    return Boolean(this.table?.state.summary ?? this.comparison.study);
  }

  openTable(): OpenTable {
    if (!this.table) throw new InputError('Open a table first.');
    return this.table;
  }

  read(options: ImportOptions, hooks?: ReadHooks): void {
    this.openTable().read(options, {
      loaded: () => {
        if (!this.hasColumn(this.design.target)) this.setDesign({ target: '' });
        hooks?.loaded();
        this.refresh();
      },
      failed: (error) => {
        this.refresh();
        hooks?.failed(error);
      },
    });
    this.refresh();
  }

  choices(): Choices {
    return {
      options: this.table?.state.options ?? {},
      design: this.design,
      ...this.comparison.choices(),
      report: this.reportChoices,
    };
  }

  /** Puts back what `choices` gave. Results that answer them are current again; other options read the table again. */
  setChoices(choices: Choices): void {
    const replan = choices.design.costs !== this.design.costs;
    this.design = choices.design;
    this.reportChoices = choices.report;
    this.comparison.setChoices(choices);
    if (!this.table || isDeepStrictEqual(choices.options, this.table.state.options)) return this.refresh(replan);
    this.read(choices.options);
  }

  setDesign(change: Partial<Design>): void {
    this.table?.checkAtHand();
    const { target = this.design.target } = change;
    const retargeted = target !== this.design.target;
    if (retargeted && target !== '' && !this.hasColumn(target)) {
      throw new InputError(`The table has no column "${target}".`);
    }
    const { plan } = this.planning;
    if (retargeted || change.task === 'regression') this.forgetDecisions();
    else if (change.costs !== undefined && plan && 'study' in plan)
      this.planning.plan = { study: underCosts(plan.study, change.costs) };
    // A task that was chosen for one target says nothing about the next.
    this.design = { ...this.design, ...(retargeted && { task: null }), ...change };
    this.refresh();
  }

  /** Null goes back to the class of least expected cost. */
  setThreshold(id: string, threshold: Threshold | null): void {
    this.table?.checkAtHand();
    this.comparison.models.get(id).threshold = threshold ?? undefined;
    this.comparison.rejudging.follow();
  }

  /** Picks the column unless the user has picked one. */
  suggestTarget(target: string): void {
    if (this.design.target === '' && this.hasColumn(target)) this.setDesign({ target });
  }

  checkHealth(): void {
    this.refresh();
    this.checkup.resume();
  }

  run(ids?: string[]): void {
    // The test file may have changed on disk.
    this.refresh();
    this.comparison.run(this.ready().present, ids);
  }

  findBest(seconds: number): void {
    this.refresh();
    this.searching.start(this.ready().present, seconds);
  }

  /** The studio works only on a tree with a current result, since the rows of any other are no longer at hand. */
  treeSource(id: string): TreeSource {
    const { analysis, model, outcome } = this.currentModel(id);
    if (!outcome?.tree) throw new InputError(`${model.name} has no current tree. Run it first.`);
    return { analysis, settings: outcome.result.settings, leaves: (outcome.tree.nodes.length + 1) / 2 };
  }

  /** What the utility process needs to answer a question about a model with a current result. */
  modelSource(id: string): { analysis: Analysis; recipe: Recipe } {
    const { analysis, model, outcome } = this.currentModel(id);
    if (!outcome) throw new InputError(`${model.name} is not current. Run it first.`);
    return { analysis, recipe: fittedRecipeOf(model) };
  }

  /** The path of the file of a model that has a result, be it stale or of data that has gone. */
  modelFile(id: string): Promise<string> {
    return this.keeper.models.lend(this.comparison.models.get(id));
  }

  intervals(id: string): Intervals[] {
    return this.comparison.models.get(id).outcome?.result.intervals ?? [];
  }

  /** The models whose fits are of the rows at hand. */
  fittedModels(): ProjectModel[] {
    return this.present && !this.data.trouble ? this.comparison.fitted(this.present.key) : [];
  }

  /** What the results were made from, unless that is no longer known or at hand. */
  analysisOfResults(): Analysis | undefined {
    const { studied } = this.comparison;
    if (this.data.trouble) return undefined;
    return this.present?.key === studied?.key ? this.present?.analysis : studied?.analysis;
  }

  analysis(): Analysis {
    return this.ready().present.analysis;
  }

  forestSource(id: string): ForestSource {
    const { analysis, model, outcome } = this.currentModel(id);
    if (model.kind !== 'forest' || !outcome) throw new InputError(`${model.name} has no current forest. Run it first.`);
    return { analysis, settings: outcome.result.settings };
  }

  async measurePermutation(id: string): Promise<void> {
    const forest = this.forestSource(id);
    // A run that ends meanwhile has another outcome, which this leaves alone.
    const outcome = this.comparison.models.get(id).outcome!;
    const permutation = await this.jobs.ask('Shuffling predictors', (job) => job.call('permutation', job.id, forest));
    outcome.result = { ...outcome.result, details: { ...outcome.result.details, permutation } };
    this.changed();
  }

  neighbours(id: string, row: number): Promise<Neighbours> {
    const { kind, name } = this.comparison.models.get(id);
    if (kind !== 'forest' && kind !== 'knn') throw new InputError(`${name} does not compare rows.`);
    const { analysis, recipe } = this.modelSource(id);
    return this.jobs.ask(
      'Finding similar rows',
      (job) => job.call('neighbours', job.id, analysis, recipe, row),
      UNLESS_SLOW,
    );
  }

  memberTree(id: string, place: number): Promise<string> {
    const { analysis, model, outcome } = this.currentModel(id);
    if (!outcome?.result.members) throw new InputError(`${model.name} has no current trees. Run it first.`);
    const recipe = { kind: model.kind, settings: model.settings, saved: outcome.saved };
    return this.jobs.ask(
      'Opening a tree',
      (job) => job.call('memberTree', job.id, analysis, recipe, place),
      UNLESS_SLOW,
    );
  }

  sweep(ids: string[], over: string, values: string): void {
    this.refresh();
    const { present } = this.ready();
    const { plan } = this.planning;
    if (!plan || 'error' in plan) throw new InputError(plan?.error ?? 'The rows are still being divided.');
    this.comparison.sweeps.start(present, plan.study, ids, over, values);
  }

  useSweptValue(id: string, over: string, value: SettingValue): void {
    this.comparison.sweeps.use(this.ready().present, id, over, value);
    this.run([id]);
  }

  history(id: string): DraftHistory {
    return (this.comparison.models.get(id).history ??= new DraftHistory());
  }

  keepTree(id: string, shape: Shape): string {
    this.treeSource(id);
    const kept = this.comparison.models.reshaped(id, shape);
    this.run([kept.id]);
    return kept.id;
  }

  close(): void {
    this.keeper.close();
    this.table?.close();
    this.checkup.follow(null);
    this.searching.stopUnless(null);
    this.comparison.close();
  }

  /** Costs and thresholds are about one target's classes. */
  private forgetDecisions(): void {
    this.design = { ...this.design };
    delete this.design.costs;
    for (const model of this.comparison.models.all) delete model.threshold;
  }

  /** The outcome is null unless it answers the present analysis. */
  private currentModel(id: string): { analysis: Analysis; model: ProjectModel; outcome: ProjectModel['outcome'] } {
    const { analysis, key } = this.ready().present;
    const model = this.comparison.models.get(id);
    return { analysis, model, outcome: this.comparison.current(key).includes(model) ? model.outcome : null };
  }

  private hasColumn(name: string): boolean {
    return this.table?.state.summary?.columns.some((column) => column.name === name) ?? false;
  }

  /** The table and the question, or else an error that says what is lacking. */
  ready(): Pick<LoadedTable, 'summary'> & { present: KeyedAnalysis } {
    const { loaded, state } = this.openTable();
    this.openTable().checkAtHand();
    if (!loaded) throw new InputError(state.error ?? `${state.fileName} is still being read.`);
    if (!this.present) throw new InputError('Pick the column to predict first.');
    return { present: this.present, summary: loaded.summary };
  }

  /** Follows a change of the table, the design or the memory budget, which decides how many rows are used. */
  refresh(replan = false): void {
    const { design, comparison, data, planning } = this;
    const table = this.table?.loaded ?? null;
    const versions = data.follow(table, design);
    const present = (this.present =
      table && design.target !== ''
        ? {
            analysis: { source: table.source, fingerprint: table.summary.fingerprint, design },
            key: analysisKey(table, design, versions, this.jobs.worker.limits.memory),
          }
        : null);
    if (data.hindrance)
      planning.halt(data.hindrance, comparison.studied?.key === present?.key ? comparison.study : null);
    else planning.follow({ table, design, present }, replan);
    this.searching.stopUnless(present?.key ?? null);
    comparison.rejudging.follow(present);
    this.changed();
  }
}
