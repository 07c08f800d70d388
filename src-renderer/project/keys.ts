import { COMMANDS } from '../commands';
import { onShortcut } from '../frame/shortcuts';
import { isTyping } from './undo.svelte';

const SAVING = [onShortcut('S', COMMANDS.save), onShortcut('S', COMMANDS.saveAs, { shift: true })];

const UNDOING = [
  onShortcut('Z', COMMANDS.undo),
  onShortcut('Z', COMMANDS.redo, { shift: true }),
  onShortcut('Y', COMMANDS.redo),
];

/** Hears keys before the control that has the focus, since a list to pick from opens on any letter. */
export function projectKeys(event: KeyboardEvent): void {
  // A text field has an undo of its own.
  for (const shortcut of isTyping() ? SAVING : [...SAVING, ...UNDOING]) shortcut(event);
  if (event.defaultPrevented) event.stopPropagation();
}
