import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { newFolder } from '../unit/io/support';
import { fromCondaForge } from './programs';

const SCRIPT = fileURLToPath(new URL('engines.py', import.meta.url));

/** DuckDB, or Spark in local mode. Either ends when its input does. */
export function startInPython(name) {
  const prefix = fromCondaForge('sql', ['pyspark', 'openjdk=17', 'python-duckdb']);
  const python = join(prefix, 'bin', 'python');
  const child = spawn(python, [SCRIPT, name], {
    cwd: newFolder(),
    env: {
      ...process.env,
      JAVA_HOME: join(prefix, 'lib', 'jvm'),
      PYSPARK_PYTHON: python,
      SPARK_LOCAL_IP: '127.0.0.1',
    },
    stdio: ['pipe', 'ignore', 'inherit', 'pipe'],
  });
  const stopped = once(child, 'exit');
  const replies = createInterface(child.stdio[3])[Symbol.asyncIterator]();
  return {
    async engine(table, sql) {
      child.stdin.write(`${JSON.stringify([table, sql])}\n`);
      const reply = JSON.parse((await replies.next()).value ?? `{ "error": "${name} has stopped." }`);
      if (reply.error) throw new Error(reply.error);
      return reply;
    },
    async stop() {
      child.stdin.end();
      await stopped;
    },
  };
}
