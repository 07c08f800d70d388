import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run } from './set-up.mjs';

/** The specs take a third less time in it than in the whole browser. */
const SHELL = 'chromium-headless-shell';
const NAMES = [
  SHELL,
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'microsoft-edge',
  'msedge',
];

/** A Chromium-family browser on PATH. Where there is none, the tests use Playwright's own. */
export function chromiumOnPath() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const extension = process.platform === 'win32' ? '.exe' : '';
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name + extension))).find(existsSync);
}

/** Ends the process if no browser can be had: the browser tests are never skipped. */
export function installChromium() {
  // Ubuntu's package is only a pointer to a snap.
  const debian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (debian && process.getuid() === 0) {
    if (chromiumOnPath()?.endsWith(SHELL)) return;
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    run(`apt-get update -qq && apt-get install -qq --no-install-recommends ${SHELL}`, { env });
  } else if (!chromiumOnPath()) {
    run('npx playwright install chromium');
  }
}
