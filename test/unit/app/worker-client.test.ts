import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Cancelled, InputError } from '$shared/errors';
import { CANCEL_GRACE_MILLISECONDS, WorkerClient } from '../../../src-main/app/runtime/worker-client';
import { scriptedWorker, settle } from './scripted-worker';

let worker, client, progress;
const outcome = (promise) => promise.catch((error) => error);

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  worker = scriptedWorker();
  progress = vi.fn();
  client = new WorkerClient(worker.start, { progress });
});
afterEach(() => vi.useRealTimers());

test('one process is started, at the first call, and errors keep their class', async () => {
  expect(worker.processes).toHaveLength(0);
  const calls = [client.call('load', 'a', {}), outcome(client.call('study', 'b', {}))];
  await settle();
  worker.last('load').resolve(Float64Array.of(NaN));
  worker.last('study').reject(new InputError('No.'));
  expect(await calls[0]).toEqual(Float64Array.of(NaN));
  expect(await calls[1]).toBeInstanceOf(InputError);
  expect(worker.processes).toHaveLength(1);
});

test('a dead process fails its calls with the reason, and the next call starts another', async () => {
  const doomed = outcome(client.call('load', 'a', {}));
  worker.processes[0].die('out of memory');
  expect((await doomed).message).toContain('out of memory');

  const next = client.call('load', 'b', {});
  await settle();
  worker.processes[0].die('late news');
  worker.last('load').resolve('read');
  expect(await next).toBe('read');
  expect(worker.processes).toHaveLength(2);
});

test('a job that stops when asked is not killed', async () => {
  const job = outcome(client.call('load', 'a', {}));
  client.cancel('a');
  await settle();
  expect(worker.last('cancel').args).toEqual(['a']);
  worker.last('load').reject(new Cancelled());
  expect(await job).toBeInstanceOf(Cancelled);
  vi.advanceTimersByTime(CANCEL_GRACE_MILLISECONDS);
  expect(worker.processes[0].killed).toBe(false);
});

test('a job that does not stop is killed, and other calls carry on in a new process', async () => {
  const stuck = outcome(client.call('load', 'a', {}));
  const bystander = client.call('study', 'b', {});
  client.cancel('a');
  await settle();
  vi.advanceTimersByTime(CANCEL_GRACE_MILLISECONDS);
  expect(await stuck).toBeInstanceOf(Cancelled);
  expect(worker.processes[0].killed).toBe(true);

  worker.last('load').tell.progress('b', 0.9, []);
  await settle();
  expect(progress).not.toHaveBeenCalled();
  expect(worker.named('load')).toHaveLength(1);
  worker.last('study').resolve('divided');
  expect(await bystander).toBe('divided');
});

test('nothing starts after dispose', async () => {
  const pending = outcome(client.call('load', 'a', {}));
  client.dispose();
  expect(await pending).toBeInstanceOf(Cancelled);
  await expect(client.call('load', 'b', {})).rejects.toBeInstanceOf(Cancelled);
  expect(worker.processes.map(({ killed }) => killed)).toEqual([true]);
});
