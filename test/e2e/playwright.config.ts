import { existsSync } from 'node:fs';
import { defineConfig } from '@playwright/test';
import { chromiumOnPath } from '../../.ci/chromium.mjs';
import { inProject } from '../../.ci/set-up.mjs';

const hasElectron = existsSync(inProject('node_modules/electron/path.txt'));
// Electron's windows share the system's clipboard and focus.
const electron = { name: 'electron', testIgnore: 'browser-host.spec.ts', workers: 1 };

export default defineConfig({
  outputDir: inProject('test-results'),
  reporter: 'list',
  forbidOnly: true,
  // An app computes on every core, but a spec spends half its time waiting for the page.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: { executablePath: chromiumOnPath() },
    viewport: { width: 1280, height: 800 },
    actionTimeout: 30_000,
  },
  projects: [{ name: 'browser' }, ...(hasElectron ? [electron] : [])],
});
