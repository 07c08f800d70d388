// The built app under the browser host, and a connection to it such as its window has.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { createBirpc } from 'birpc';
import { parse, stringify } from 'devalue';
import WebSocket from 'ws';

const COMMAND = fileURLToPath(new URL('../../dist/main/cli.mjs', import.meta.url));
const PATIENCE_MILLISECONDS = 90_000;

export const isTrained = ({ models, progress }) =>
  progress.length === 0 && models.every(({ result, stale }) => result && !stale);

export const isQuiet = ({ jobs, progress }) => progress.length === 0 && jobs.every(({ status }) => status === 'failed');

export async function eventually(isSo) {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; Date.now() < deadline; await sleep(20)) {
    const answer = await isSo();
    if (answer) return answer;
  }
  assert.fail(`Waited in vain for ${isSo}.`);
}

/** One that has ended may be listed until its parent asks after it. */
export function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** All that it writes goes into `folder`. `under` is a command that turns into the app, keeping its process id. */
export async function launch(folder, { env = {}, under = [] } = {}) {
  const own = { COPPICE_USER_DATA: join(folder, 'user'), COPPICE_THREADS: '1', TMPDIR: folder };
  const [program, ...args] = [...under, process.execPath, COMMAND, 'serve'];
  const child = spawn(program, args, { env: { ...process.env, ...own, ...env }, detached: true });
  const ended = once(child, 'exit');
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const [address] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    ended.then(() => assert.fail(`The app did not start. ${errors}`)),
  ]);
  const socket = new WebSocket(`${address.replace('http', 'ws')}socket`, { origin: new URL(address).origin });
  await once(socket, 'open');
  const changes = new EventEmitter().setMaxListeners(0);
  const state = {};
  const main = createBirpc(
    { changed: (parts) => void changes.emit('changed', Object.assign(state, parts)) },
    {
      post: (message) => socket.send(stringify(message)),
      on: (receive) => socket.on('message', (data) => receive(parse(String(data)))),
      deserialize: (message) => (message.e ? { ...message, e: Object.assign(new Error(), message.e) } : message),
      timeout: PATIENCE_MILLISECONDS,
    },
  );
  socket.on('error', () => {}).on('close', () => (main.$close(), changes.emit('changed', null)));
  Object.assign(state, await main.state());

  const app = {
    main,
    state,
    address,
    pid: child.pid,
    killed: false,
    errors: () => errors,
    model: (kind) => state.models.find((model) => model.kind === kind).id,
    /** Linux only. */
    children() {
      const list = `/proc/${child.pid}/task/${child.pid}/children`;
      return existsSync(list) ? readFileSync(list, 'utf8').split(' ').map(Number).filter(isRunning) : [];
    },
    async until(isSo) {
      const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
      while (!isSo(state)) {
        assert.equal(socket.readyState, WebSocket.OPEN, `The app has ended. ${errors}`);
        await once(changes, 'changed', { signal }).catch(() =>
          assert.fail(`Waited in vain for ${isSo}, with ${JSON.stringify([state.jobs, state.data?.error])}.`),
        );
      }
      return state;
    },
    /** Main alone is told. */
    async stop(signal) {
      app.killed = true;
      child.kill(signal);
      await ended;
    },
    /** The utility process is in the same group, and dies with it. */
    async kill() {
      app.killed = true;
      try {
        process.kill(-child.pid, 'SIGKILL');
      } catch {
        // The group has ended already.
      }
      await ended;
    },
  };
  return app;
}
