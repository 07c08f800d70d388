// Runs Coppice and its peers, each as a program of its own that prints its timings and test figures.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { CACHE, Unavailable } from './tables.mjs';

export const THREADS = 2;

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const CLI = here('../../dist/main/cli.mjs');

/** oneDAL needs an older scikit-learn than the others, and so an environment of its own. */
const ENVIRONMENTS = {
  peers: ['python=3.12', 'lightgbm', 'xgboost', 'scikit-learn', 'pandas', 'polars'],
  onedal: ['scikit-learn-intelex', 'scikit-learn=1.7', 'pandas'],
};

/** Notes the most memory that a process and each of its children have held so far, in kB. Only Linux tells. */
function notePeaks(pid, peaks) {
  try {
    peaks.set(pid, Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]));
    for (const child of readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [])
      notePeaks(child, peaks);
  } catch {
    // It has just ended.
  }
}

async function json(program, args) {
  // These two variables hold OpenBLAS to an old processor.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const running = promisify(execFile)(program, args, { env, maxBuffer: 2 ** 28 });
  const peaks = new Map();
  const timer = setInterval(() => notePeaks(running.child.pid, peaks), 50);
  try {
    const { stdout } = await running;
    return { ...JSON.parse(stdout), megabytes: [...peaks.values()].reduce((sum, peak) => sum + peak, 0) / 1024 };
  } catch (error) {
    throw error.code === 'ENOENT' ? new Unavailable(`${program} is not installed`) : error;
  } finally {
    clearInterval(timer);
  }
}

async function python(environment) {
  const folder = join(CACHE, environment);
  if (!existsSync(folder))
    await json('micromamba', [
      'create',
      '-y',
      '--json',
      '-p',
      folder,
      '-c',
      'conda-forge',
      ...ENVIRONMENTS[environment],
    ]);
  return join(folder, 'bin/python');
}

/** The peers parse their files every time, so Coppice has a cache only where a benchmark names a folder for one. */
export function command(...args) {
  const flags = ['--threads', String(THREADS), '--json', ...(process.env.COPPICE_CACHE ? [] : ['--no-cache'])];
  return json(process.execPath, [CLI, ...args, ...flags]);
}

export function coppice(name, { train, test, target, task }, ...args) {
  const files = test ? [train, '--test', test] : [train];
  return command(name, ...files, '--target', target, '--task', task, ...args);
}

export async function peer(name, table, settings) {
  const job = JSON.stringify({ peer: name, ...table, settings, threads: THREADS });
  if (name === 'rpart') return json('Rscript', [here('rpart.R'), job]);
  if (name === 'glmnet') return json('Rscript', [here('glmnet.R'), job]);
  if (name === 'R loess') return json('Rscript', [here('loess.R'), job]);
  if (name === 'e1071') return json('Rscript', [here('svm.R'), job]);
  return json(await python(name === 'oneDAL' ? 'onedal' : 'peers'), [here('peers.py'), job]);
}
