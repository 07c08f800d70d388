import { setTimeout as sleep } from 'node:timers/promises';
import { app, dialog, type BrowserWindow, type Event } from 'electron';
import type { App } from '../../app/app';

/** Most saves end within this time, and the user is asked nothing. */
const QUIET_MILLISECONDS = 1000;

/** Holds back closing and quitting while a file is being written, or while they would lose work. */
export function guardLeaving(window: BrowserWindow, coppice: App): void {
  const keepingError = (): string | null | undefined => coppice.calls.state().project?.keepingError;

  async function insists(message: string, detail: string, signal?: AbortSignal): Promise<boolean> {
    const buttons = ['Stay open', 'Close anyway'];
    const options = { message, detail, buttons, defaultId: 0, cancelId: 0, noLink: true, signal };
    return (await dialog.showMessageBox(window, { type: 'warning', ...options })).response === 1;
  }

  async function mayLeave(): Promise<boolean> {
    const ended = new AbortController();
    const saved = coppice.saves.succeeded().finally(() => ended.abort());
    await Promise.race([saved, sleep(QUIET_MILLISECONDS)]);
    if (!ended.signal.aborted) {
      const detail = 'Coppice closes once it is whole. If you close now, it is not saved.';
      const answer = await insists('A file is still being written.', detail, ended.signal);
      if (!ended.signal.aborted) return answer;
    }
    // The page shows why it failed.
    if (!(await saved)) return false;
    const error = keepingError();
    return !error || insists('Your changes will be lost unless you save the project.', error);
  }

  let asking = false;
  let agreed = false;
  const holding =
    (leave: () => void) =>
    (event: Event): void => {
      if (agreed || !(coppice.saves.busy || keepingError())) return;
      event.preventDefault();
      if (asking) return;
      asking = true;
      void mayLeave().then((answer) => {
        [asking, agreed] = [false, answer];
        if (agreed) leave();
      });
    };
  const beforeQuit = holding(() => app.quit());
  const beforeClose = holding(() => window.close());
  app.on('before-quit', beforeQuit);
  window.on('close', beforeClose);
  window.on('closed', () => app.off('before-quit', beforeQuit));
  // Windows logs out and shuts down with no `will-quit`.
  window.on('session-end', () => coppice.dispose());
}
