import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '$shared/errors';
import { builtFile } from '../../../app/runtime/installation';
import type { MachineFlags } from '../options/flags';
import { electronBinary } from './electron';

/** A failure within this time is a failure to start, as where there is no display or no usable sandbox. */
const LAUNCH_MILLISECONDS = 5000;

/** Hosts do not import each other, so the browser host is loaded as the built program that it is. */
async function startBrowserHost(options: object): Promise<void> {
  const url = pathToFileURL(builtFile('main/browser.mjs')).href;
  const host = (await import(/* @vite-ignore */ url)) as { startBrowserHost(options: object): Promise<void> };
  await host.startBrowserHost(options);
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

export function serve(flags: MachineFlags & { port?: number }): Promise<void> {
  return startBrowserHost(flags);
}
