import { DEFAULT_DESIGN } from '$shared/analysis';
import { toFailure } from '$shared/errors';
import type { AppState, MainCalls, MenuCommand, ModelEntry, WindowNotices } from '$shared/protocol';
import { DEFAULT_REPORT } from '$shared/report-sections';
import { connect } from '$shared/rpc';
import { bridge } from './bridge';
import { keepingUnchanged } from './unchanged';

export type ScreenName = 'start' | 'data' | 'models' | 'tree' | 'compare' | 'explain' | 'lab' | 'deliver';

/** Main's state, each part replaced whole when it changes, and what the window adds to it. */
class App implements AppState {
  samples = $state.raw<AppState['samples']>([]);
  recent = $state.raw<AppState['recent']>([]);
  recoverable = $state.raw<AppState['recoverable']>([]);
  project = $state.raw<AppState['project']>(null);
  nextSteps = $state.raw<AppState['nextSteps']>({ undo: null, redo: null });
  data = $state.raw<AppState['data']>(null);
  waiting = $state.raw<AppState['waiting']>(null);
  design = $state.raw<AppState['design']>({ ...DEFAULT_DESIGN, target: '' });
  plan = $state.raw<AppState['plan']>(null);
  health = $state.raw<AppState['health']>({ status: 'checking', findings: [] });
  models = $state.raw<ModelEntry[]>([]);
  progress = $state.raw<AppState['progress']>([]);
  curves = $state.raw<AppState['curves']>([]);
  sweeps = $state.raw<AppState['sweeps']>([]);
  added = $state.raw<AppState['added']>([]);
  report = $state.raw<AppState['report']>(DEFAULT_REPORT);
  study = $state.raw<AppState['study']>(null);
  search = $state.raw<AppState['search']>(null);
  jobs = $state.raw<AppState['jobs']>([]);

  screen = $state<ScreenName>('start');
  /** The model last looked at, which a screen shows first if it can. */
  modelId = $state<string | null>(null);
  /** Messages of failed actions, until they are closed or the user does something else. */
  errors = $state.raw<string[]>([]);
  /** Says for a few seconds what an action did, where that may not be in sight. */
  news = $state.raw<{ message: string; undoable: boolean } | null>(null);

  /** How the present design divides the table. `study` is the one that the results belong to. */
  plannedStudy = $derived(this.plan && 'study' in this.plan ? this.plan.study : null);
  planError = $derived(this.plan && 'error' in this.plan ? this.plan.error : null);
  canRun = $derived(Boolean(this.data?.summary && this.design.target && !this.project?.trouble));
}

export const app = new App();

let obey: (name: MenuCommand) => void = () => {};

/** The parts of the state that can be shown ahead of main. */
type Editable = Pick<AppState, 'data' | 'design' | 'models'>;
type Edit = (state: Editable) => Partial<Editable>;

let confirmed: Editable = { data: app.data, design: app.design, models: app.models };
let unconfirmed: Edit[] = [];

function receive(changed: Partial<AppState>): void {
  const latest = { ...confirmed, ...changed };
  confirmed = { data: latest.data, design: latest.design, models: latest.models };
  const edited = unconfirmed.reduce((state, edit) => ({ ...state, ...edit(state) }), confirmed);
  const { models, ...parts } = { ...changed, ...edited };
  // A file can also be opened from outside the window, by the command line or the desktop.
  const opened = parts.project && parts.project.id !== app.project?.id;
  if (opened && models.some(({ result }) => result)) app.screen = 'compare';
  else if (parts.data && parts.data.fileName !== app.data?.fileName) app.screen = 'data';
  for (const [name, part] of Object.entries(parts)) {
    Object.assign(app, { [name]: keepingUnchanged(app[name as keyof AppState], part) });
  }
  const fractions = new Map(app.progress.map(({ modelId, fraction }) => [modelId, fraction]));
  const entries = models.map((model) => ({ ...model, progress: fractions.get(model.id) ?? null }));
  app.models = keepingUnchanged(app.models, entries);
}

/** Shows what `call` will do until main has answered it, and from then on what it did. */
export function showAhead(call: Promise<void>, edit: Edit): Promise<void> {
  unconfirmed.push(edit);
  receive({});
  return call.finally(() => {
    unconfirmed = unconfirmed.filter((other) => other !== edit);
    receive({});
  });
}

/** Arguments have to survive cloning: pass `$state.snapshot` of anything deeply reactive. */
export const main = connect<MainCalls, WindowNotices>(
  { send: (message) => bridge.send(message), listen: (hear) => bridge.listen(hear) },
  { changed: receive, command: (name) => obey(name) },
);

bridge.onLost?.((lost) => {
  main.$rejectPendingCalls(({ reject }) => reject(lost));
  app.jobs = [];
  showError(lost);
});

/** Fetches main's state, and from then on passes the menu's commands to `oncommand`. */
export async function startStore(oncommand: typeof obey): Promise<void> {
  obey = oncommand;
  receive(await main.state());
}

export function showError(error: unknown): void {
  const { kind, message } = toFailure(error);
  if (kind !== 'cancelled' && !app.errors.includes(message)) app.errors = [...app.errors, message];
}

export function tell(message: string, { undoable = false } = {}): void {
  app.news = { message, undoable };
}

/** Runs an action of the user's. If it fails, the reason is shown and the result is undefined. */
export async function attempt<T>(action: Promise<T> | (() => T | Promise<T>)): Promise<T | undefined> {
  app.errors = [];
  app.news = null;
  try {
    return await (typeof action === 'function' ? action() : action);
  } catch (error) {
    showError(error);
  }
}

/** False if the user cancels, or if it fails, which is shown. */
export async function saveFile(name: string, bytes: Uint8Array): Promise<boolean> {
  return (await attempt(() => bridge.save(name, bytes))) ?? false;
}

/**
 * Asks where to save, has `write` make the file there by way of main, and hands it to the user. `place` is what to
 * tell them: the path, or null if the browser downloaded it. Undefined if they cancel, or if it fails, which is shown.
 */
export function saveByPath<Result>(
  suggestedName: string,
  write: (path: string) => Promise<Result>,
): Promise<{ result: Result; place: string | null } | undefined> {
  return attempt(async () => {
    const path = await bridge.chooseOutput(suggestedName);
    if (path === null) return;
    const result = await write(path);
    bridge.download?.(path);
    return { result, place: bridge.download ? null : path };
  });
}
