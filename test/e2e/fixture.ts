import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { test as base, expect } from '@playwright/test';
import { inProject } from '../../.ci/set-up.mjs';
import { HOSTS } from './hosts';

export { expect };

/** What a user does and sees, under either host. */
function controls(page) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const jobs = page.getByRole('region', { name: 'Jobs' });
  const comparison = page.getByRole('region', { name: 'Comparison', exact: true });
  return {
    button,
    jobs,
    comparison,
    show: (name) => page.getByRole('navigation').getByRole('button', { name }).click(),
    /** A drag from outside the window, so the page gets a file that is really on disk. */
    async drop(path) {
      const devtools = await page.context().newCDPSession(page);
      const data = { items: [], files: [path].flat(), dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop']) {
        await devtools.send('Input.dispatchDragEvent', { type, x: 500, y: 400, data });
      }
      await devtools.detach();
    },
    async pickTarget(name) {
      await page.getByRole('combobox', { name: 'Target' }).click();
      await page.getByRole('option', { name, exact: true }).click();
    },
    /** Waits until that many models have current results and nothing is running. */
    async finished(models = 4) {
      await expect(comparison.getByRole('radio', { disabled: false })).toHaveCount(models, { timeout: 90_000 });
      await expect(jobs).toBeHidden();
    },
  };
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async folder({}, use) {
    const folder = mkdtempSync(join(tmpdir(), 'coppice-e2e-'));
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  },

  /** Writes a file and returns its path. Without content, it is the sample of that name. */
  file: ({ folder }, use) =>
    use((name, content = gunzipSync(readFileSync(inProject(`src-main/io/samples/${name}.gz`)))) => {
      writeFileSync(join(folder, name), content);
      return join(folder, name);
    }),

  /** Fails the test if a watched page logs an error, breaks its policy, or asks for anything outside `home`. */
  // eslint-disable-next-line no-empty-pattern -- As above.
  async watch({}, use) {
    const faults = [];
    await use(async (page, home) => {
      // Chromium logs each violation of the content security policy as an error.
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      page.on('pageerror', (error) => faults.push(error.stack));
      const outside = (url) => ![home, 'blob:', 'data:'].some((start) => url.replace(/^ws/, 'http').startsWith(start));
      page.on('request', (request) => outside(request.url()) && faults.push(`Request for ${request.url()}`));
      page.on('websocket', (socket) => outside(socket.url()) && faults.push(`Socket to ${socket.url()}`));
    });
    expect(faults).toEqual([]);
  },

  /** Starts the built app, with real child processes and a data folder of its own, unless an earlier one's `home` is given. */
  async launch({ folder, context, watch, viewport }, use, { project }) {
    const running = [];
    await use(async (threads = 2, home = mkdtempSync(join(folder, 'app-'))) => {
      const host = await HOSTS[project.name]({ folder: home, threads, context, watch, viewport });
      running.push(host);
      await expect(host.page.getByRole('button', { name: 'Credit risk' })).toBeVisible();
      return { ...host, home, ...controls(host.page) };
    });
    await Promise.all(running.map((host) => host.stop()));
  },

  app: async ({ launch }, use) => use(await launch()),
});

/** The three actions from launch to a comparison. */
export async function compare(app, path, target) {
  await app.drop(path);
  await app.pickTarget(target);
  await app.button('Run').click();
  await app.finished();
}

export async function growTree(app, path, target) {
  await app.drop(path);
  await app.pickTarget(target);
  await app.show('Tree');
  await app.button('Grow the tree').click();
  await expect(app.page.getByRole('tree')).toBeVisible({ timeout: 90_000 });
}
