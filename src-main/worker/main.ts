import { statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { cloneAcrossProcesses } from '$shared/cloning';
import { isOutOfMemory } from '$shared/errors';
import { OUT_OF_MEMORY_CODE, type Resources } from '$shared/resources';
import { connect, type Channel, type Remote } from '$shared/rpc';
import type { WorkerCalls, WorkerNotices } from '$shared/worker-protocol';
import { version } from '../../package.json';
import { reclaimBy } from '../engine/learners/budget/ledger';
import { fitShelvesTo } from '../engine/shelf';
import { installDisk } from '../engine/table/stored';
import { disk } from '../io/cache/disk';
import { budgetOf } from './budget';
import { workerCalls } from './calls';
import { ThreadPool } from './pool';
import { reclaim } from './pool/garbage';
import { Job } from './pool/job';
import { TableStore } from './store/table-store';

/** What Electron gives a utility process in place of Node's own channel. */
interface ParentPort {
  postMessage(message: unknown): void;
  on(event: 'message', receive: (event: { data: unknown }) => void): void;
}

function channelToMain(): Channel {
  const { parentPort } = process as { parentPort?: ParentPort };
  if (parentPort) {
    return {
      send: (message) => parentPort.postMessage(message),
      listen: (receive) => parentPort.on('message', ({ data }) => receive(data)),
    };
  }
  process.on('disconnect', () => process.exit());
  // Main may have ended while this process was starting.
  if (!process.connected) process.exit();
  return {
    send: (message) => void process.send!(cloneAcrossProcesses(message)),
    listen: (receive) => void process.on('message', receive),
  };
}

// On a small table, optimising the code takes a third of the processor's time. Less inlining shortens that, and the hot
// loops are written so as not to need it.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');

function die(error: unknown): never {
  if (isOutOfMemory(error)) process.exit(OUT_OF_MEMORY_CODE);
  console.error(error);
  process.exit(1);
}

// Electron only warns of a rejection, which would leave a job hanging for ever.
process.on('unhandledRejection', die).on('uncaughtException', die);

const resources = JSON.parse(process.argv[2]) as Resources;
const budget = budgetOf(resources);
const script = new URL(/* @vite-ignore */ './thread.mjs', import.meta.url);
const pool = new ThreadPool(budget, script);
installDisk(disk);
fitShelvesTo(budget.work);
reclaimBy((bytes) => reclaim(bytes, resources.memory));
// Readers change between versions too, wherever the app is built from its source.
const build = JSON.stringify([version, statSync(script).mtimeMs]);
const store = new TableStore(new Job(pool).strand(), budget, resources.cache, build);
const main: Remote<WorkerNotices, WorkerCalls> = connect(
  channelToMain(),
  workerCalls(pool, store, () => main),
  ['progress', 'finished', 'measured', 'searching', 'found', 'failed'],
);
