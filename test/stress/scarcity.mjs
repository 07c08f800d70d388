// Running out of memory and of disk. Only the app's own process is capped, and only disks of its own are filled.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, isQuiet, isTrained } from './app.mjs';
import { JOBS } from './jobs.mjs';
import { assertPlain, dismiss, figuresOf, inFolder, leftoversIn, openTable, train, writeTable } from './workplace.mjs';

const DISK_BYTES = 2 ** 24;
const FULL = /^Cannot write ".*": the disk is full\./;

export const memory = () =>
  inFolder(async (folder, start) => {
    const app = await start();
    const { main, until } = app;
    await train(app, writeTable(app.table, 4000));
    const figures = figuresOf(app.state);
    const large = writeTable(join(folder, 'large.csv'), 400_000);
    const greedy = {
      import: () => main.openFile(large),
      scoring: () => JOBS.scoring({ ...app, table: large }),
      async run() {
        await main.changeModel(app.model('forest'), { settings: { trees: 2000 } });
        await main.run();
      },
    };
    const told = new Set();
    for (const [kind, work] of Object.entries(greedy)) {
      for (const spareMegabytes of [0, 4]) {
        await main.setLimits({});
        await main.page({ rowStart: 0, rowEnd: 1, columnStart: 0, columnEnd: 1 });
        const [pid] = app.children();
        const held = 1024 * Number(/VmData:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
        execFileSync('prlimit', [`--pid=${pid}`, '--core=0', `--data=${held + spareMegabytes * 2 ** 20}`]);
        const refusal = await work().then(
          () => null,
          ({ message }) => message,
        );
        const { models, data } = await until(isQuiet);
        const messages = [refusal, data.error, ...models.map(({ error }) => error), ...(await dismiss(app))].filter(
          Boolean,
        );
        assert.ok(messages.length > 0, `${kind} did not run out of memory.`);
        for (const message of messages) assertPlain(message, /memory/);
        told.add(messages[0]);
        await main.changeModel(app.model('forest'), { settings: { trees: 10 } });
        assert.deepEqual([figuresOf(app.state), readdirSync(app.out)], [figures, []]);
      }
    }
    await main.setLimits({});
    assert.deepEqual(await JOBS.run(app), figures);
    return [...told];
  });

/** Starts the app in a namespace of its own, in which each of these folders is a small disk. */
async function onSmallDisks(folder, start) {
  const disks = ['user', 'cache', 'temporary', 'out'].map((name) => join(folder, name));
  for (const disk of disks) mkdirSync(disk, { recursive: true });
  const mounting = `for d in "$1" "$2" "$3" "$4"; do mount -t tmpfs -o size=${DISK_BYTES} small "$d" || exit; done; shift 4; exec "$@"`;
  const app = await start({
    under: ['unshare', '--map-root-user', '--mount', 'sh', '-c', mounting, 'sh', ...disks],
    env: { COPPICE_CACHE: disks[1], TMPDIR: disks[2] },
  });
  const seen = (disk) => join(`/proc/${app.pid}/root`, folder, disk);
  const free = (disk) => rmSync(join(seen(disk), 'ballast'), { force: true });
  function fill(disk, left = 0) {
    free(disk);
    const { blocks, bavail, bsize } = statfsSync(seen(disk));
    assert.equal(blocks * bsize, DISK_BYTES);
    writeFileSync(join(seen(disk), 'ballast'), Buffer.alloc(bavail * bsize - left));
  }
  return { app, seen, fill, free };
}

const refused = (work, expected) => assert.rejects(work, ({ message }) => (assertPlain(message, expected), true));

const FILLINGS = {
  /** The file that was there stays as it was. */
  async outputs({ app, seen, fill, free }) {
    const { main, out } = app;
    const [id, source] = [app.model('forest'), { path: app.table, options: {} }];
    const writers = {
      'work.coppice': (path) => main.saveProject(path),
      'scored.csv': (path) => main.score({ id }, source, path, { probabilities: true, intervals: true, reasons: 0 }),
      'scored.xlsx': (path) => writers['scored.csv'](path),
      'report.html': (path) => main.saveReport(path, 'html'),
      'forest.model': (path) => main.saveModel(id, path),
      'model.onnx': (path) => main.exportModel(id, { format: 'onnx', dialect: 'sqlite', table: 'data' }, { path }),
    };
    for (const [name, write] of Object.entries(writers)) {
      await write(join(out, name));
      const before = readFileSync(join(seen('out'), name));
      for (const left of [0, 8192]) {
        fill('out', left);
        await refused(write(join(out, name)), new RegExp(`^Cannot write "${join(out, name)}": the disk is full`));
        assert.deepEqual([readFileSync(join(seen('out'), name)), leftoversIn(seen('out'))], [before, []]);
      }
      free('out');
    }
  },

  /** The user is told, and can save elsewhere. */
  async workingCopy({ app, seen, fill, free }) {
    const { main, until } = app;
    fill('user');
    await main.setDesign({ seed: 5 });
    await main.run();
    await until((state) => isTrained(state) && state.project.keepingError);
    assertPlain(app.state.project.keepingError, FULL);
    await refused(main.openSample('glass'), /Save .* elsewhere first/);
    const figures = figuresOf(app.state);
    await main.saveProject(join(app.folder, 'elsewhere.coppice'));
    free('user');
    await main.setReport({ note: 'There is room again.' });
    await until(({ project }) => project.unsaved && !project.keepingError);
    await main.openProject(join(app.out, 'work.coppice'));
    await main.openProject(join(app.folder, 'elsewhere.coppice'));
    assert.deepEqual(figuresOf(app.state), figures);
    await main.matchFile({ id: app.model('forest') }, null);
    await eventually(() => leftoversIn(seen('user')).length === 0);
  },

  async temporary({ app, fill, free }) {
    fill('temporary');
    await refused(app.main.openSample('credit'), FULL);
    await refused(app.main.openPasted('a\tb\n1\t2\n'), FULL);
    const headers = { origin: new URL(app.address).origin };
    const response = await fetch(`${app.address}upload?name=a.csv`, {
      method: 'POST',
      headers,
      body: Buffer.alloc(2e6),
    });
    assertPlain(await response.text(), FULL);
    free('temporary');
    await app.main.openSample('credit');
    await app.until((state) => isQuiet(state) && state.data.summary);
  },

  /** A table that fits in memory opens all the same. */
  async cache({ app, seen, fill }) {
    fill('cache', 65_536);
    await openTable(app, writeTable(join(app.folder, 'large.csv'), 100_000));
    assert.equal(app.state.data.summary.rows, 100_000);
    await eventually(() => readdirSync(seen('cache')).length === 1);
  },
};

export const disk = () =>
  inFolder(async (folder, start) => {
    const disks = await onSmallDisks(folder, start);
    await train(disks.app, writeTable(disks.app.table, 2000));
    for (const fill of Object.values(FILLINGS)) await fill(disks);
    assert.deepEqual(await dismiss(disks.app), []);
    return Object.keys(FILLINGS);
  });
