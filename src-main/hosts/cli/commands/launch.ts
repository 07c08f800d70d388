import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '$shared/errors';
import { builtFile } from '../../../app/runtime/installation';
import type { MachineFlags } from '../options/flags';

/** A failure within this time is a failure to start, as where there is no display or no usable sandbox. */
const LAUNCH_MILLISECONDS = 5000;

/** Hosts do not import each other, so the browser host is loaded as the built program that it is. */
async function startBrowserHost(options: object): Promise<void> {
  const url = pathToFileURL(builtFile('main/browser.mjs')).href;
  const host = (await import(/* @vite-ignore */ url)) as { startBrowserHost(options: object): Promise<void> };
  await host.startBrowserHost(options);
}

/** Electron's npm package, wherever npm has put it. It holds only the script that fetches the binary. */
function electronInstaller(): string | null {
  try {
    return createRequire(import.meta.url).resolve('electron/install.js');
  } catch {
    return null;
  }
}

/** Looked up by hand: importing `electron` starts a download where the binary is missing. */
function electronBinary(): string | null {
  const installer = electronInstaller();
  if (!installer) return null;
  const folder = dirname(installer);
  const pointer = join(folder, 'path.txt');
  if (!existsSync(pointer)) return null;
  const binary = join(folder, 'dist', readFileSync(pointer, 'utf8'));
  return existsSync(binary) ? binary : null;
}

export async function openApp(file?: string): Promise<void> {
  if (file !== undefined && !existsSync(file)) throw new InputError(`There is no file or command "${file}".`);
  const binary = electronBinary();
  if (binary) {
    // Editors built on Electron set this for their terminals, and it would make the binary a plain Node.
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
    const electron = spawn(binary, [builtFile('..'), ...(file ? [resolve(file)] : [])], { stdio: 'inherit', env });
    const started = performance.now();
    const [code] = (await once(electron, 'exit').catch(() => [null])) as [number | null];
    if (code === 0 || performance.now() - started > LAUNCH_MILLISECONDS) return void (process.exitCode = code ?? 1);
  }
  const cause = binary
    ? 'Electron could not start'
    : 'Electron is not installed ("coppice install-electron" fetches it)';
  console.error(`${cause}, so Coppice opens in your browser.`);
  await startBrowserHost({ file, openBrowser: true });
}

/** The one command that uses the network, so it is never run unasked. */
export function installElectron(): void {
  const installer = electronInstaller();
  if (!installer) throw new InputError('The npm package "electron" is missing. Install it beside Coppice first.');
  const { status, stderr } = spawnSync(process.execPath, [installer], {
    stdio: ['ignore', 1, 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new InputError(`Electron could not be fetched: ${stderr.trim().split('\n')[0]}`);
  console.log('Electron is installed, so "coppice" opens in a window of its own.');
}

export function serve(flags: MachineFlags & { port?: number }): Promise<void> {
  return startBrowserHost(flags);
}
