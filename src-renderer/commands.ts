import { InputError } from '$shared/errors';
import type { MenuCommand } from '$shared/protocol';
import { bridge } from './bridge';
import { view } from './data/view.svelte';
import { oneTable } from './frame/one-table';
import { saveReport } from './report/save';
import { app, attempt, main } from './store.svelte';

/** In characters. The text travels to main as one message. */
const MOST_PASTED = 30_000_000;

function showTable(): void {
  view.reset();
  app.screen = 'data';
}

export async function openTable(path: string | null | Promise<string | null>): Promise<void> {
  await attempt(async () => {
    const chosen = await path;
    if (chosen !== null) await main.openFile(chosen).then(showTable);
  });
}

export async function openSample(id: string): Promise<void> {
  await attempt(main.openSample(id).then(showTable));
}

export async function openDropped(files: FileList): Promise<void> {
  await attempt(async () => {
    if (files.length > 0) await openTable(bridge.pathOf(...oneTable([...files], 'Drop')));
  });
}

/** Without `text`, the clipboard is asked for it. */
export async function openPasted(text?: string): Promise<void> {
  await attempt(async () => {
    text ??= await bridge.clipboardText();
    if (text.length > MOST_PASTED) throw new InputError('That is too much to paste. Save it as a file, and open that.');
    await main.openPasted(text).then(showTable);
  });
}

async function runAll(): Promise<void> {
  await attempt(async () => {
    await main.run();
    app.screen = 'compare';
  });
}

/** What the menu, the keyboard and the buttons all do. */
export const COMMANDS: Record<MenuCommand, () => Promise<unknown>> = {
  open: () => openTable(bridge.chooseTable()),
  run: runAll,
  saveReport: () => attempt(saveReport),
};
