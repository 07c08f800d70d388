import { InputError } from '$shared/errors';
import { isProjectFile } from '$shared/project';
import type { MenuCommand } from '$shared/protocol';
import { bridge } from './bridge';
import { view } from './data/view.svelte';
import { oneTable } from './frame/one-table';
import { openHelp } from './help/request.svelte';
import { applyTyping, saveProject, saveProjectAs, toggleEmbedding } from './project/saving';
import { undoing } from './project/undo.svelte';
import { saveReport } from './report/save';
import { app, attempt, main } from './store.svelte';

/** In characters. The text travels to main as one message. */
const MOST_PASTED = 30_000_000;

function showTable(): void {
  view.reset();
  app.screen = 'data';
}

function showProject(): void {
  view.reset();
  app.screen = app.models.some(({ result }) => result) ? 'compare' : 'data';
}

export async function recoverProject(id: string): Promise<void> {
  await attempt(main.recoverProject(id).then(showProject));
}

/** Of a table or a project. */
export async function openPath(path: string | null | Promise<string | null>): Promise<void> {
  await attempt(async () => {
    const chosen = await path;
    if (chosen === null) return;
    await (isProjectFile(chosen) ? main.openProject(chosen).then(showProject) : main.openFile(chosen).then(showTable));
  });
}

export async function openSample(id: string): Promise<void> {
  await attempt(main.openSample(id).then(showTable));
}

export async function openDropped(files: FileList): Promise<void> {
  await attempt(async () => {
    if (files.length > 0) await openPath(bridge.pathOf(...oneTable([...files], 'Drop')));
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
  applyTyping();
  await attempt(async () => {
    await main.run();
    app.screen = 'compare';
  });
}

/** What the menu, the keyboard and the buttons all do. */
export const COMMANDS: Record<MenuCommand, () => Promise<unknown>> = {
  open: () => openPath(bridge.chooseTable(true)),
  save: saveProject,
  saveAs: saveProjectAs,
  embedData: toggleEmbedding,
  undo: async () => undoing.move('undo'),
  redo: async () => undoing.move('redo'),
  run: runAll,
  saveReport: () => attempt(saveReport),
  help: () => openHelp(),
  shortcuts: () => openHelp('keyboard'),
  about: () => openHelp('about'),
};
