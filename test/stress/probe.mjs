// Loaded into the app's processes. At a signal it collects the garbage, and writes down what the process still holds.
import { readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { isMainThread } from 'node:worker_threads';

function measure() {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  collect();
  collect();
  const { rss, heapUsed } = process.memoryUsage();
  const [files, threads] = ['fd', 'task'].map((part) => readdirSync(`/proc/self/${part}`).length);
  const [resident, heap] = [rss, heapUsed].map((bytes) => Math.round(bytes / 1e5) / 10);
  const path = join(process.env.STRESS_FOLDER, `probe-${process.pid}`);
  writeFileSync(
    `${path}.new`,
    JSON.stringify({ resident, heap, files, threads, handles: process.getActiveResourcesInfo().length }),
  );
  renameSync(`${path}.new`, path);
}

if (isMainThread) process.on('SIGUSR2', measure);
