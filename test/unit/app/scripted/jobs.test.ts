import { beforeEach, describe, expect, test, vi } from 'vitest';
import { Cancelled } from '$shared/errors';
import { secondsLeft } from '../../../../src-main/app/jobs';
import { act, main, model, openAndPick, sent, state, useScriptedApp, withResults, worker } from './support';

useScriptedApp();

describe('jobs', () => {
  let job, tell;
  beforeEach(async () => {
    await openAndPick();
    await act(main.run());
    ({ tell } = worker.last('compare'));
    job = state.jobs[0].id;
  });

  test('a burst of progress is sent once, with only the parts that changed', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    sent.length = 0;
    for (let step = 1; step <= 50; step++) await act(tell.progress(job, step / 100, [1, step / 50, 0, 0], []));
    await act(vi.runOnlyPendingTimers());
    expect(sent.map(Object.keys)).toEqual([['progress', 'jobs']]);
    expect(state.progress.map(({ fraction }) => fraction)).toEqual([1, 1, 0, 0]);
    expect(state.jobs[0].fraction).toBe(0.5);
  });

  test('a curve is sent without the models, and goes when its model has finished', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    const curve = { loss: 'Log loss', unit: 'step', steps: [0], learning: [0.7] };
    sent.length = 0;
    await act(tell.progress(job, 0, [0, 0, 0, 0], [[3, curve]]));
    await act(vi.runOnlyPendingTimers());
    expect(sent).toEqual([{ curves: [{ modelId: state.models[3].id, curve }] }]);
    await act(tell.finished(job, 3, {}, null));
    expect(state.curves).toEqual([]);
  });

  test('cancelling keeps what has finished', async () => {
    await act(tell.finished(job, 0, {}, null));
    await act(main.endJob(job));
    expect(state.jobs[0].status).toBe('cancelling');
    await act(worker.last('compare').reject(new Cancelled()));
    expect(state.jobs).toEqual([]);
    expect(withResults()).toEqual(['baseline']);
    expect([state.progress, state.models.filter(({ error }) => error)]).toEqual([[], []]);
  });

  test('a dead process fails its job, and the next run does what is left', async () => {
    await act(tell.finished(job, 0, {}, null));
    await act(worker.processes[0].die('signal SIGKILL'));
    expect(state.jobs).toMatchObject([{ status: 'failed', error: expect.stringContaining('SIGKILL') }]);
    await act(main.run());
    expect(worker.last('compare').args[2].map(({ kind }) => kind)).toEqual(['tree', 'forest', 'boosting']);
  });

  test('rows whose dividing was broken off are divided when the check is asked for again', async () => {
    const { study } = worker.instant;
    delete worker.instant.study;
    await act(main.setDesign({ folds: 3 }));
    await act(worker.processes[0].die('signal SIGKILL'));
    expect(state.health).toMatchObject({ status: 'stopped', error: expect.stringContaining('stopped') });
    worker.instant.study = study;
    await act(main.checkHealth());
    expect([state.plan.study.folds, state.health.status]).toEqual([3, 'done']);
  });

  test('scoring can be cancelled while it waits for the file of its model', async () => {
    await act(tell.finished(job, 0, {}, null));
    const outputs = { probabilities: true, intervals: true, reasons: 0 };
    const scoring = main.score({ id: model('baseline').id }, { path: 'new.csv', options: {} }, 'out.csv', outputs);
    await vi.waitUntil(() => worker.last('keepModel'));
    void main.endJob(state.jobs.at(-1).id);
    await expect(scoring).rejects.toBeInstanceOf(Cancelled);
  });

  test("one model's failure is its own, and goes when its settings change", async () => {
    await act(tell.failed(job, 2, { kind: 'input', message: 'Too many trees.' }));
    expect(state.models.map(({ error }) => error)).toEqual([null, null, 'Too many trees.', null]);
    await act(main.changeModel(model('forest').id, { settings: { trees: 7 } }));
    expect(model('forest').error).toBeNull();
  });

  test('two settings that are changed before the window hears of either both hold', async () => {
    const { id } = model('forest');
    await act(
      Promise.all([main.changeModel(id, { set: { trees: 7 } }), main.changeModel(id, { set: { minSplit: 9 } })]),
    );
    expect(model('forest').settings).toEqual({ trees: 7, minSplit: 9 });
  });

  test('a second press of Run starts nothing', async () => {
    await act(main.run());
    expect(worker.named('compare')).toHaveLength(1);
  });

  test('time left is given once there is enough to go on', () => {
    expect([secondsLeft(0.5, 0.1), secondsLeft(0, 60), secondsLeft(0.25, 10)]).toEqual([null, null, 30]);
  });
});
