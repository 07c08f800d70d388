import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand, MenuState } from '$shared/protocol';

const LONGEST_LABEL = 70;

let command: (name: MenuCommand) => void;

/** A step's name holds users' text, in which a single ampersand would vanish. */
const literal = (label: string): string =>
  (label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL)}…` : label).replaceAll('&', '&&');

export function setMenu(oncommand: typeof command): void {
  command = oncommand;
  showInMenu({ undo: 'Undo', redo: 'Redo', embeds: null });
}

export function showInMenu({ undo, redo, embeds }: MenuState): void {
  const mac = process.platform === 'darwin';
  const only = (condition: boolean, item: Item): Item[] => (condition ? [item] : []);
  const item = (id: MenuCommand, label: string, key: string): Item => ({
    id,
    label,
    accelerator: `CmdOrCtrl+${key}`,
    click: () => command(id),
  });
  const template: Item[] = [
    ...only(mac, { role: 'appMenu' }),
    {
      label: '&File',
      submenu: [
        item('open', '&Open…', 'O'),
        { type: 'separator' },
        { ...item('save', '&Save', 'S'), enabled: embeds !== null },
        { ...item('saveAs', 'Save &As…', 'Shift+S'), enabled: embeds !== null },
        {
          label: '&Include the Data',
          type: 'checkbox',
          checked: embeds === 'yes' || embeds === 'must',
          enabled: embeds === 'yes' || embeds === 'no',
          click: () => command('embedData'),
        },
        { type: 'separator' },
        item('saveReport', 'Save &Report…', 'E'),
        { type: 'separator' },
        { role: mac ? 'close' : 'quit' },
      ],
    },
    {
      label: '&Edit',
      submenu: [
        // The page knows whether a text field, the tree studio or the project is meant.
        item('undo', literal(undo), 'Z'),
        item('redo', literal(redo), 'Shift+Z'),
        { type: 'separator' },
        { role: 'cut' },
        { role: 'copy' },
        { role: 'paste' },
        { role: 'selectAll' },
      ],
    },
    {
      label: '&View',
      submenu: [
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { type: 'separator' },
        { role: 'togglefullscreen' },
        ...only(!app.isPackaged, { role: 'toggleDevTools' }),
      ],
    },
    { label: '&Models', submenu: [item('run', '&Run', 'Enter')] },
    ...only(mac, { role: 'windowMenu' }),
    {
      role: 'help',
      label: '&Help',
      submenu: [
        { label: 'Coppice &Help', accelerator: 'F1', click: () => command('help') },
        { label: '&Keyboard Shortcuts', click: () => command('shortcuts') },
        ...only(!mac, { label: '&About Coppice', click: () => command('about') }),
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
