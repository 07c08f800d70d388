import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { vi } from 'vitest';
import { quotedName } from '../../src-main/io/export/sql/dialects/dialect';
import { fromCondaForge } from './programs';

const DEBIAN = '/usr/lib/postgresql';
const TYPES = { number: 'float8', integer: 'int', text: 'text', date: 'timestamp' };

/** Debian's, if it is installed. */
function programFolder() {
  const folders = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
  const installed = folders.findLast((folder) => existsSync(join(folder, 'initdb')));
  return installed ?? join(fromCondaForge('postgres', ['postgresql']), 'bin');
}

/** The server refuses to run as root. */
function owner() {
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return process.getuid() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
}

/** A cluster in a temporary folder, which listens only on a socket there. */
export async function startPostgres() {
  const [programs, user] = [programFolder(), owner()];
  const folder = mkdtempSync(join(tmpdir(), 'coppice-postgres-'));
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const options = { cwd: folder, env: { PGTZ: 'Asia/Kolkata', PGCLIENTENCODING: 'UTF8' }, maxBuffer: Infinity };
  const cluster = ['-D', folder, '-U', 'coppice', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
  execFileSync(join(programs, 'initdb'), cluster, { ...options, ...user });
  const settings = ['-D', folder, '-k', folder, '-h', '', '-F'];
  const server = spawn(join(programs, 'postgres'), settings, { ...options, ...user, stdio: 'ignore' });
  const stopped = once(server, 'exit');
  const client = ['-Xq', '--csv', '-v', 'ON_ERROR_STOP=1', '-h', folder, '-U', 'coppice', 'postgres'];
  const psql = (input) => execFileSync(join(programs, 'psql'), client, { ...options, input, stdio: 'pipe' }).toString();

  async function stop() {
    server.kill('SIGINT');
    await stopped;
    rmSync(folder, { recursive: true });
  }
  await vi.waitFor(() => psql('SELECT 1'), 60_000).catch((error) => stop().then(() => Promise.reject(error)));

  function engine({ name, columns, rows }, sql) {
    const literal = (cell) => (cell === null ? 'NULL' : `'${String(cell).replaceAll("'", "''")}'`);
    const output = psql(
      `CREATE TEMP TABLE ${quotedName(name)} (${columns.map((own) => `${quotedName(own.name)} ${TYPES[own.type]}`)});
      INSERT INTO ${quotedName(name)} VALUES ${rows.map((row) => `(${row.map(literal)})`)};
      ANALYZE ${quotedName(name)};
      ${sql}`,
    );
    const [names, ...cells] = Papa.parse(output, { delimiter: ',', skipEmptyLines: true }).data;
    return { names, rows: cells };
  }
  return { engine, stop };
}
