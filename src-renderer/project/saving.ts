import { PROJECT_EXTENSION } from '$shared/project';
import { bridge } from '../bridge';
import { app, attempt, main, saveByPath, tell } from '../store.svelte';
import { isTyping } from './undo.svelte';

/** A browser has no Save dialog that gives a path, so the page brings its own. */
export const placeDialog = { open: (): void => {} };

export const suggestedName = (): string => `${app.project?.name}.${PROJECT_EXTENSION}`;

/** A field applies its value when it loses the focus. */
export function applyTyping(): void {
  const field = document.activeElement;
  if (!isTyping() || !(field instanceof HTMLElement)) return;
  field.blur();
  field.focus();
}

export async function saveProjectAs(): Promise<void> {
  if (!app.project) return tell('There is nothing to save until a table has been read.');
  applyTyping();
  if (bridge.download) placeDialog.open();
  else await saveByPath(suggestedName(), (path) => main.saveProject(path));
}

export async function saveProject(): Promise<void> {
  if (!app.project?.file) return saveProjectAs();
  applyTyping();
  await attempt(main.saveProject());
}

export async function downloadProject(): Promise<void> {
  const name = suggestedName();
  if (await saveByPath(name, (path) => main.saveProject(path)))
    tell(`${name} went to your browser’s downloads. It is a copy: later changes are not saved to it.`);
}

export async function toggleEmbedding(): Promise<void> {
  await attempt(main.embedData(app.project?.embeds === 'no'));
}
