import { app, utilityProcess, type Details } from 'electron';
import { exitInWords, OUT_OF_MEMORY } from '$shared/resources';
import { builtFile, defaultThreads } from '../../app/runtime/installation';
import { launchOf } from '../../app/runtime/resources';
import type { StartChild } from '../../app/runtime/worker-client';

/** How long an exit waits for `child-process-gone`, which knows the reason. */
const REASON_MILLISECONDS = 200;

let started = 0;

export const utilityChild: StartChild = (ended, limits) => {
  // Each has its own name, so that late news of one is not taken for news of the next.
  const serviceName = `Coppice computing ${++started}`;
  // Threads are not known to start from inside an archive, so the packaged app has these files beside it.
  const script = builtFile('main/worker.mjs').replace(/([\\/]app\.asar)(?=[\\/])/, '$1.unpacked');
  const { args, env, clearUp } = launchOf(defaultThreads(), limits);
  const child = utilityProcess.fork(script, args, { env, serviceName });
  let exited = false;

  const gone = (_event: unknown, { name, reason }: Details): void => {
    if (name === serviceName) ended(reason === 'oom' ? OUT_OF_MEMORY : reason);
  };
  app.on('child-process-gone', gone);
  child.on('error', (_type, location) => ended(`a fatal error in ${location}`));
  child.on('exit', (code) => {
    exited = true;
    clearUp();
    setTimeout(() => {
      app.off('child-process-gone', gone);
      ended(exitInWords(code));
    }, REASON_MILLISECONDS);
  });

  return {
    send(message) {
      if (!exited) child.postMessage(message);
    },
    listen: (receive) => void child.on('message', receive),
    kill() {
      clearUp(child.pid);
      // Before `spawn` a kill does nothing.
      if (!child.kill()) child.once('spawn', () => child.kill());
    },
  };
};
