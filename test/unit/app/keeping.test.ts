import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { InputError } from '$shared/errors';
import { listRecoverable } from '../../../src-main/io/project/recovery';
import { appOn } from './real-app';
import { scriptedWorker } from './scripted-worker';

const disk = vi.hoisted(() => ({ fullAt: null }));
vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  const full = () => Promise.reject(Object.assign(new Error('full'), { code: 'ENOSPC' }));
  const open = async (path, ...rest) => {
    const file = await real.open(path, ...rest);
    return disk.fullAt && path.startsWith(disk.fullAt) ? Object.assign(file, { writeFile: full }) : file;
  };
  return { ...real, open };
});

const FIXTURE = fileURLToPath(new URL('../../fixtures/format-1.coppice', import.meta.url));

let folder, file, copies, apps;

/** Its utility process never answers, so all that it shows comes from files. */
function launch() {
  apps.push(appOn(join(folder, 'user'), scriptedWorker().start));
  return apps.at(-1);
}

async function edited(note) {
  const app = launch();
  await app.main.openProject(file);
  app.main.setReport({ note });
  await app.until(({ project }) => project.unsaved);
  return app;
}

const keptNotes = () =>
  readdirSync(copies, { recursive: true })
    .filter((name) => /state-\d+\.json$/.test(name))
    .map((name) => JSON.parse(readFileSync(join(copies, name), 'utf8')).project.choices.report.note);

function rewrite(change) {
  const entries = unzipSync(readFileSync(FIXTURE));
  const manifest = JSON.parse(strFromU8(entries['project.json']));
  change(manifest, entries);
  writeFileSync(file, zipSync({ ...entries, 'project.json': strToU8(JSON.stringify(manifest)) }, { level: 0 }));
}

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'coppice-test-'));
  [file, copies, apps] = [join(folder, 'work.coppice'), join(folder, 'user', 'working-copies'), []];
  cpSync(FIXTURE, file);
});

afterEach(() => {
  disk.fullAt = null;
  for (const app of apps) app.quit();
  rmSync(folder, { recursive: true, maxRetries: 3 });
});

describe('a project file', () => {
  test('of format 1 shows its results with nothing computed', async () => {
    const { main, state, model } = launch();
    await main.openProject(file);
    expect(state()).toMatchObject({
      project: { name: 'work', file, unsaved: false, embeds: 'must', trouble: null },
      data: { summary: { rows: 40 } },
      report: { note: 'Kept for good.' },
      sweeps: [{ over: 'maxDepth', stale: false }],
    });
    expect(model('tree')).toMatchObject({ stale: false, threshold: 0.4, draft: { shape: { cp: 0.5 } } });
    expect(main.tree(model('tree').id).nodes[0].rows).toBe(32);
  });

  const bytes = readFileSync(FIXTURE);
  const flipped = (word) => () => {
    const copy = Buffer.from(bytes);
    copy[copy.lastIndexOf(word)] ^= 1;
    writeFileSync(file, copy);
  };
  const treeEntry = ({ models }) => `results/${models[1].outcome.tree}.json`;
  const goRound = (manifest, entries) =>
    (entries[treeEntry(manifest)] = strToU8(strFromU8(entries[treeEntry(manifest)]).replace('dren":[1', 'dren":[0')));

  test.each([
    ['is not a Coppice project', () => writeFileSync(file, 'a,b\n1,2\n')],
    ['is not a Coppice project, or is damaged', () => writeFileSync(file, bytes.subarray(0, -40))],
    ['the checksum of project.json', flipped('Kept for good')],
    ['the checksum of data/', flipped('size,kind,sold')],
    ['the checksum of models/', flipped('"predictor"')],
    ['a newer version', () => rewrite((manifest) => Object.assign(manifest, { format: 2, choices: null }))],
    ['choices.design.folds', () => rewrite(({ choices }) => (choices.design.folds = -1))],
    ['no setting "code"', () => rewrite(({ choices }) => (choices.models[1].settings.code = 'run()'))],
    ['it lacks results/', () => rewrite((manifest, entries) => delete entries[treeEntry(manifest)])],
    ['.json is not valid', () => rewrite(goRound)],
    ['data.table.version', () => rewrite(({ data }) => (data.table.version = '../../..'))],
    ['outcome.files', () => rewrite(({ models }) => (models[0].outcome.files = '../../../out'))],
    ['it lacks data/', () => rewrite(({ data }) => (data.table.name = '../../../../out'))],
  ])('is refused by name, and nothing changes: %s', async (words, damage) => {
    damage();
    const before = readFileSync(file);
    const { main, state } = launch();
    const error = await main.openProject(file).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(words);
    expect(error.message).toContain(file);
    expect(readFileSync(file).equals(before)).toBe(true);
    expect([state().project, readdirSync(copies), readdirSync(folder)]).toEqual([null, [], ['user', 'work.coppice']]);
  });

  test('stays as it was where the disk is full, and the work can be saved elsewhere', async () => {
    const { main, state } = await edited('New');
    disk.fullAt = join(folder, '.coppice-');
    await expect(main.saveProject()).rejects.toThrow(`Cannot write "${file}": the disk is full.`);
    await expect(main.saveProject(join(folder, 'no', 'a.coppice'))).rejects.toThrow('no such file or folder');
    expect(readFileSync(file).equals(bytes)).toBe(true);
    expect([state().project.unsaved, readdirSync(folder)]).toEqual([true, ['user', 'work.coppice']]);
    await main.saveProject(join(folder, 'user', 'other.coppice'));
    expect(state().project).toMatchObject({ name: 'other', unsaved: false });
  });

  test('that another app has saved meanwhile is not overwritten unasked', async () => {
    const [one, other] = [await edited('One'), await edited('The other')];
    await one.main.saveProject();
    await expect(other.main.saveProject()).rejects.toThrow('changed by another program');
  });
});

describe('a working copy', () => {
  test('is written as work happens, belongs to one app, and is offered once that has ended', async () => {
    const first = await edited('Unsaved');
    await vi.waitFor(() => expect(keptNotes()).toEqual(['Unsaved']), { timeout: 50_000 });
    const [id] = readdirSync(copies);
    const second = launch();
    await expect(second.main.discardProject(id)).rejects.toThrow('open in another Coppice');
    expect(second.state().recoverable).toEqual([]);
    first.main.setReport({ note: 'Last words' });
    first.quit();

    expect(await listRecoverable(copies)).toMatchObject([{ id, name: 'work', file, models: 2 }]);
    await second.main.recoverProject(id);
    expect(second.state()).toMatchObject({ report: { note: 'Last words' }, project: { unsaved: true, file } });
    await second.main.saveProject();
    second.quit();
    expect(readdirSync(copies)).toEqual([]);
  });

  test('that cannot be written says so, and its work is not given up at the first request', async () => {
    const { main, until, state } = await edited('Unsaved');
    disk.fullAt = copies;
    await until(({ project }) => project.keepingError?.includes('the disk is full'));
    await expect(main.openProject(FIXTURE)).rejects.toThrow('Save work elsewhere first');
    await main.saveProject();
    expect(state().project).toMatchObject({ unsaved: false, keepingError: null });
  });

  test('beyond the newest ten is deleted only after thirty days of notice', async () => {
    (await edited('Unsaved')).quit();
    const [first] = readdirSync(copies);
    for (let i = 0; i < 10; i++) cpSync(join(copies, first), join(copies, crypto.randomUUID()), { recursive: true });
    const listed = await listRecoverable(copies);
    expect(listed.map(({ expires }) => Boolean(expires))).toEqual([...Array(10).fill(false), true]);
    const longAgo = new Date(Date.now() - 31 * 24 * 3600 * 1000);
    utimesSync(join(copies, listed[10].id, 'expires'), longAgo, longAgo);
    expect(await listRecoverable(copies)).toEqual(listed.slice(0, 10));
    expect(existsSync(join(copies, listed[10].id))).toBe(false);
  });
});
