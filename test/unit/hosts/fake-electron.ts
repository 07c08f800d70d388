import { fork } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { vi } from 'vitest';
import { cloneAcrossProcesses as clone } from '$shared/cloning';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

function insist(condition, message) {
  if (!condition) throw new Error(message);
}

/** Emits an event, and tells whether no listener prevented it. */
function isAllowed(emitter, name) {
  let allowed = true;
  emitter.emit(name, { preventDefault: () => (allowed = false) });
  return allowed;
}

class UtilityProcess extends EventEmitter {
  spawned = false;
  exited = false;
  killed = false;

  constructor(script, args, options) {
    super();
    insist(!/app\.asar[\\/]/.test(script), 'The script has to be unpacked');
    this.options = options;
    this.real = fork(here('utility-shim.mjs'), [script, ...args], {
      env: options.env,
      serialization: 'advanced',
      execArgv: [],
    });
    this.real.on('spawn', () => {
      this.spawned = true;
      this.emit('spawn');
    });
    this.real.on('message', ({ message }) => this.exited || this.emit('message', message));
    this.real.on('exit', (code) => {
      this.exited = true;
      this.emit('exit', this.killed ? 0 : (code ?? 9));
    });
  }

  postMessage(message) {
    insist(!this.exited, 'Posting to a process that has exited can crash main');
    this.real.send({ message: clone(message) }, () => {});
  }

  kill() {
    if (!this.spawned || this.exited) return false;
    this.killed = true;
    return this.real.kill();
  }
}

/** Runs the preload as the sandbox does: one CommonJS file, no Node globals, and only `electron` to require. */
function runPreload(webContents, path) {
  insist(isAbsolute(path), 'The preload needs an absolute path');
  const page = {};
  const event = () => ({ senderFrame: webContents.senderFrame });
  const ipcRenderer = Object.assign(new EventEmitter(), {
    send(channel, ...args) {
      const copy = clone(args);
      setImmediate(() => webContents.ipc.emit(channel, event(), ...copy));
    },
    async invoke(channel, ...args) {
      try {
        return clone(await webContents.handlers.get(channel)(event(), ...clone(args)));
      } catch (cause) {
        throw new Error(`Error invoking remote method '${channel}': ${cause}`, { cause });
      }
    },
  });
  webContents.send = (channel, ...args) => {
    const copy = clone(args);
    setImmediate(() => ipcRenderer.emit(channel, { sender: ipcRenderer }, ...copy));
  };

  const paths = new WeakMap();
  // Functions cross the bridge as proxies and files as themselves; all else is copied.
  const across = (value) => {
    if (typeof value === 'function') return (...args) => across(value(...args.map(across)));
    if (typeof value?.then === 'function')
      return Promise.resolve(value).then(across, ({ message }) => Promise.reject(new Error(message)));
    return value instanceof File ? value : clone(value);
  };
  const electron = {
    ipcRenderer,
    webUtils: { getPathForFile: (file) => paths.get(file) ?? '' },
    contextBridge: {
      exposeInMainWorld(name, api) {
        page[name] = Object.fromEntries(Object.entries(api).map(([key, value]) => [key, across(value)]));
      },
    },
  };
  const require = (name) => (insist(name === 'electron', `module not found: ${name}`), electron);
  runInNewContext(readFileSync(path, 'utf8'), { require, exports: {} });
  page.fileOnDisk = (filePath) => {
    const file = new File([], 'dropped');
    paths.set(file, filePath);
    return file;
  };
  return page;
}

function fakeElectron({ firstInstance }) {
  let ready = false;
  let announce;
  const readiness = new Promise((resolve) => (announce = resolve));
  const when = (wanted, name, action = () => {}) =>
    vi.fn((...args) => {
      insist(ready === wanted, `${name} has to be called ${wanted ? 'after' : 'before'} ready`);
      return action(...args);
    });
  const protocol = {
    registerSchemesAsPrivileged: when(false, 'registerSchemesAsPrivileged'),
    handle: when(true, 'handle'),
  };
  const windows = [];
  const children = [];

  class BrowserWindow extends EventEmitter {
    isMinimized = () => false;
    isDestroyed = () => !windows.includes(this);
    focus = vi.fn();
    close = () => isAllowed(this, 'close') && this.destroy();

    destroy() {
      windows.splice(windows.indexOf(this), 1);
      this.emit('closed');
    }

    constructor(options) {
      super();
      insist(ready, 'Cannot create BrowserWindow before app is ready');
      const handlers = new Map();
      const ipc = Object.assign(new EventEmitter(), { handle: (channel, handler) => handlers.set(channel, handler) });
      const methods = { setWindowOpenHandler: vi.fn(), reload: vi.fn(), isDestroyed: () => false };
      methods.executeJavaScript = vi.fn(async () => {});
      methods.printToPDF = async (settings) => Buffer.from(JSON.stringify({ options, settings, page: this.loaded }));
      this.webContents = Object.assign(new EventEmitter(), { ipc, handlers }, methods);
      this.options = options;
      windows.push(this);
    }

    async loadURL(url) {
      this.webContents.senderFrame = { url, parent: null };
      const { preload } = this.options.webPreferences;
      if (preload) this.page = runPreload(this.webContents, preload);
      else this.loaded = await (await protocol.handle.mock.lastCall[1](new Request(url))).text();
    }
  }

  return {
    windows,
    children,
    becomeReady() {
      ready = true;
      announce();
    },
    BrowserWindow,
    app: Object.assign(new EventEmitter(), {
      isPackaged: true,
      whenReady: () => readiness,
      setPath: when(false, 'setPath'),
      getPath: (name) => join('/home', name),
      requestSingleInstanceLock: when(false, 'requestSingleInstanceLock', () => firstInstance),
      setAppUserModelId: vi.fn(),
      quit: vi.fn(function () {
        if (!isAllowed(this, 'before-quit')) return;
        for (const window of [...windows]) window.close();
        if (windows.length === 0) this.emit('will-quit');
      }),
    }),
    protocol,
    session: {
      defaultSession: {
        setSpellCheckerEnabled: when(true, 'session'),
        setPermissionCheckHandler: when(true, 'session'),
        setPermissionRequestHandler: when(true, 'session'),
        webRequest: { onBeforeRequest: when(true, 'session') },
      },
    },
    utilityProcess: { fork: when(true, 'fork', (...args) => children[children.push(new UtilityProcess(...args)) - 1]) },
    clipboard: { readText: vi.fn() },
    dialog: { showOpenDialog: vi.fn(), showSaveDialog: vi.fn(), showMessageBox: vi.fn() },
    nativeImage: { createFromDataURL: (url) => url },
    screen: { getPrimaryDisplay: when(true, 'screen', () => ({ workAreaSize: { width: 1280, height: 672 } })) },
    Menu: { buildFromTemplate: (template) => template, setApplicationMenu: vi.fn() },
  };
}

/** Node cannot read an archive, so a folder of the same name stands for it. */
function copyBuild(archive) {
  cpSync(here('../../../dist'), join(archive, 'dist'), { recursive: true });
  cpSync(join(archive, 'dist/main'), join(`${archive}.unpacked`, 'dist/main'), { recursive: true });
}

/** Lays the build out in `folder` as it is installed, and runs its main bundle up to the point where `ready` may come. */
export async function loadBuiltMain(folder, { args = [], firstInstance = true, layOut = copyBuild } = {}) {
  const electron = (globalThis.fakeElectron = fakeElectron({ firstInstance }));
  const [archive, library] = [join(folder, 'app.asar'), join(folder, 'node_modules/electron')];
  layOut(archive);
  mkdirSync(library, { recursive: true });
  writeFileSync(join(library, 'package.json'), '{ "type": "module", "exports": "./index.js" }');
  writeFileSync(join(library, 'index.js'), `export const { ${Object.keys(electron)} } = globalThis.fakeElectron;`);

  const { argv } = process;
  process.argv = ['coppice', ...args];
  vi.stubEnv('COPPICE_USER_DATA', join(folder, 'user'));
  await import(pathToFileURL(join(archive, 'dist/main/electron.mjs')).href).finally(() => (process.argv = argv));
  return electron;
}
