// The built app in a browser, with a stopwatch inside the page.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from '@playwright/test';
import { chromiumOnPath } from '../../../.ci/chromium.mjs';
import { CLI, THREADS } from '../programs.mjs';
import { CACHE } from '../tables.mjs';
import { stopwatch } from './stopwatch.mjs';

function controls(page) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const views = page.locator('main header:has(h1)').getByRole('radiogroup').first().locator('label');
  return {
    button,
    views,
    jobs: page.getByRole('region', { name: 'Jobs' }),
    show: (name) => page.getByRole('navigation').getByRole('button', { name }).click(),
    async drop(path) {
      const devtools = await page.context().newCDPSession(page);
      for (const type of ['dragEnter', 'dragOver', 'drop']) {
        const data = { items: [], files: [path], dragOperationsMask: 1 };
        await devtools.send('Input.dispatchDragEvent', { type, x: 500, y: 400, data });
      }
      await devtools.detach();
    },
    async pickTarget(name) {
      await page.getByRole('combobox', { name: 'Target' }).fill(name);
      await page.getByRole('option', { name, exact: true }).click();
    },
    /** Seconds from the action's last input until the window is at rest, and until it first held a chart. */
    async time(action, cap) {
      await action();
      const { rest, chart } = await page.evaluate((cap) => globalThis.stopwatch.rest(cap), cap);
      return { rest: rest ?? Infinity, chart };
    },
    /** The longest that a click has waited for its next frame, since this was last asked. */
    slowestClick: () => page.evaluate(() => globalThis.stopwatch.slowestClick()),
  };
}

/** Starts the app with nothing remembered or cached. The browser is up before the clock starts. */
export async function withApp(work) {
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, 'window-'));
  const browser = await chromium.launch({ executablePath: chromiumOnPath() });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(stopwatch);
  const started = performance.now();
  const env = {
    COPPICE_USER_DATA: join(folder, 'user'),
    COPPICE_CACHE: join(folder, 'cache'),
    COPPICE_THREADS: THREADS,
  };
  const server = spawn(process.execPath, [CLI, 'serve'], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(server, 'close');
  try {
    const [address] = await once(createInterface(server.stdout), 'line');
    await page.goto(address, { waitUntil: 'commit' });
    await page.waitForFunction(() => globalThis.document.body?.textContent.includes('Credit risk'));
    return await work({ page, folder, launch: (performance.now() - started) / 1000, ...controls(page) });
  } finally {
    await browser.close();
    server.kill();
    await closed;
    rmSync(folder, { recursive: true });
  }
}
