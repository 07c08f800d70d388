import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { _electron, expect } from '@playwright/test';
import { inProject } from '../../.ci/set-up.mjs';

export const CLI = inProject('dist/main/cli.mjs');

/** Makes a forked process leave its id in its temporary folder. */
const NOTE_PID = `import { writeFileSync } from 'node:fs';
  if (process.send) writeFileSync(process.env.TMPDIR + '/utility.pid', String(process.pid));`;

/** Whatever the app writes goes into `folder`. */
const environment = (folder, threads) => ({
  ...process.env,
  COPPICE_USER_DATA: join(folder, 'user'),
  COPPICE_CACHE: join(folder, 'cache'),
  COPPICE_THREADS: String(threads),
  TMPDIR: folder,
  TEMP: folder,
  // Set by Playwright; beside NO_COLOR it makes Node print a warning.
  FORCE_COLOR: undefined,
});

/** Windows' clipboard ends lines in its own way. */
const asCopied = (text) => text.replaceAll('\r\n', '\n');

export async function startServer(folder, { threads = 2, args = ['serve'], env = {} } = {}) {
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(NOTE_PID)}`;
  const server = spawn(process.execPath, [CLI, ...args], {
    env: { ...environment(folder, threads), NODE_OPTIONS, ...env },
  });
  const closed = once(server, 'close');
  let errors = '';
  server.stderr.on('data', (text) => (errors += text));
  const [address] = await Promise.race([
    once(createInterface(server.stdout), 'line'),
    closed.then(([code]) => Promise.reject(new Error(`Exit status ${code}: ${errors}`))),
  ]);
  return {
    address,
    errors: () => errors,
    // `close` waits for the utility process too, which shares the pipe.
    stop: (signal) => (server.kill(signal), closed),
  };
}

/** Each host gives the same handle, so that a spec is written once. */
export const HOSTS = {
  async browser({ folder, threads, context, watch }) {
    const server = await startServer(folder, { threads });
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    const page = await context.newPage();
    await watch(page, server.address);
    await page.goto(server.address);
    return {
      page,
      server,
      utilityPid: async () => Number(readFileSync(join(folder, 'utility.pid'), 'utf8')),
      clipboard: () => page.evaluate(() => navigator.clipboard.readText()).then(asCopied),
      async choose(path, action) {
        const [chooser] = await Promise.all([page.waitForEvent('filechooser'), action()]);
        await chooser.setFiles(path);
      },
      async save(path, action) {
        const [download] = await Promise.all([page.waitForEvent('download'), action()]);
        await download.saveAs(path);
      },
      async saveProject(path, action) {
        await action();
        await page.getByRole('dialog').getByRole('textbox').fill(path);
        await page.keyboard.press('Enter');
        await expect(page.getByRole('dialog')).toBeHidden();
      },
      crash: () => server.stop('SIGKILL'),
      async stop() {
        await page.close();
        await server.stop();
        expect(server.errors()).toBe('');
      },
    };
  },

  async electron({ folder, threads, watch, viewport }) {
    const electron = await _electron.launch({ args: [inProject('')], env: environment(folder, threads) });
    const page = await electron.firstWindow();
    await watch(page, 'app://bundle/');
    await page.setViewportSize(viewport);
    // The clipboard is the system's, and holds what the last spec left.
    await electron.evaluate(({ clipboard }) => clipboard.clear());
    let crashed = false;
    const answerDialog = (name, answer) =>
      electron.evaluate(({ dialog }, [name, answer]) => void (dialog[name] = async () => answer), [name, answer]);
    async function save(path, action) {
      rmSync(path, { force: true });
      await answerDialog('showSaveDialog', { canceled: false, filePath: path });
      await action();
      await expect.poll(() => existsSync(path)).toBe(true);
      // Nothing else can be opened until the app knows that it is saved.
      if (path.endsWith('.coppice'))
        await expect(page.getByRole('banner').getByText('Saved', { exact: true })).toBeVisible();
    }
    return {
      page,
      utilityPid: () =>
        electron.evaluate(
          ({ app }) => app.getAppMetrics().find(({ name }) => name?.startsWith('Coppice computing')).pid,
        ),
      clipboard: () => electron.evaluate(({ clipboard }) => clipboard.readText()).then(asCopied),
      async choose(path, action) {
        await answerDialog('showOpenDialog', { canceled: false, filePaths: [path] });
        await action();
      },
      save,
      saveProject: save,
      async crash() {
        crashed = true;
        const exited = once(electron.process(), 'exit');
        // On Windows, the process that Playwright started is only a shell.
        process.kill(await electron.evaluate(() => process.pid), 'SIGKILL');
        await exited;
      },
      stop: () => crashed || electron.close(),
    };
  },
};
