import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const FOLDER = process.env.COPPICE_TEST_PROGRAMS ?? join(homedir(), '.cache', 'coppice-test-programs');

/** The folder of an environment with these packages from conda-forge, which is made on first use and kept. */
export function fromCondaForge(name, packages) {
  const prefix = join(FOLDER, name);
  const finished = join(prefix, `.has-${packages.join('-')}`);
  if (existsSync(finished)) return prefix;
  try {
    execFileSync('micromamba', ['create', '-qy', '-p', prefix, '-c', 'conda-forge', ...packages], { stdio: 'inherit' });
  } catch (error) {
    throw new Error(`micromamba must be on the PATH, to install ${packages.join(', ')}.`, { cause: error });
  }
  writeFileSync(finished, '');
  return prefix;
}
