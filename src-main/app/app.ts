import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '$shared/errors';
import { isProjectFile } from '$shared/project';
import type { AppState, MainCalls, MenuCommand, WindowNotices } from '$shared/protocol';
import type { Limits, Storage } from '$shared/resources';
import { connect, type Channel } from '$shared/rpc';
import type { UndoRequests } from '$shared/undo';
import { cacheUse, clearCache } from '../io/cache/folder';
import { dropLeftovers } from '../io/leftovers';
import { pastedPath } from '../io/import/pasted';
import { samplePath, SAMPLES } from '../io/samples';
import { commandFor } from './command';
import { Desk } from './desk';
import { Jobs } from './jobs';
import { Projects } from './keeping/requests';
import type { Preferences } from './preferences';
import type { Project } from './project';
import { withCheckedArguments } from './requests/arguments';
import { diagnosisQuestions } from './requests/diagnosis';
import { effectQuestions } from './requests/effects';
import { exportRequests } from './requests/export';
import { importanceQuestions } from './requests/importance';
import { labQuestions } from './requests/lab';
import { projectPlace } from './requests/project-place';
import { reasonsQuestions } from './requests/reasons';
import { reportRequests } from './requests/report';
import { scoringRequests } from './requests/scoring';
import { testSheets } from './requests/test-sheets';
import { whatIfQuestions } from './requests/what-if';
import { cachePlace, usualMemory } from './runtime/resources';
import type { StartChild } from './runtime/worker-client';
import { Saves } from './saves';
import { Undo } from './undo';

/** The application that every host with a window runs. It owns the state; windows come and go. */
export class App {
  readonly calls: MainCalls;
  readonly saves = new Saves();
  private readonly jobs: Jobs;
  private readonly desk: Desk;
  private readonly projects: Projects;
  private readonly undo: Undo;
  private readonly windows = new Set<WindowNotices>();
  private published: AppState;
  private publishing = false;

  constructor(
    startChild: StartChild,
    private readonly preferences: Preferences,
    asked: Limits = {},
  ) {
    this.jobs = new Jobs(startChild, this.changed);
    const { memory, cache = true } = preferences.limits;
    this.jobs.worker.setLimits({ memory: asked.memory ?? memory, cache: cache && asked.cache !== false });
    const copies = join(preferences.userDataFolder, 'working-copies');
    this.desk = new Desk(copies, () => void this.projects.list(), this.jobs, this.changed);
    this.projects = new Projects(this.desk, preferences, this.jobs, this.changed);
    this.undo = new Undo(() => this.project, this.changed);
    this.published = this.state();
    this.calls = withCheckedArguments(this.saves.watching(this.undo.recording(this.handlers())));
    this.jobs.worker.warm();
    void dropLeftovers(tmpdir());
  }

  /** Serves a window, until the returned function is called. */
  attach(channel: Channel): () => void {
    const window = connect<WindowNotices, MainCalls>(channel, this.calls, ['changed', 'command']);
    this.windows.add(window);
    return () => void this.windows.delete(window);
  }

  command(name: MenuCommand): void {
    for (const window of this.windows) window.command(name);
  }

  dispose(): void {
    this.windows.clear();
    this.desk.close();
    this.jobs.worker.dispose();
  }

  private get project(): Project {
    return this.desk.project;
  }

  private handlers(): Omit<MainCalls, keyof UndoRequests> {
    const changing =
      <Args extends unknown[], Result>(call: (...args: Args) => Result) =>
      (...args: Args): Result => {
        this.changed();
        return call(...args);
      };
    const { worker } = this.jobs;
    return {
      ...importanceQuestions(this.jobs, (id) => this.project.modelSource(id)),
      ...diagnosisQuestions(this.jobs, (id) => this.project.modelSource(id)),
      ...effectQuestions(this.jobs, (id) => this.project.modelSource(id)),
      ...reasonsQuestions(this.jobs, (id) => this.project.modelSource(id)),
      ...exportRequests(this.jobs, (id) => this.project.modelFile(id)),
      ...scoringRequests(this.jobs, () => this.project),
      state: () => this.state(),
      ...whatIfQuestions(this.jobs, () => this.project),
      ...this.projects.requests(),
      openFile: (path) => this.openFile(resolve(path)),
      ...labQuestions(this.jobs, () => this.project.analysis()),
      openPasted: async (text) => this.desk.open(await pastedPath(text), () => {}),
      projectPlace: (typed) => projectPlace(typed, this.preferences.recent),
      openSample: (id) => this.openSample(id),
      returnToWaiting: changing(() => this.desk.returnToWaiting()),
      setImportOptions: (options) => this.desk.read(options),
      page: (range) => this.project.openTable().page(range),
      tryFormula: (step, place) => this.project.openTable().tryFormula(step, place),
      setDesign: (change) => this.project.setDesign(change),
      testSheets: () => testSheets(this.jobs, this.project.choices().design),
      command: (id) => commandFor(this.project, this.state(), worker.limits, id),
      checkHealth: () => this.project.checkHealth(),
      setPositive: changing((name) => this.project.comparison.setPositive(name)),
      addModel: changing((kind) => this.project.comparison.models.add(kind).id),
      copyModel: changing((id) => this.project.comparison.models.copy(id).id),
      changeModel: changing((id, change) => this.project.comparison.change(id, change)),
      setThreshold: changing((id, threshold) => this.project.setThreshold(id, threshold)),
      removeModel: changing((id) => this.project.comparison.remove(id)),
      run: (ids) => this.project.run(ids),
      sweep: (...request) => this.project.sweep(...request),
      useSweptValue: (...choice) => this.project.useSweptValue(...choice),
      findBest: (seconds) => this.project.findBest(seconds),
      endJob: (id) => this.jobs.end(id),
      tree: (id) => this.project.comparison.models.all.find((model) => model.id === id)?.outcome?.tree ?? null,
      memberTree: (id, place) => this.project.memberTree(id, place),
      grownTree: (id) => worker.call('grownTree', this.project.treeSource(id)),
      editedTree: (id, shape) => worker.call('editedTree', this.project.treeSource(id), shape),
      competition: (id, node) => worker.call('competition', this.project.treeSource(id), node),
      profile: (id, ...rest) => worker.call('profile', this.project.treeSource(id), ...rest),
      candidates: (id, ...rest) => worker.call('candidates', this.project.treeSource(id), ...rest),
      nodePage: (id, ...rest) => worker.call('nodePage', this.project.treeSource(id), ...rest),
      setDraft: changing((id, shape) => this.project.history(id).add(shape)),
      moveDraft: changing((id, steps) => this.project.history(id).move(steps)),
      keepTree: changing((id, shape) => this.project.keepTree(id, shape)),
      stability: (id, draw) => {
        const tree = this.project.treeSource(id);
        return this.jobs.ask('Checking stability', (job) => job.call('stability', job.id, tree, draw));
      },
      measurePermutation: (id) => this.project.measurePermutation(id),
      proximities: (id) => {
        const forest = this.project.forestSource(id);
        return this.jobs.ask('Measuring proximities', (job) => job.call('proximities', job.id, forest));
      },
      neighbours: (id, row) => this.project.neighbours(id, row),
      storage: () => this.storage(),
      setLimits: (change) => this.setLimits(change),
      clearCache: () => worker.call('cached').then(() => clearCache(cachePlace())),
      addView: changing((view) => this.project.added.add(view)),
      removeView: changing((id) => this.project.added.remove(id)),
      ...reportRequests(this.jobs, () => this.project, this.changed),
    };
  }

  private openFile(path: string): void {
    if (isProjectFile(path)) this.projects.openInBackground(path);
    else this.desk.open(path, () => this.preferences.addRecent(path));
  }

  private async openSample(id: string): Promise<void> {
    const sample = SAMPLES.find((candidate) => candidate.id === id);
    if (!sample) throw new InputError(`There is no sample "${id}".`);
    this.desk.open(await samplePath(id), (project) => project.suggestTarget(sample.target));
  }

  private storage(): Storage {
    const { memory = usualMemory(), cache = true } = this.jobs.worker.limits;
    return { memory, usualMemory: usualMemory(), cache: cacheUse(cachePlace()), caching: cache };
  }

  private setLimits({ memory, cache }: Parameters<MainCalls['setLimits']>[0]): void {
    const change = {
      ...(memory !== undefined && { memory: memory ?? undefined }),
      ...(cache !== undefined && { cache }),
    };
    this.preferences.setLimits({ ...this.preferences.limits, ...change });
    this.jobs.worker.setLimits({ ...this.jobs.worker.limits, ...change });
    this.project.refresh();
  }

  private state(): AppState {
    return {
      samples: SAMPLES,
      recent: this.preferences.recent.map((path) => ({ path, name: basename(path) })),
      recoverable: this.projects.recoverable,
      project: this.project.keeper.state(),
      waiting: this.desk.waiting,
      ...this.project.state(),
      nextSteps: this.undo.next,
      jobs: this.jobs.list(),
    };
  }

  /** Changes are sent together, in a microtask, so that a window has them before the answer to its call. */
  private readonly changed = (): void => {
    if (this.publishing) return;
    this.publishing = true;
    queueMicrotask(() => {
      this.publishing = false;
      this.desk.keep();
      const state = this.state();
      const parts = Object.entries(state).filter(
        ([name, part]) => !isDeepStrictEqual(part, this.published[name as keyof AppState]),
      );
      this.published = state;
      if (parts.length > 0) for (const window of this.windows) window.changed(Object.fromEntries(parts));
    });
  };
}
