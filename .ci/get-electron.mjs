// One attempt to get Electron's binary with its own installer. If it fails, `coppice` says so and uses the browser.
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { inProject } from './set-up.mjs';

const LIMIT_SECONDS = 60;

// An offline machine should not wait at every start. `coppice install-electron` tries again.
const tried = inProject('node_modules/electron/.coppice-tried');
if (!existsSync(tried)) {
  const installer = inProject('node_modules/electron/install.js');
  spawnSync(process.execPath, [installer], { stdio: 'ignore', timeout: LIMIT_SECONDS * 1000 });
  writeFileSync(tried, '');
}
