import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { InputError } from '$shared/errors';
import { connect } from '$shared/rpc';
import { samplePath } from '../../../src-main/io/samples';
import { loadBuiltMain } from './fake-electron';

let folder, electron, window, bridge, main, state, commands;

const until = (check) => vi.waitFor(check, { timeout: 40_000 });
const argumentsOf = (mock) => mock.mock.lastCall;

async function launch(options = {}, beforeReady = () => {}) {
  electron = await loadBuiltMain(folder, options);
  beforeReady();
  electron.becomeReady();
  await until(() => expect(electron.windows).toHaveLength(1));
  [window] = electron.windows;
  bridge = window.page.coppice;
  const own = (state = {});
  commands = [];
  main = connect(bridge, { changed: (parts) => Object.assign(own, parts), command: (name) => commands.push(name) });
  Object.assign(state, await main.state());
}

beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'coppice-test-'))));

afterEach(async () => {
  electron.app.emit('will-quit');
  await until(() => expect(electron.children.filter(({ exited }) => !exited)).toEqual([]));
  rmSync(folder, { recursive: true });
});

test('a dropped file becomes a comparison, a tree and a saved report', async () => {
  await launch();
  await main.openFile(await bridge.pathOf(window.page.fileOnDisk(await samplePath('glass'))));
  await until(() => expect(state.data.summary?.rows).toBe(214));
  await main.setDesign({ target: 'type' });
  await main.run();
  await until(() => expect(state.jobs).toEqual([]));
  const [baseline, ...others] = state.models.map(({ result }) => result.cv.metrics.error.value);
  expect(others).toHaveLength(3);
  for (const error of others) expect(error).toBeLessThan(baseline - 0.1);
  expect((await main.tree(state.models[1].id)).nodes.length).toBeGreaterThan(2);

  electron.dialog.showSaveDialog.mockResolvedValue({ canceled: false, filePath: join(folder, 'findings') });
  await main.saveReport(await bridge.chooseOutput('report.html'), 'html');
  expect(readFileSync(join(folder, 'findings.html'), 'utf8')).toContain('glass.csv');
  await bridge.print(await main.reportToPrint(), 'report.pdf');
  // The stand-in's PDF tells how it was made.
  expect(JSON.parse(readFileSync(join(folder, 'findings.pdf'), 'utf8'))).toMatchObject({
    options: { show: false, webPreferences: { sandbox: true, backgroundThrottling: false } },
    settings: { printBackground: true, preferCSSPageSize: true },
    page: expect.stringContaining('glass.csv'),
  });
  expect(electron.windows).toEqual([window]);
  await expect(main.saveReport(await samplePath('glass'), 'xlsx')).rejects.toThrow('would overwrite the input');
  await expect(main.setDesign({ folds: 1 })).rejects.toBeInstanceOf(InputError);
  await expect(main.setDesign(new Proxy({}, {}))).rejects.toThrow('cloned');
});

test.each([
  [
    'out of memory',
    (child) =>
      child.real.once('exit', () =>
        electron.app.emit('child-process-gone', {}, { name: child.options.serviceName, reason: 'oom' }),
      ),
  ],
  ['exit code 9', () => {}],
  ['a fatal error in V8', (child) => child.emit('error', 'FatalError', 'V8', '')],
])('a utility process that dies fails its job with the reason: %s', async (reason, explain) => {
  await launch();
  await main.openSample('letter');
  await until(() => expect(state.plan).toHaveProperty('study'));
  await main.run();
  explain(electron.children[0]);
  electron.children[0].real.kill('SIGKILL');
  await until(() => expect(state.jobs).toMatchObject([{ status: 'failed', error: expect.stringContaining(reason) }]));
  expect(await main.page({ rowStart: 0, rowEnd: 2, columnStart: 0, columnEnd: 1 })).toHaveLength(2);
  expect(electron.children).toHaveLength(2);
});

test('quitting before the utility process has spawned leaves none behind', async () => {
  electron = await loadBuiltMain(folder);
  electron.becomeReady();
  await electron.app.whenReady();
  expect(electron.children).toMatchObject([{ spawned: false }]);
  electron.app.emit('will-quit');
  await until(() => expect(electron.children[0].exited).toBe(true));
});

test('files come from the arguments, from the system before ready, and from a second instance', async () => {
  const [glass, credit] = [await samplePath('glass'), await samplePath('credit')];
  await launch({ args: ['--no-sandbox', pathToFileURL(glass).href] }, () => {
    expect(argumentsOf(electron.app.requestSingleInstanceLock)).toEqual([{ file: glass }]);
    const preventDefault = vi.fn();
    electron.app.emit('open-file', { preventDefault }, credit);
    expect(preventDefault).toHaveBeenCalled();
  });
  await until(() => expect(state.data.summary?.rows).toBe(4454));
  electron.app.emit('second-instance', {}, ['reordered', 'arguments'], '/', { file: glass });
  await until(() => expect(state.data.summary?.rows).toBe(214));
  expect(window.focus).toHaveBeenCalled();
});

test('a project is saved by the dialog, and opened by the system; a damaged one is refused by name', async () => {
  writeFileSync(join(folder, 'damaged.coppice'), 'not a project');
  await launch({ args: [join(folder, 'damaged.coppice')] });
  await until(() => expect(state.jobs).toMatchObject([{ error: expect.stringContaining('damaged.coppice') }]));
  await main.openSample('glass');
  await until(() => expect(state.design.target).toBe('type'));

  const { showOpenDialog, showSaveDialog } = electron.dialog;
  const paths = [];
  for (const seed of [7, 8]) {
    await main.setDesign({ seed });
    showSaveDialog.mockResolvedValueOnce({ canceled: false, filePath: join(folder, `glass v1.${seed}`) });
    paths.push(await bridge.chooseOutput('glass.coppice'));
    await main.saveProject(paths.at(-1));
  }
  expect(paths[0]).toBe(join(folder, 'glass v1.7.coppice'));
  expect(bridge.download).toBeUndefined();

  electron.app.emit('open-file', { preventDefault() {} }, paths[0]);
  await until(() => expect(state).toMatchObject({ design: { seed: 7 }, project: { file: paths[0], unsaved: false } }));
  electron.app.emit('second-instance', {}, [], '/', { file: paths[1] });
  await until(() => expect(state).toMatchObject({ design: { seed: 8 }, project: { name: 'glass v1.8' } }));

  showOpenDialog.mockResolvedValue({ canceled: true, filePaths: [] });
  for (const orProject of [true, false]) {
    await bridge.chooseTable(orProject);
    expect(argumentsOf(showOpenDialog)[1].filters[0].extensions.includes('coppice')).toBe(orProject);
  }
});

test('quitting waits for a save, and stays open if that fails or work would be lost', async () => {
  await launch();
  const { showMessageBox } = electron.dialog;
  await main.openSample('glass');
  await until(() => expect(state.design.target).toBe('type'));
  const quitDuring = (path) => {
    // A save takes many turns of the event loop, and the quit comes after one.
    window.webContents.ipc.once('coppice:message', () => setImmediate(() => electron.app.quit()));
    return main.saveProject(path);
  };
  await expect(quitDuring(join(folder, 'no such folder/glass.coppice'))).rejects.toThrow('Cannot write');
  expect(electron.windows).toEqual([window]);

  const copies = join(folder, 'user/working-copies');
  renameSync(copies, `${copies}.away`);
  writeFileSync(copies, 'in the way');
  await main.setDesign({ seed: 7 });
  await until(() => expect(state.project.keepingError).toContain(copies));
  showMessageBox.mockResolvedValue({ response: 0 });
  window.close();
  await until(() => expect(argumentsOf(showMessageBox)[1].message).toContain('will be lost'));
  expect(electron.windows).toEqual([window]);

  rmSync(copies);
  mkdirSync(copies);
  showMessageBox.mockImplementation((_, { signal }) => once(signal, 'abort').then(() => ({ response: 0 })));
  void quitDuring(join(folder, 'glass.coppice'));
  await until(() => expect(electron.windows).toEqual([]));
  expect(existsSync(join(folder, 'glass.coppice'))).toBe(true);
});

test('a second instance quits without starting anything', async () => {
  electron = await loadBuiltMain(folder, { firstInstance: false });
  electron.becomeReady();
  await electron.app.whenReady();
  expect(electron.app.quit).toHaveBeenCalled();
  expect([...electron.windows, ...electron.children]).toEqual([]);
});

test('the page gets the text of the clipboard from main', async () => {
  await launch();
  electron.clipboard.readText.mockResolvedValueOnce('a\tb\n1\t2');
  expect(await bridge.clipboardText()).toBe('a\tb\n1\t2');
});

test('dialogs remember their folder, can be cancelled, and replace no file unasked', async () => {
  await launch();
  const { showOpenDialog, showSaveDialog } = electron.dialog;
  showOpenDialog.mockResolvedValueOnce({ canceled: true, filePaths: [] });
  expect(await bridge.chooseTable()).toBeNull();
  showOpenDialog.mockResolvedValueOnce({ canceled: false, filePaths: [join(folder, 'a.csv')] });
  expect(await bridge.chooseTable()).toBe(join(folder, 'a.csv'));

  showSaveDialog.mockResolvedValueOnce({ canceled: true, filePath: '' });
  expect(await bridge.save('km/h.png', Uint8Array.of(1))).toBe(false);
  expect(argumentsOf(showSaveDialog)[1].defaultPath).toBe(join(folder, 'km-h.png'));

  writeFileSync(join(folder, 'old.png'), 'kept');
  showSaveDialog.mockResolvedValueOnce({ canceled: false, filePath: join(folder, 'old') });
  await expect(bridge.save('chart.png', Uint8Array.of(1))).rejects.toThrow(/^".*old\.png" already exists/);
  expect(readFileSync(join(folder, 'old.png'), 'utf8')).toBe('kept');
  await expect(bridge.pathOf(new File([], 'attachment.csv'))).rejects.toThrow('not a file on this computer');
});

test('menu items reach the window, and show what the page tells them', async () => {
  await launch();
  const items = () => argumentsOf(electron.Menu.setApplicationMenu)[0].flatMap(({ submenu = [] }) => submenu);
  const item = (label) => items().find((candidate) => candidate.label === label);
  for (const { click } of items()) click?.();
  await until(() =>
    expect(commands).toEqual([
      'open',
      'save',
      'saveAs',
      'embedData',
      'saveReport',
      'undo',
      'redo',
      'run',
      'help',
      'shortcuts',
      ...(process.platform === 'darwin' ? [] : ['about']),
    ]),
  );
  expect(items()).toEqual(expect.arrayContaining([{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }]));
  const keys = items().flatMap(({ accelerator }) => accelerator ?? []);
  expect(new Set(keys).size).toBe(keys.length);
  expect(item('&Save')).toMatchObject({ enabled: false, accelerator: 'CmdOrCtrl+S' });

  await bridge.showInMenu({ undo: 'Undo delete R&D', redo: 'Redo', embeds: 'must' });
  expect(item('Undo delete R&&D').accelerator).toBe('CmdOrCtrl+Z');
  expect(item('&Save').enabled).toBe(true);
  expect(item('&Include the Data')).toMatchObject({ checked: true, enabled: false });

  // As on macOS, where the menu outlives the window.
  window.close();
  item('&Open…').click();
  const command = vi.fn();
  await connect(electron.windows[0].page.coppice, { changed() {}, command }).state();
  await until(() => expect(command).toHaveBeenCalledWith('open'));
});

test('the protocol serves the page under its policy, and nothing outside it', async () => {
  await launch();
  const get = (url) => argumentsOf(electron.protocol.handle)[1]({ url });
  const page = await get(window.webContents.senderFrame.url);
  expect(page.headers.get('Content-Security-Policy')).toContain("default-src 'none'");
  const [, script] = /src="\.\/([^"]+\.js)"/.exec(await page.text());
  expect((await get(`app://bundle/${script}`)).headers.get('Content-Type')).toBe('text/javascript');
  const refused = [
    'app://bundle/..%2fmain/electron.mjs',
    'app://other/index.html',
    'app://bundle/%',
    'app://bundle/no.js',
  ];
  expect(await Promise.all(refused.map(async (url) => (await get(url)).status))).toEqual([404, 404, 404, 404]);
});

test('the window is sandboxed and cut off from the network', async () => {
  await launch();
  const { defaultSession } = electron.session;
  const decision = (mock, ...args) => new Promise((resolve) => argumentsOf(mock)[0](...args, resolve));
  expect(window.options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    spellcheck: false,
  });
  expect(window.options).toMatchObject({ width: 1280, height: 672, minWidth: 1100, minHeight: 672 });
  expect(defaultSession.setSpellCheckerEnabled).toHaveBeenCalledWith(false);
  expect(await decision(defaultSession.webRequest.onBeforeRequest, { url: 'https://site.invalid/' })).toEqual({
    cancel: true,
  });
  expect(await decision(defaultSession.webRequest.onBeforeRequest, { url: 'app://bundle/a.js' })).toEqual({
    cancel: false,
  });
  expect(await decision(defaultSession.setPermissionRequestHandler, {}, 'media')).toBe(false);
  expect(await decision(defaultSession.setPermissionRequestHandler, {}, 'clipboard-sanitized-write')).toBe(true);
  expect(argumentsOf(window.webContents.setWindowOpenHandler)[0]()).toEqual({ action: 'deny' });
  const preventDefault = vi.fn();
  window.webContents.emit('will-navigate', { preventDefault });
  expect(preventDefault).toHaveBeenCalled();
});

test('only the top frame of our own page is heard', async () => {
  await launch();
  const own = window.webContents.senderFrame;
  for (const frame of [null, { url: 'app://bundle.other/', parent: null }, { ...own, parent: own }]) {
    window.webContents.senderFrame = frame;
    void main.addModel('tree');
    await expect(bridge.chooseTable()).rejects.toThrow('Refused');
    await new Promise(setImmediate);
  }
  window.webContents.senderFrame = own;
  expect((await main.state()).models).toHaveLength(4);
});
