// Every command on tables of three sizes, from the start of the program to its end.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { CLI, THREADS } from '../programs.mjs';
import { accounts, CACHE } from '../tables.mjs';
import { CAP, printSizes, printTimes, SIZES, TASKS } from './sheet.mjs';

const BAD_INPUT = 2;

const KINDS = ['tree', 'forest', 'boosting', 'bagging', 'knn', 'linear', 'elastic-net', 'svm', 'stack'];
const ONLY_FOR = { classification: ['adaboost', 'lda'], regression: ['loess'] };
/** Loess takes a few numeric columns. */
const FLAGS = { loess: ['--ignore', 'opened,renewed,plan,region,product,balance,calls,discount,score'] };

export async function timeCommand(args) {
  const started = performance.now();
  const child = spawn(process.execPath, [CLI, ...args, '--threads', String(THREADS), '--no-cache'], {
    stdio: ['ignore', 'ignore', 'pipe'],
    timeout: 1000 * CAP,
    killSignal: 'SIGINT',
  });
  const [errors, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  if (child.killed) return Infinity;
  if (status === BAD_INPUT) return 'refused';
  if (status) throw new Error(`coppice ${args.join(' ')}\n${errors}`);
  return (performance.now() - started) / 1000;
}

/** The arguments of each entry, or null where the model that it needs was not made. */
function entries(task, rows, folder) {
  const [data, fresh] = [1, 2].map((seed) => accounts(rows, task, seed).train);
  const model = (kind) => join(folder, `${kind}-${rows}.model`);
  const out = (end) => ['--out', join(folder, `out.${end}`)];
  const train = (kind) => [
    'train',
    data,
    '--target',
    'y',
    '--model',
    kind,
    ...(FLAGS[kind] ?? []),
    '--out',
    model(kind),
  ];
  const using = (command, kind, ...args) => (existsSync(model(kind)) ? [command, model(kind), ...args] : null);
  const each = (kinds, name, args) => kinds.map((kind) => [`${name} ${kind}`, () => args(kind)]);
  const ofEither = [
    ...each([...KINDS, ...ONLY_FOR[task]], 'train', train),
    [
      'train svm, linear at a given cost',
      () => [...train('svm').slice(0, -2), '--set', 'kernel=linear', '--set', 'cost=1'],
    ],
    ['compare with a report', () => ['compare', data, '--target', 'y', '--report', join(folder, 'report.html')]],
    ...each(['forest', 'boosting'], 'predict', (kind) => using('predict', kind, fresh, ...out('csv'))),
  ];
  // These do the same work for either task.
  const ofClasses = [
    ['inspect', () => ['inspect', data, '--target', 'y']],
    ...each(['knn', 'svm'], 'predict', (kind) => using('predict', kind, fresh, ...out('csv'))),
    ['predict boosting, under --memory', () => using('predict', 'boosting', fresh, '--memory', '500MB', ...out('csv'))],
    ['predict boosting, as xlsx', () => using('predict', 'boosting', fresh, ...out('xlsx'))],
    ['predict boosting, with reasons', () => using('predict', 'boosting', fresh, '--reasons', '3', ...out('csv'))],
    ...each(['forest', 'linear', 'knn'], 'explain', (kind) => using('explain', kind, fresh, ...out('csv'))),
    ...['sql', 'onnx', 'pmml'].flatMap((format) =>
      each(['forest', 'boosting'], `export ${format} of`, (kind) =>
        using('export', kind, '--format', format, ...out(format)),
      ),
    ),
  ];
  return new Map(task === TASKS.classes ? [...ofEither, ...ofClasses] : ofEither);
}

async function measure(task) {
  const sized = [];
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, 'timing-'));
  try {
    for (const rows of SIZES) sized.push(entries(task, rows, folder));
    printSizes();
    for (const name of sized[0].keys()) {
      const times = [];
      for (const entry of sized) {
        const args = entry.get(name)();
        // Ten times the rows would only wait for the cap.
        times.push(!args || times.some((seconds) => seconds > CAP / 3) ? undefined : await timeCommand(args));
      }
      printTimes(name, times);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const commands = Object.entries(TASKS).map(([name, task]) => [`timing: commands, ${name}`, () => measure(task)]);
