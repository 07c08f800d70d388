import { beforeEach, expect, test } from 'vitest';
import { Cancelled } from '$shared/errors';
import { Jobs } from '../../../src-main/app/jobs';
import { Comparison } from '../../../src-main/app/project/comparison';
import { scriptedWorker, settle } from '../app/scripted-worker';

const present = { key: 'first', analysis: { design: {} } };
const study = { task: 'regression', classes: [], levels: [0], learningRows: 100, heldOutRatio: 0.25 };
let worker, jobs, comparison, sweeps, tree, call;

const entry = (now = present) => sweeps.entries(now)[0];

beforeEach(async () => {
  worker = scriptedWorker();
  jobs = new Jobs(worker.start, () => {});
  comparison = new Comparison(jobs, () => {});
  ({ sweeps } = comparison);
  tree = comparison.models.all.find(({ kind }) => kind === 'tree');
  sweeps.start(present, study, [tree.id], 'maxDepth', '1,2,3');
  await settle();
  call = worker.last('sweep');
  call.tell.measured(call.args[0], 0, { rows: 80 });
  call.tell.failed(call.args[0], 1, { kind: 'input', message: 'No.' });
  await settle();
});

test('cancelling keeps the points that have finished', async () => {
  jobs.end(entry().job);
  call.reject(new Cancelled());
  await settle();
  expect(entry().steps.map(({ measured, skipped }) => measured ?? skipped)).toEqual([{ rows: 80 }, 'No.', undefined]);
  expect([entry().job, jobs.list()]).toEqual([null, []]);
  expect(() => sweeps.use(present, tree.id, 'maxDepth', 3)).toThrow(/No current sweep/);
});

test('a sweep goes stale, and out of the report, with the design, the costs and the threshold', () => {
  expect(sweeps.forReport(present, [tree])).toMatchObject([{ name: 'Tree', over: 'maxDepth' }]);
  expect(entry({ ...present, key: 'second' }).stale).toBe(true);
  expect(entry({ ...present, analysis: { design: { costs: 'a as b:2' } } }).stale).toBe(true);
  tree.threshold = 0.3;
  expect(sweeps.forReport(present, [tree])).toEqual([]);
});

test('a value that is used marks the model and its copies for as long as they keep it', () => {
  const picked = () => comparison.entries(present.key).flatMap((model) => model.picked ?? []);
  sweeps.use(present, tree.id, 'maxDepth', 1);
  comparison.models.copy(tree.id);
  expect(tree.settings).toEqual({ prune: 'none', maxDepth: 1 });
  expect([entry().stale, entry().own.value, picked()]).toEqual([false, 1, ['maxDepth', 'maxDepth']]);
  comparison.models.change(tree.id, { settings: { maxDepth: 7 } });
  expect([entry().stale, picked()]).toEqual([true, ['maxDepth']]);
});

test('removing a model cancels its sweep', () => {
  comparison.remove(tree.id);
  expect([sweeps.entries(present), jobs.list()[0].status]).toEqual([[], 'cancelling']);
});
