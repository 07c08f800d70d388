import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';

/** As in a user's terminal: without what npm tells its scripts of this checkout, or Vitest a build of its mode. */
export const plainEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|NODE_ENV|VITEST)/.test(name)),
);

/** Returns what the program prints, and fails with that if the program does. */
export function run(cwd, program, ...args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, env: plainEnvironment, encoding: 'utf8' });
  expect(status, `${program} ${args.join(' ')}\n${error ?? stdout + stderr}`).toBe(0);
  return stdout;
}
