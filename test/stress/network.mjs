// Watches the system calls of main and the utility process through every kind of job.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from './app.mjs';
import { JOBS } from './jobs.mjs';
import { inFolder, openTable, train, writeTable } from './workplace.mjs';

export const network = () =>
  inFolder(async (folder, start) => {
    const log = join(folder, 'calls');
    const watched = 'trace=socket,bind,connect,sendto,execve';
    const app = await start({ under: ['strace', '-D', '-f', '--seccomp-bpf', '-e', watched, '-s', '200', '-o', log] });
    await train(app, writeTable(app.table, 500));
    for (const job of Object.values(JOBS)) await job(app);
    await app.main.openSample('glass');
    await openTable(app, app.table);
    await app.stop('SIGTERM');
    await eventually(() => new RegExp(`^${app.pid} +\\+\\+\\+ exited`, 'm').test(readFileSync(log, 'utf8')));

    const calls = (name) => readFileSync(log, 'utf8').match(new RegExp(`\\b${name}\\(.*`, 'g')) ?? [];
    assert.match(calls('execve').at(-1), /worker\.mjs/);
    // The one socket is that on which the browser host listens.
    assert.deepEqual([calls('socket').length, calls('connect'), calls('sendto')], [1, [], []]);
    assert.match(calls('bind').join(), /"127\.0\.0\.1"/);
    return { processes: calls('execve').length, sockets: 1, connections: 0 };
  });
