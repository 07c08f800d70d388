import { InputError } from '$shared/errors';
import { PROJECT_EXTENSION } from '$shared/project';
import { TABLE_EXTENSIONS, type Bridge } from '$shared/protocol';
import { MODEL_EXTENSION } from '$shared/scoring';
import { decode, encode, ROUTES } from '$shared/wire';
import { oneTable } from './frame/one-table';
import { shortcutLabel } from './frame/shortcuts';
import { printInFrame } from './print-frame';

/** Long enough for the browser to have started the download. */
const DOWNLOAD_MILLISECONDS = 60_000;

const LOST = 'The connection to Coppice is lost. Reload this page, or start Coppice again if it has stopped.';

async function upload(file: File, beside?: string): Promise<string> {
  const address = `${ROUTES.upload}?${new URLSearchParams({ name: file.name, ...(beside && { beside }) })}`;
  const response = await fetch(address, { method: 'POST', body: file }).catch(() => {
    throw new InputError(`${file.name} could not be read. Is it a file, and is Coppice still running?`);
  });
  if (!response.ok) throw new InputError(`${file.name} could not be opened: ${await response.text()}`);
  return response.text();
}

async function pathOf(file: File, partner?: File): Promise<string> {
  const path = await upload(file);
  if (partner) await upload(partner, path);
  return path;
}

/** Several can be chosen, since a browser does not let on what lies beside a file. */
function chooseFiles(extensions: string[]): Promise<File[]> {
  const accept = extensions.map((extension) => `.${extension}`).join();
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple: true });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

function download(name: string, href: string): void {
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

async function chooseOutput(name: string): Promise<string> {
  const response = await fetch(`${ROUTES.download}?${new URLSearchParams({ name })}`, { method: 'POST' }).catch(() => {
    throw new Error(LOST);
  });
  if (!response.ok) throw new InputError(`${name} could not be saved: ${await response.text()}`);
  return response.text();
}

/** The window's side of the browser host. */
export function browserBridge(): Bridge<File> {
  const socket = new WebSocket(new URL(ROUTES.socket, location.href.replace(/^http/, 'ws')));
  const early: string[] = [];
  socket.addEventListener('open', () => early.splice(0).forEach((text) => socket.send(text)));
  return {
    send(message) {
      const text = encode(message);
      if (socket.readyState === WebSocket.CONNECTING) early.push(text);
      else if (socket.readyState === WebSocket.OPEN) socket.send(text);
      else throw new Error(LOST);
    },
    listen: (receive) => socket.addEventListener('message', (event) => receive(decode(event.data as string))),
    onLost: (lost) => socket.addEventListener('close', () => lost(new Error(LOST))),
    async chooseTable(orProject) {
      const files = await chooseFiles([...(orProject ? [PROJECT_EXTENSION] : []), ...TABLE_EXTENSIONS]);
      return files.length > 0 ? pathOf(...oneTable(files, 'Choose')) : null;
    },
    async chooseModel() {
      const file = (await chooseFiles([MODEL_EXTENSION])).at(0);
      return file ? pathOf(file) : null;
    },
    pathOf,
    clipboardText: () =>
      navigator.clipboard.readText().catch(() => {
        throw new InputError(`The browser does not allow a button to paste. Press ${shortcutLabel('V')} instead.`);
      }),
    async save(name, bytes) {
      const href = URL.createObjectURL(new Blob([bytes.slice()]));
      download(name, href);
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
      return true;
    },
    print: printInFrame,
    chooseOutput,
    download: (path) => download(path.replace(/^.*[\\/]/, ''), `${ROUTES.download}?${new URLSearchParams({ path })}`),
  };
}
