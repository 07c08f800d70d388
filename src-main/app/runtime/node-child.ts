import { fork, type Serializable } from 'node:child_process';
import { cloneAcrossProcesses } from '$shared/cloning';
import { exitInWords } from '$shared/resources';
import { builtFile, defaultThreads } from './installation';
import { launchOf } from './resources';
import type { StartChild } from './worker-client';

/** The utility process where there is no Electron. */
export function nodeChild(threads = defaultThreads(), script = builtFile('main/worker.mjs')): StartChild {
  return (ended, limits) => {
    const { args, env, clearUp } = launchOf(threads, limits);
    const child = fork(script, args, {
      env,
      serialization: 'advanced',
      execArgv: [],
      // Standard output is kept for results.
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    child.on('error', (error) => ended(error.message));
    child.on('exit', (code, signal) => {
      const reason = signal ? `signal ${signal}` : exitInWords(code);
      // Ctrl-C reaches both processes, and this one may hear of the other's end before its own signal.
      if (signal === 'SIGINT') setTimeout(ended, 200, reason);
      else ended(reason);
    });
    child.on('exit', () => clearUp(child.pid));
    return {
      // A send fails only if the process is going, and its exit gives the better reason.
      send: (message) => void child.send(cloneAcrossProcesses(message) as Serializable, () => {}),
      listen: (receive) => void child.on('message', receive),
      kill() {
        child.kill('SIGKILL');
        // This process may be gone before it hears of the exit.
        clearUp(child.pid);
      },
    };
  };
}
