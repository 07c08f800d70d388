const onMac = navigator.userAgent.includes('Macintosh');

/** How to write the shortcut that has this key. */
export const shortcutLabel = (key: string, { shift = false } = {}): string =>
  onMac ? `${shift ? '⇧' : ''}⌘${key}` : `Ctrl+${shift ? 'Shift+' : ''}${key}`;

/** A keydown listener that calls `action` for Ctrl, or ⌘, with this key. */
export function onShortcut(key: string, action: () => unknown, { shift = false } = {}): (event: KeyboardEvent) => void {
  return (event) => {
    if (!(onMac ? event.metaKey : event.ctrlKey) || event.altKey || event.shiftKey !== shift) return;
    // Some layouts need Shift for the digits, so those go by their place on the keyboard.
    if (event.key.toLowerCase() !== key.toLowerCase() && event.code !== `Digit${key}`) return;
    event.preventDefault();
    action();
  };
}

/** A combobox opens its list at any key. Given the props of its input, this keeps the keys of shortcuts from it. */
export const exceptShortcuts =
  ({ onkeydown }: Record<string, unknown>) =>
  (event: KeyboardEvent): void => {
    if (!event.ctrlKey && !event.metaKey) (onkeydown as (event: KeyboardEvent) => void)(event);
  };
