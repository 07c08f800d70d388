import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '$shared/protocol';
import { CHANNELS, type Outcome } from './channels';

async function invoke<Value>(channel: string, ...args: unknown[]): Promise<Value> {
  const outcome = (await ipcRenderer.invoke(channel, ...args)) as Outcome<Value>;
  if (!outcome.ok) throw new Error(outcome.error);
  return outcome.value;
}

const bridge: Bridge<File> = {
  send: (message) => ipcRenderer.send(CHANNELS.message, message),
  // The event stays here: it would hand the page `ipcRenderer` itself.
  listen: (receive) => void ipcRenderer.on(CHANNELS.message, (_event, message) => receive(message)),
  chooseTable: (orProject) => invoke(CHANNELS.chooseTable, orProject),
  showInMenu: (state) => invoke(CHANNELS.showInMenu, state),
  chooseModel: () => invoke(CHANNELS.chooseModel),
  chooseOutput: (suggestedName) => invoke(CHANNELS.chooseOutput, suggestedName),
  async pathOf(file) {
    const path = webUtils.getPathForFile(file);
    if (path === '') throw new Error(`${file.name} is not a file on this computer. Save it first, then drop it.`);
    return path;
  },
  print: (address, suggestedName) => invoke(CHANNELS.print, address, suggestedName),
  clipboardText: () => invoke(CHANNELS.clipboardText),
  // A view would take its whole buffer along.
  save: (suggestedName, bytes) => invoke(CHANNELS.save, suggestedName, bytes.slice()),
};

contextBridge.exposeInMainWorld('coppice', bridge);
