// What the npm scripts need on a fresh clone. This file runs before any package is installed, so it imports none.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Runs a fixed command line in the project, and ends this process if it fails. */
export function run(command, options = {}) {
  const { status } = spawnSync(command, { cwd: inProject(''), stdio: 'inherit', shell: true, ...options });
  if (status !== 0) process.exit(status ?? 1);
}

/** Installs the packages, unless npm's record of the last install is newer than the lock file. */
export function installPackages() {
  const changed = (path) => statSync(inProject(path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed('node_modules/.package-lock.json') >= changed('package-lock.json')) return;
  console.error('Installing packages…');
  run('npm ci --include=dev --no-audit --no-fund --loglevel=error', { stdio: ['ignore', 2, 2] });
}

export function build() {
  installPackages();
  run('npm run --silent build');
}
