import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, vi } from 'vitest';
import { InputError } from '$shared/errors';
import { connect } from '$shared/rpc';
import { App } from '../../../../src-main/app/app';
import { Preferences } from '../../../../src-main/app/preferences';
import { channelPair, scriptedWorker, settle } from '../scripted-worker';

export let folder, worker, main, state, sent;
let app;

export const file = (name) => {
  writeFileSync(join(folder, name), 'x,y\n');
  return join(folder, name);
};
export const refuse = (message) => () => Promise.reject(new InputError(message));
const column = (name, type = 'numeric') => ({ name, type, missing: 0, distinct: 50, identifier: false });
export const summaryOf = (_job, { path, options }) => ({
  rows: 100,
  columns: ['x', 'y', 'Status'].map((name) => column(name, options.columns?.find((c) => c.name === name)?.type)),
  dialect: { separator: options.separator ?? ',' },
  notices: [],
  fingerprint: path,
});
export const model = (kind) => state.models.find((entry) => entry.kind === kind);
export const withResults = () => state.models.filter(({ result }) => result).map(({ kind }) => kind);

export async function act(call) {
  const answer = await call;
  await settle();
  return answer;
}

export async function finish({ args: [job, , recipes], tell, resolve } = worker.last('compare')) {
  recipes.forEach((recipe, place) => tell.finished(job, place, { job, ...recipe }, { of: recipe.kind }));
  await act(resolve());
}

export async function openAndPick() {
  await act(main.openFile(file('loans.csv')));
  await act(main.setDesign({ target: 'y' }));
}

export async function compared() {
  await openAndPick();
  await act(main.run());
  await finish();
}

/** Gives each test of the calling file a new app, with a scripted worker behind it and `main` and `state` as its window. */
export function useScriptedApp() {
  beforeEach(async () => {
    folder = mkdtempSync(join(tmpdir(), 'coppice-test-'));
    worker = scriptedWorker({
      preview: () => ({ names: ['x', 'y'] }),
      load: summaryOf,
      health: () => [],
      study: (_job, { design }) => ({ target: design.target, folds: design.folds }),
    });
    app = new App(worker.start, new Preferences(folder));
    const [near, far] = channelPair();
    app.attach(near);
    sent = [];
    main = connect(far, { changed: (parts) => void (sent.push(parts), Object.assign(state, parts)) });
    state = await main.state();
  });

  afterEach(() => {
    app.dispose();
    vi.useRealTimers();
    rmSync(folder, { recursive: true, maxRetries: 3 });
  });
}
