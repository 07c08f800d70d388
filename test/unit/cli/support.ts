import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { newFolder } from '../io/support';

const CLI = fileURLToPath(new URL('../../../dist/main/cli.mjs', import.meta.url));

/** The built command, in a folder of its own. */
export function commandLine() {
  const folder = newFolder();
  const coppice = (line, ...more) =>
    spawnSync(process.execPath, [CLI, ...line.split(' '), ...more], { cwd: folder, encoding: 'utf8' });
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  return {
    read,
    coppice,
    write: (name, text) => writeFileSync(join(folder, name), text),
    json(line, ...more) {
      const { status, stdout, stderr } = coppice(line, ...more, '--json');
      expect(status, stderr).toBe(0);
      return JSON.parse(stdout);
    },
    /** The cells of a CSV file, without its header. */
    lines: (name) =>
      read(name)
        .trim()
        .split(/\r?\n/)
        .slice(1)
        .map((line) => line.split(',')),
  };
}
