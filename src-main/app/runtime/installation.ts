import { availableParallelism, homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file of the build, by its path within `dist`. All of main's bundles lie in `dist/main`. */
export const builtFile = (path: string): string => join(fileURLToPath(import.meta.url), '../..', path);

export function defaultThreads(): number {
  const asked = Number(process.env.COPPICE_THREADS);
  return Number.isInteger(asked) && asked > 0 ? asked : availableParallelism();
}

/** The folder that Electron would choose, so that both hosts remember the same things. */
export function userDataFolder(): string {
  const { COPPICE_USER_DATA, APPDATA, XDG_CONFIG_HOME } = process.env;
  if (COPPICE_USER_DATA) return resolve(COPPICE_USER_DATA);
  if (process.platform === 'darwin') return join(homedir(), 'Library/Application Support/Coppice');
  return join((process.platform === 'win32' ? APPDATA : XDG_CONFIG_HOME) || join(homedir(), '.config'), 'Coppice');
}
