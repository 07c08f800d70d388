import { cloneAcrossProcesses } from '$shared/cloning';
import { connect, type Channel, type Remote } from '$shared/rpc';
import type { WorkerCalls, WorkerNotices } from '$shared/worker-protocol';
import { workerCalls } from './calls';
import { ThreadPool } from './pool';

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
  return {
    send: (message) => void process.send!(cloneAcrossProcesses(message)),
    listen: (receive) => void process.on('message', receive),
  };
}

// Electron only warns of these, which would leave a job hanging for ever.
process.on('unhandledRejection', (error) => {
  console.error(error);
  process.exit(1);
});

const pool = new ThreadPool(Number(process.argv[2]), new URL(/* @vite-ignore */ './thread.mjs', import.meta.url), Infinity);
const main: Remote<WorkerNotices, WorkerCalls> = connect(
  channelToMain(),
  workerCalls(pool, () => main),
  ['progress', 'finished', 'measured', 'searching', 'found', 'failed'],
);
