import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { Preferences } from '../../../../src-main/app/preferences';
import { CANCEL_GRACE_MILLISECONDS } from '../../../../src-main/app/runtime/worker-client';
import {
  act,
  compared,
  file,
  finish,
  folder,
  main,
  model,
  openAndPick,
  refuse,
  state,
  summaryOf,
  useScriptedApp,
  withResults,
  worker,
} from './support';

useScriptedApp();

describe('opening', () => {
  test('a preview that does not end can be cancelled', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    delete worker.instant.preview;
    await act(main.openFile(file('loans.csv')));
    await act(main.endJob(state.jobs[0].id));
    await act(vi.advanceTimersByTime(CANCEL_GRACE_MILLISECONDS));
    expect([state.jobs, state.data.error]).toEqual([[], 'Reading was cancelled.']);
  });

  test('the process is warm at launch, and the preview comes before the summary', async () => {
    expect(worker.processes).toHaveLength(1);
    delete worker.instant.load;
    await act(main.openFile(file('loans.csv')));
    expect(state.data).toMatchObject({ fileName: 'loans.csv', preview: { names: ['x', 'y'] }, summary: null });
    await expect(main.run()).rejects.toThrow('loans.csv is still being read.');
    await act(worker.last('load').resolve(summaryOf(...worker.last('load').args)));
    expect(state.data.summary.rows).toBe(100);
    expect(state.jobs).toEqual([]);
  });

  test('with nothing open, a bad file stays on show until its options are put right', async () => {
    worker.instant.load = (job, source) => (source.options.encoding ? summaryOf(job, source) : refuse('Not UTF-8.')());
    await act(main.openFile(file('old.csv')));
    expect(state).toMatchObject({ data: { error: 'Not UTF-8.' }, recent: [], jobs: [] });
    await act(main.setImportOptions({ encoding: 'windows-1252' }));
    expect(state).toMatchObject({ data: { error: null, summary: { rows: 100 } }, recent: [{ name: 'old.csv' }] });
  });

  test('a bad file leaves the open work as it was', async () => {
    await compared();
    const before = structuredClone(state);
    worker.instant.preview = refuse('No such file.');
    await act(main.openFile(join(folder, 'absent.csv')));
    expect(state).toEqual({ ...before, jobs: [expect.objectContaining({ status: 'failed', error: 'No such file.' })] });
    await act(main.endJob(state.jobs[0].id));
    expect(state).toEqual(before);
  });

  test('asked for twice, a bad file shows its options, and the work is still there to go back to', async () => {
    await compared();
    worker.instant.load = refuse('Not UTF-8.');
    await act(main.openFile(file('old.csv')));
    expect(state.jobs[0].error).toBe('Not UTF-8. Open it again to change how it is read.');
    await act(main.openFile(file('old.csv')));
    expect(state).toMatchObject({ data: { fileName: 'old.csv', error: 'Not UTF-8.' }, jobs: [] });
    worker.instant.load = summaryOf;
    await act(main.openFile(state.recent[0].path));
    expect(model('forest')).toMatchObject({ result: { kind: 'forest' }, stale: false });
  });

  test('a file that only needs a choice shows it at once, and the work waits behind it', async () => {
    await compared();
    const before = structuredClone(state);
    worker.instant.load = refuse('It may mean either. Set the decimal mark.');
    await act(main.openFile(file('either.csv')));
    expect(state).toMatchObject({ data: { fileName: 'either.csv' }, waiting: before.data.fileName, jobs: [] });
    await act(main.returnToWaiting());
    expect(state).toEqual(before);
  });

  test('a slow file is overtaken by the next one', async () => {
    delete worker.instant.load;
    await act(main.openFile(file('slow.csv')));
    const slow = worker.last('load');
    worker.instant.load = summaryOf;
    await act(main.openFile(file('quick.csv')));
    await act(slow.resolve(summaryOf(...slow.args)));
    expect(state.data.summary.fingerprint).toMatch(/quick/);
    expect(state.recent.map(({ name }) => name)).toEqual(['quick.csv']);
  });

  test('another table starts afresh and cancels the runs of the old one', async () => {
    await openAndPick();
    await act(main.run());
    await act(main.openFile(file('other.csv')));
    expect(worker.last('cancel').args[0]).toBe(worker.last('compare').args[0]);
    await finish();
    expect(state).toMatchObject({ design: { target: '' }, study: null, plan: null, jobs: [] });
    expect(withResults()).toEqual([]);
  });

  test('a type that cannot be applied is taken back', async () => {
    await compared();
    worker.instant.load = refuse('x holds no dates.');
    await act(main.setImportOptions({ columns: [{ name: 'x', type: 'date' }] }));
    expect(state.data.options).toEqual({});
    expect(state.jobs).toMatchObject([{ error: 'x holds no dates.' }]);
    expect(model('tree').stale).toBe(false);
  });

  test('a sample comes with its target and is no recent file', async () => {
    await act(main.openSample('credit'));
    expect(state).toMatchObject({ design: { target: 'Status' }, plan: { study: { target: 'Status' } }, recent: [] });
  });

  test('recent files outlast the app, except those that have gone; a damaged list is ignored', async () => {
    for (const name of ['a.csv', 'b.csv', 'c.csv', 'a.csv']) await act(main.openFile(file(name)));
    rmSync(join(folder, 'b.csv'));
    expect(new Preferences(folder).recent).toEqual([join(folder, 'a.csv'), join(folder, 'c.csv')]);
    writeFileSync(join(folder, 'preferences.json'), '{"recent": 7');
    expect(new Preferences(folder).recent).toEqual([]);
  });
});
