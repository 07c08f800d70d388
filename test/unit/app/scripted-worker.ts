import { cloneAcrossProcesses } from '$shared/cloning';
import { connect } from '$shared/rpc';

/** Lets every message that is on its way arrive. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

/** Two ends of a channel that copy what passes, as a process boundary does. */
export function channelPair() {
  const receivers = [];
  const end = (own, other) => ({
    send(message) {
      const copy = cloneAcrossProcesses(message);
      queueMicrotask(() => receivers[other](copy));
    },
    listen: (receive) => void (receivers[own] = receive),
  });
  return [end(0, 1), end(1, 0)];
}

/** Stands in for the utility process. Calls named in `instant` are answered at once; the test answers the others. */
export function scriptedWorker(instant = {}) {
  const worker = {
    instant,
    processes: [],
    calls: [],
    named: (name) => worker.calls.filter((call) => call.name === name),
    last: (name) => worker.named(name).at(-1),
    start(ended) {
      const [near, far] = channelPair();
      const process = { killed: false, die: ended };
      const answer =
        (name) =>
        (...args) =>
          new Promise((resolve, reject) => {
            worker.calls.push({ name, args, resolve, reject, tell });
            if (instant[name]) resolve(instant[name](...args));
          });
      const names = [
        'reload',
        'keepModel',
        'preview',
        'load',
        'page',
        'study',
        'health',
        'compare',
        'curves',
        'judge',
        'sweep',
        'cancel',
      ];
      const tell = connect(far, Object.fromEntries(names.map((name) => [name, answer(name)])), [
        'progress',
        'finished',
        'measured',
        'failed',
      ]);
      worker.processes.push(process);
      return { ...near, kill: () => void (process.killed = true) };
    },
  };
  return worker;
}
