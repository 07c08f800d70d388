// Troubles that strike in mid-job, at several stages of every kind of job.
import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, isQuiet, isRunning, isTrained } from './app.mjs';
import { assertWhole, JOBS } from './jobs.mjs';
import { assertPlain, dismiss, figuresOf, inFolder, leftoversIn, openTable, train, writeTable } from './workplace.mjs';

const ROWS = 4000;
/** Shares of the time that the job takes when it is left alone. */
const STAGES = [0, 0.1, 0.3, 0.55, 0.8];

/** Short jobs are not listed, so they are found by their numbers, which end at that of a job that fails at once. */
async function canceller(app) {
  await app.main.openFile(join(app.folder, 'none.coppice'));
  const [{ id }] = (await app.until(({ jobs }) => jobs.at(-1)?.status === 'failed')).jobs.slice(-1);
  await dismiss(app);
  const last = Number(id.replace('job-', ''));
  return () => Promise.all(Array.from({ length: 12 }, (_, later) => app.main.endJob(`job-${last + later + 1}`)));
}

/** The table's file is as it was, and every model has a result again. */
async function recover(app) {
  writeTable(app.table, ROWS);
  if (app.state.data.summary?.rows !== ROWS || app.state.data.error) await openTable(app, app.table);
  await app.main.run();
  await app.until((state) => isTrained(state) && isQuiet(state) && state.health.status !== 'checking');
  await dismiss(app);
}

/** A new utility process, which has the table and no kept answers. */
async function forget({ main }) {
  await main.setLimits({});
  await main.page({ rowStart: 0, rowEnd: 1, columnStart: 0, columnEnd: 1 });
}

/** `arm` is given the app before a job, and returns what strikes it. Tells how many jobs of each kind were stopped. */
const interrupting = (arm, expected) => (kinds) =>
  inFolder(async (_folder, start) => {
    const app = await start();
    await train(app, writeTable(app.table, ROWS));
    const figures = figuresOf(app.state);
    const stopped = {};
    for (const kind of kinds.length > 0 ? kinds : Object.keys(JOBS)) {
      const began = performance.now();
      const answer = await JOBS[kind](app);
      const milliseconds = performance.now() - began;
      stopped[kind] = 0;
      await forget(app);
      for (const stage of STAGES) {
        const strike = await arm(app);
        const [outcome] = await Promise.allSettled([JOBS[kind](app), sleep(stage * milliseconds).then(strike)]);
        if (outcome.reason) assertPlain(outcome.reason.message, expected);
        stopped[kind] += Boolean(outcome.reason);
        await app.until(isQuiet);
        for (const message of await dismiss(app)) assertPlain(message, expected);
        assert.deepEqual(leftoversIn(app.out), []);
        for (const name of readdirSync(app.out)) assertWhole(join(app.out, name));
        assert.ok(
          app.state.models.slice(0, figures.length).every(({ result }) => result),
          `${kind} lost a result.`,
        );
        await recover(app);
      }
      assert.deepEqual(await JOBS[kind](app), answer, `${kind} gives another answer afterwards.`);
      if (kind !== 'search') assert.deepEqual(figuresOf(app.state), figures);
    }
    await eventually(() => app.children().length === 1);
    return stopped;
  });

export const cancel = interrupting(canceller, /^Cancelled\.$|was cancelled/);

export const crash = interrupting(async (app) => {
  await app.main.page({ rowStart: 0, rowEnd: 1, columnStart: 0, columnEnd: 1 });
  return async () => {
    const doomed = app.children();
    for (const pid of doomed) process.kill(pid, 'SIGKILL');
    await eventually(() => !doomed.some(isRunning));
    await app.main.state();
  };
}, /The process that does the computing stopped/);

/** A file is empty for a moment while it is written again. */
const GONE_OR_CHANGED = /table\.csv.*(changed|is empty|no such file|not as it was)/;

export const changeData = interrupting((app) => () => writeTable(app.table, ROWS / 2, 1), GONE_OR_CHANGED);

export const deleteData = interrupting((app) => () => rmSync(app.table), GONE_OR_CHANGED);

/** Main alone is ended, as it starts and in mid-job. The next app has to find the work, and clear up. */
export const orphans = () =>
  inFolder(async (folder, start) => {
    const end = async (app, signal) => {
      const children = await eventually(() => app.children().length > 0 && app.children());
      await app.stop(signal);
      await eventually(() => !children.some(isRunning));
    };
    const temporary = () => readdirSync(folder).filter((name) => name.startsWith('coppice-'));
    await end(await start(), 'SIGKILL');
    let app = await start();
    await train(app, writeTable(app.table, ROWS));
    const figures = figuresOf(app.state);
    const large = writeTable(join(folder, 'large.csv'), 200_000);
    const signals = ['SIGTERM', 'SIGKILL', 'SIGHUP', 'SIGINT'];
    for (const signal of signals) {
      const scoring = JOBS.scoring({ ...app, table: large }, 'large.csv').catch(() => {});
      await eventually(() => leftoversIn(app.out).length > 1);
      await end(app, signal);
      await scoring;
      assert.ok(!readdirSync(app.out).includes('large.csv'));
      if (signal !== 'SIGKILL') assert.deepEqual([leftoversIn(app.out), temporary()], [[], []]);

      app = await start();
      await app.main.recoverProject((await app.until(({ recoverable }) => recoverable.length > 0)).recoverable[0].id);
      assert.deepEqual(figuresOf(app.state), figures);
      await JOBS.export(app);
      assert.deepEqual(leftoversIn(app.out), []);
      await eventually(() => temporary().every((name) => name.includes(`-${app.pid}-`)));
    }
    return { endings: signals.length + 1 };
  });
