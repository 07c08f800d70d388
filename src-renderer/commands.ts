import { InputError } from '$shared/errors';
import type { MenuCommand } from '$shared/protocol';
import { bridge } from './bridge';
import { view } from './data/view.svelte';
import { saveReport } from './report/save';
import { app, attempt, main } from './store.svelte';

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
    if (files.length > 1) throw new InputError('Drop one file at a time.');
    if (files.length === 1) await openTable(bridge.pathOf(files[0]));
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
