import { BrowserWindow, clipboard, nativeImage, screen, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { z } from 'zod';
import { toFailure } from '$shared/errors';
import type { App } from '../../app/app';
import type { Preferences } from '../../app/preferences';
import { builtFile } from '../../app/runtime/installation';
import { writeWhole } from '../../io/files';
import { CHANNELS, type Outcome } from './channels';
import { chooseModel, chooseOutput, chooseTable } from './dialogs';
import icon from './icon.png?inline';
import { guardLeaving } from './leaving';
import { showInMenu } from './menu';
import { PAGE_URL } from './page';
import { savePdf } from './pdf';

export interface OpenWindow {
  window: BrowserWindow;
  /** Settles once the page can take a menu's command. */
  listening: Promise<void>;
}

const saveArguments = z.tuple([z.string(), z.instanceof(Uint8Array)]);
const menuState = z.object({ undo: z.string(), redo: z.string(), embeds: z.enum(['no', 'yes', 'must']).nullable() });

/** Only our own page, in the top frame, is listened to. The frame is null if it has gone. */
const fromOurPage = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean =>
  senderFrame?.parent === null && senderFrame.url.startsWith(PAGE_URL);

function connectWindow(window: BrowserWindow, coppice: App, preferences: Preferences): void {
  const { webContents } = window;
  const detach = coppice.attach({
    send(message) {
      if (!webContents.isDestroyed()) webContents.send(CHANNELS.message, message);
    },
    listen: (receive) =>
      webContents.ipc.on(CHANNELS.message, (event, message) => {
        if (fromOurPage(event)) receive(message);
      }),
  });
  window.on('closed', detach);

  const handle = (channel: string, answer: (args: unknown[]) => Promise<unknown>): void =>
    webContents.ipc.handle(channel, async (event, ...args): Promise<Outcome<unknown>> => {
      if (!fromOurPage(event)) return { ok: false, error: 'Refused.' };
      try {
        return { ok: true, value: await answer(args) };
      } catch (error) {
        return { ok: false, error: toFailure(error).message };
      }
    });
  handle(CHANNELS.chooseTable, ([orProject]) => chooseTable(window, preferences, orProject === true));
  handle(CHANNELS.showInMenu, async ([state]) => showInMenu(menuState.parse(state)));
  handle(CHANNELS.chooseModel, () => chooseModel(window, preferences));
  handle(CHANNELS.chooseOutput, ([name]) => chooseOutput(window, preferences, z.string().parse(name)));
  handle(CHANNELS.print, async ([address, name]) => {
    const path = await chooseOutput(window, preferences, z.string().parse(name));
    if (path !== null) await coppice.saves.watch(savePdf(z.string().parse(address), path));
  });
  handle(CHANNELS.clipboardText, async () => clipboard.readText());
  handle(CHANNELS.save, async (args) => {
    const [name, bytes] = saveArguments.parse(args);
    const path = await chooseOutput(window, preferences, name);
    if (path !== null) await coppice.saves.watch(writeWhole(path, [bytes]));
    return path !== null;
  });
}

export function openWindow(coppice: App, preferences: Preferences): OpenWindow {
  // A laptop's scaled screen may be smaller than the least that we would ask for.
  const room = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    title: 'Coppice',
    icon: nativeImage.createFromDataURL(icon),
    width: Math.min(1360, room.width),
    height: Math.min(860, room.height),
    minWidth: Math.min(1100, room.width),
    minHeight: Math.min(700, room.height),
    show: false,
    webPreferences: {
      preload: builtFile('preload/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webSecurity: true,
      spellcheck: false,
    },
  });
  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.on('preload-error', (_event, path, error) => console.error(`${path} failed:`, error));
  // The state is main's, so a page that died comes back as it was.
  webContents.on('render-process-gone', (_event, { reason }) => {
    if (['crashed', 'oom', 'killed'].includes(reason)) setImmediate(() => window.isDestroyed() || webContents.reload());
  });
  connectWindow(window, coppice, preferences);
  guardLeaving(window, coppice);
  // The page's first message asks for the state, which is answered first.
  const listening = new Promise<void>((resolve) => webContents.ipc.once(CHANNELS.message, () => setImmediate(resolve)));
  window.once('ready-to-show', () => window.show());
  window.loadURL(PAGE_URL).catch((error: unknown) => console.error('The page did not load:', error));
  return { window, listening };
}
