// A table, a project on it and a folder for outputs, and what has to hold of them after any trouble.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isQuiet, isTrained, launch } from './app.mjs';

/** Always with the same time of change, so that a file that is put back is the same data. */
export function writeTable(path, rows, shift = 0) {
  const line = (i) => {
    const [a, b, c] = [i % 97, (i * 31) % 89, Math.sin(i)];
    return `${a},${b},${c},${'uvwxy'[i % 5]},${a + b * c + (i % 23) > 60 ? 'yes' : 'no'}`;
  };
  writeFileSync(path, `a,b,c,d,y\n${Array.from({ length: rows }, (_, i) => line(i + shift)).join('\n')}\n`);
  utimesSync(path, 1e9 + shift, 1e9 + shift);
  return path;
}

export async function openTable({ main, until }, path) {
  await main.openFile(path);
  await until((state) => isQuiet(state) && state.health.status !== 'checking');
}

/** Leaves the baseline, a tree and a small forest, all with results. */
export async function train(app, path) {
  const { main, until } = app;
  await openTable(app, path);
  await main.removeModel(app.model('boosting'));
  await main.changeModel(app.model('forest'), { settings: { trees: 10 } });
  await main.setDesign({ target: 'y', folds: 2 });
  await main.run();
  await until((state) => isTrained(state) && isQuiet(state) && state.health.status === 'done');
}

export const figuresOf = ({ models }) => models.map(({ name, result }) => [name, result?.cv, result?.test]);

/** What is hidden or unfinished, anywhere in the folder. */
export const leftoversIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((path) => /(^|\/)\.|\.part$/.test(path));

/** Takes the failures out of the list of jobs, as a user would after reading them. */
export async function dismiss({ main, state }) {
  const failed = state.jobs.filter(({ status }) => status === 'failed');
  for (const { id } of failed) await main.endJob(id);
  return failed.map(({ error }) => error);
}

export function assertPlain(message, expected) {
  assert.match(message, expected);
  assert.doesNotMatch(message, /\bE[A-Z]{3,}\b|undefined|\[object|\.coppice-|\n\s+at /);
}

/** Lends `use` a new folder and a way to start apps in it. None of them may outlive it. */
export async function inFolder(use) {
  const folder = mkdtempSync(join(tmpdir(), 'coppice-stress-'));
  const apps = [];
  mkdirSync(join(folder, 'out'));
  try {
    return await use(folder, async (options) => {
      const app = await launch(folder, options);
      apps.push(app);
      return Object.assign(app, { folder, out: join(folder, 'out'), table: join(folder, 'table.csv') });
    });
  } finally {
    for (const app of apps) await app.kill();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
