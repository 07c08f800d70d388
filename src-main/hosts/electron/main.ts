import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, dialog } from 'electron';
import { toFailure } from '$shared/errors';
import { App } from '../../app/app';
import { Preferences } from '../../app/preferences';
import { userDataFolder } from '../../app/runtime/installation';
import { APP_ID } from './identity';
import { setMenu } from './menu';
import { registerScheme, servePage } from './page';
import { utilityChild } from './utility-child';
import { openWindow, type OpenWindow } from './window';

/** When Electron is run on a folder, that folder comes before the file. Linux launchers may pass a URL. */
function fileInArguments(): string | undefined {
  const file = process.argv.filter((argument) => !argument.startsWith('-'))[process.defaultApp ? 2 : 1];
  return file && (file.startsWith('file://') ? fileURLToPath(file) : resolve(file));
}

/** Returns what brings the window forward, with a file open in it if one is given. */
function start(): (file?: string) => void {
  const preferences = new Preferences(userDataFolder());
  const coppice = new App(utilityChild, preferences);
  // Not any window will do: a PDF is printed from a hidden one.
  let open: OpenWindow | undefined;
  const forward = (): OpenWindow => {
    if (!open || open.window.isDestroyed()) return (open = openWindow(coppice, preferences));
    if (open.window.isMinimized()) open.window.restore();
    open.window.focus();
    return open;
  };
  servePage();
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  // On macOS the menu outlives the window.
  setMenu((name) => void forward().listening.then(() => coppice.command(name)));
  app.on('activate', () => forward());
  app.on('will-quit', () => coppice.dispose());
  return (file) => {
    const { window } = forward();
    try {
      if (file) coppice.calls.openFile(file);
    } catch (error) {
      void dialog.showMessageBox(window, { type: 'warning', message: toFailure(error).message });
    }
  };
}

// All of this has to happen before `ready`, which a top-level `await` would hold up for ever.
mkdirSync(userDataFolder(), { recursive: true, mode: 0o700 });
app.setPath('userData', userDataFolder());
const file = fileInArguments();
if (app.requestSingleInstanceLock({ file })) {
  registerScheme();
  const started = app.whenReady().then(start);
  const show = (path: unknown): void =>
    void started.then((showWindow) => showWindow(typeof path === 'string' ? path : undefined));
  show(file);
  app.on('open-file', (event, path) => {
    event.preventDefault();
    show(path);
  });
  // Its arguments may have been reordered, so the second instance sends the path apart.
  app.on('second-instance', (_event, _argv, _folder, data) => show((data as { file?: unknown } | null)?.file));
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
} else {
  app.quit();
}
