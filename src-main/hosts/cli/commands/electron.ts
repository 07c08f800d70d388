import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '$shared/errors';
import { devDependencies } from '../../../../package.json';
import { builtFile, userDataFolder } from '../../../app/runtime/installation';

const VERSION = devDependencies.electron.replace('~', '');
const PACKAGE = 'node_modules/electron';

/** A checkout has Electron's package. An installed copy keeps it with the user's data, which needs no administrator. */
function electronHome(): string {
  const checkout = builtFile('..');
  return existsSync(join(checkout, PACKAGE)) ? checkout : join(userDataFolder(), `electron-${VERSION}`);
}

/** Looked up by hand: importing `electron` starts a download where the binary is missing. */
export function electronBinary(): string | null {
  const folder = join(electronHome(), PACKAGE);
  const pointer = join(folder, 'path.txt');
  if (!existsSync(pointer)) return null;
  const binary = join(folder, 'dist', readFileSync(pointer, 'utf8'));
  return existsSync(binary) ? binary : null;
}

/** The one command that uses the network, so it is never run unasked. */
export function installElectron(): void {
  const cwd = electronHome();
  const run = (command: string): void => {
    const { status, stderr } = spawnSync(command, { cwd, shell: true, encoding: 'utf8' });
    if (status !== 0) throw new InputError(`Electron could not be fetched: ${stderr.trim().split('\n')[0]}`);
  };
  console.error(`Fetching Electron into ${cwd}…`);
  mkdirSync(cwd, { recursive: true, mode: 0o700 });
  const installer = `${PACKAGE}/install.js`;
  if (!existsSync(join(cwd, installer))) run(`npm install --prefix . --loglevel error electron@${VERSION}`);
  run(`node ${installer}`);
  console.log('Electron is installed, so "coppice" opens in a window of its own.');
}
