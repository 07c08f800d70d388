// Kills the app while it trains and saves, and has the next one open what is left.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isTrained, launch } from './app.mjs';

async function begin({ main, until }, folder, file, rows) {
  const lines = Array.from({ length: rows }, (_, i) => `${i % 97},${(i * 31) % 89},${(i % 97) + (i % 7) > 50}`);
  writeFileSync(join(folder, 'table.csv'), ['a,b,y', ...lines].join('\n'));
  await main.openFile(join(folder, 'table.csv'));
  const { models } = await until(({ project }) => project);
  for (const { id, kind } of models) {
    if (kind === 'forest') await main.changeModel(id, { settings: { trees: 10 } });
    if (kind === 'boosting') await main.removeModel(id);
  }
  await main.setDesign({ target: 'y', folds: 2 });
  await main.setReport({ note: '0' });
  await main.embedData(true);
  await main.run();
  await until(isTrained);
  await main.saveProject(file);
}

/** Each save is told from the others by its note. */
async function check({ main, until }, file, saves, seen) {
  // Discarding nothing has the list made afresh, which is then known to be complete.
  await main.discardProject(crypto.randomUUID()).catch(() => {});
  for (const { id } of (await main.state()).recoverable) {
    await main.recoverProject(id);
    assert.ok(Number((await main.state()).report.note) <= saves.begun);
    seen.recovered++;
  }
  await main.openProject(file);
  const { report, models, project } = await until(({ project }) => project.file === file);
  const note = Number(report.note);
  assert.ok(
    note >= saves.finished && note <= saves.begun,
    `Save ${saves.finished} was finished, but ${note} is there.`,
  );
  assert.equal(project.trouble, null);
  // This reads the model's file, and checks all of it.
  for (const { id, result } of models) if (result) await main.matchFile({ id }, null);
  for (const { id } of (await main.state()).recoverable) await main.discardProject(id);
}

async function workUntilKilled(app, file, saves, seen, milliseconds) {
  const { main, until } = app;
  let training = false;
  const train = async () => {
    await main.setDesign({ seed: saves.begun + 2 });
    training = true;
    await main.run();
    await until(isTrained);
    training = false;
  };
  const save = async () => {
    await main.setReport({ note: String(++saves.begun) });
    await main.saveProject(file);
    saves.finished = saves.begun;
    await sleep(10 * (saves.begun % 4));
  };
  const repeat = async (work) => {
    try {
      for (;;) await work();
    } catch (error) {
      if (!app.killed) throw error;
    }
  };
  const kill = async () => {
    await sleep(milliseconds);
    seen.whileSaving += saves.begun > saves.finished;
    seen.whileTraining += training;
    await app.kill();
  };
  await Promise.all([repeat(train), repeat(save), kill()]);
}

/** `moments` are the milliseconds of work before each kill. Tells what the kills met. */
export async function killAt(moments, rows) {
  const folder = mkdtempSync(join(tmpdir(), 'coppice-kill-'));
  const file = join(folder, 'work.coppice');
  const saves = { begun: 0, finished: 0 };
  const seen = { kills: 0, whileSaving: 0, whileTraining: 0, recovered: 0 };
  let app = await launch(folder);
  try {
    await begin(app, folder, file, rows);
    for (const milliseconds of moments) {
      await workUntilKilled(app, file, saves, seen, milliseconds);
      seen.kills++;
      app = await launch(folder);
      await check(app, file, saves, seen);
    }
    return { ...seen, saves: saves.finished };
  } finally {
    await app.kill();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
