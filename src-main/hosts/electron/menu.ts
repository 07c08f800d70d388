import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '$shared/protocol';

export function setMenu(command: (name: MenuCommand) => void): void {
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
        item('saveReport', '&Save Report…', 'S'),
        { type: 'separator' },
        { role: mac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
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
    mac ? { role: 'windowMenu' } : { label: '&Help', submenu: [{ role: 'about' }] },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
