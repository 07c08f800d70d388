// Runs Coppice and its peers, each as a program of its own that prints its timings and test figures.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CACHE, Unavailable } from './tables.mjs';

export const THREADS = 2;

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** oneDAL needs an older scikit-learn than the others, and so an environment of its own. */
const ENVIRONMENTS = {
  peers: ['python=3.12', 'lightgbm', 'xgboost', 'scikit-learn', 'pandas'],
  onedal: ['scikit-learn-intelex', 'scikit-learn=1.7', 'pandas'],
};

function json(command, args) {
  // These two variables hold OpenBLAS to an old processor.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const { error, status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8', env, maxBuffer: 2 ** 28 });
  if (error?.code === 'ENOENT') throw new Unavailable(`${command} is not installed`);
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${stderr}`);
  return JSON.parse(stdout);
}

function python(environment) {
  const folder = join(CACHE, environment);
  if (!existsSync(folder))
    json('micromamba', ['create', '-y', '--json', '-p', folder, '-c', 'conda-forge', ...ENVIRONMENTS[environment]]);
  return join(folder, 'bin/python');
}

export function coppice(command, { train, test, target, task }, ...args) {
  const files = test ? [train, '--test', test] : [train];
  return json(process.execPath, [
    here('../../dist/main/cli.mjs'),
    command,
    ...files,
    '--target',
    target,
    '--task',
    task,
    '--threads',
    String(THREADS),
    '--json',
    ...args,
  ]);
}

export function peer(name, table, settings) {
  const job = JSON.stringify({ peer: name, ...table, settings, threads: THREADS });
  if (name === 'rpart') return json('Rscript', [here('rpart.R'), job]);
  return json(python(name === 'oneDAL' ? 'onedal' : 'peers'), [here('peers.py'), job]);
}
