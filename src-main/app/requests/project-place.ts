import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { InputError } from '$shared/errors';
import { isProjectFile, PROJECT_EXTENSION } from '$shared/project';
import { isTemporary } from '../../io/files';

/** A name without a folder goes beside the file that was last used, or else in the home folder. */
export function projectPlace(typed: string, recent: string[]): { path: string; exists: boolean } {
  const name = typed.trim().replace(/^~(?=[\\/])/, homedir);
  if (/(^|[\\/])$/.test(name)) throw new InputError('Give the file a name.');
  const last = recent.find((path) => !isTemporary(path));
  const path = resolve(last ? dirname(last) : homedir(), isProjectFile(name) ? name : `${name}.${PROJECT_EXTENSION}`);
  return { path, exists: existsSync(path) };
}
