// Many jobs at once, and many in a row.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, isQuiet, isTrained } from './app.mjs';
import { assertWhole, JOBS } from './jobs.mjs';
import { figuresOf, inFolder, leftoversIn, openTable, train, writeTable } from './workplace.mjs';

/** What the second half of a series may add, when the first has filled all that is kept on purpose. Sizes are in MB. */
const MOST_GROWTH = { resident: 40, heap: 3, files: 2, threads: 0, handles: 2, workingCopies: 0.1 };

export const twenty = () =>
  inFolder(async (_folder, start) => {
    const app = await start();
    await train(app, writeTable(app.table, 4000));
    const { main, until } = app;
    const [scored, exported] = [await JOBS.scoring(app), await JOBS.export(app)];
    const copies = [];
    for (let count = 0; count < 8; count++) copies.push(await main.copyModel(app.model('forest')));
    const [scorings, exports] = await Promise.all([
      Promise.all(Array.from({ length: 12 }, (_, place) => JOBS.scoring(app, `${place}.csv`))),
      Promise.all([JOBS.export(app, '1.sql'), JOBS.export(app, '1.sql')]),
      ...copies.map((id) => main.run([id])),
      ...['explain', 'lab', 'report', 'save'].map((kind) => JOBS[kind](app)),
    ]);
    await until((state) => isTrained(state) && isQuiet(state));
    assert.deepEqual([new Set(scorings), new Set(exports)], [new Set([scored]), new Set([exported])]);
    const forests = app.state.models.filter(({ kind }) => kind === 'forest');
    for (const { result } of forests) assert.deepEqual(result.cv, forests[0].result.cv);
    for (const name of readdirSync(app.out)) assertWhole(join(app.out, name));
    assert.deepEqual([app.state.jobs, leftoversIn(app.out), app.errors()], [[], [], '']);
    return { jobs: scorings.length + exports.length + copies.length + 4 };
  });

async function held(app) {
  // The working copy is written, and pruned, a moment after a change.
  await app.main.setReport({ note: String(Math.random()) });
  await sleep(1500);
  const [main, utility] = await Promise.all(
    [app.pid, ...app.children()].map(async (pid) => {
      const path = join(app.folder, `probe-${pid}`);
      rmSync(path, { force: true });
      process.kill(pid, 'SIGUSR2');
      await eventually(() => existsSync(path));
      return JSON.parse(readFileSync(path, 'utf8'));
    }),
  );
  const copies = join(app.folder, 'user/working-copies');
  const sizes = readdirSync(copies, { recursive: true }).map(
    (path) => statSync(join(copies, path), { throwIfNoEntry: false })?.size ?? 0,
  );
  return {
    main: { ...main, workingCopies: Math.round(sizes.reduce((sum, size) => sum + size, 0) / 1e4) / 100 },
    utility,
  };
}

/** `prepare` is given an app with results, and returns the step to repeat. */
const series = (count, prepare) => () =>
  inFolder(async (folder, start) => {
    const probe = new URL('probe.mjs', import.meta.url);
    const app = await start({ env: { NODE_OPTIONS: `--import=${probe}`, STRESS_FOLDER: folder } });
    await train(app, writeTable(app.table, 500));
    const [step, children, measured] = [await prepare(app), app.children(), {}];
    for (let done = 1; done <= count; done++) {
      await step(done);
      if (done % (count / 4) === 0) measured[done] = await held(app);
    }
    for (const [name, last] of Object.entries(measured[count]))
      for (const [what, amount] of Object.entries(last))
        assert.ok(
          amount - measured[count / 2][name][what] <= MOST_GROWTH[what],
          `${name}: ${what} grew. ${JSON.stringify(measured)}`,
        );
    assert.deepEqual([app.children(), app.state.jobs, app.errors()], [children, [], '']);
    return measured;
  });

/** Each run is of another seed, and is followed by another kind of job. */
export const inARow = series(200, (app) => async (done) => {
  await app.main.setDesign({ seed: done + 1 });
  await app.main.run();
  await app.until(isTrained);
  const kinds = ['scoring', 'explain', 'export', 'save', 'sweep'];
  await JOBS[done % 25 ? kinds[done % kinds.length] : 'report'](app);
});

export const projects = series(100, async (app) => {
  const figures = figuresOf(app.state);
  await JOBS.save(app);
  return async (done) => {
    await openTable(app, writeTable(join(app.folder, `${done}.csv`), 500, done));
    await app.main.openProject(join(app.out, 'work.coppice'));
    assert.deepEqual(figuresOf(await app.until(isQuiet)), figures);
    await JOBS.scoring(app);
    // Measuring leaves a change that was not saved.
    for (const { id } of app.state.recoverable) await app.main.discardProject(id);
  };
});
