import { vi } from 'vitest';
import { App } from '../../../src-main/app/app';
import { Preferences } from '../../../src-main/app/preferences';

/** An app over a folder of user's data. `state` is always the present one. */
export function appOn(userData, startChild) {
  const app = new App(startChild, new Preferences(userData));
  const state = () => app.calls.state();
  return {
    main: app.calls,
    state,
    model: (name) => state().models.find((model) => model.name === name || model.kind === name),
    until: (isSo) => vi.waitUntil(() => isSo(state()), { timeout: 50_000, interval: 10 }),
    quit: () => app.dispose(),
  };
}
