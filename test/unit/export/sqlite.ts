import loadSqlite from '@sqlite.org/sqlite-wasm';
import { quotedName } from '../../../src-main/io/export/sql/dialects/dialect';

const TYPES = { number: 'REAL', integer: 'INTEGER', text: 'TEXT', date: 'TEXT' };
// It would log the whole of each query that is meant to fail.
globalThis.sqlite3ApiConfig = { warn() {} };
const loaded = loadSqlite();

export async function sqliteEngine({ name, columns, rows }, sql) {
  const database = new (await loaded).oo1.DB();
  try {
    const table = quotedName(name);
    database.exec(`CREATE TABLE ${table} (${columns.map((own) => `${quotedName(own.name)} ${TYPES[own.type]}`)})`);
    const insert = database.prepare(`INSERT INTO ${table} VALUES (${columns.map(() => '?')})`);
    for (const row of rows) insert.bind(row).stepReset();
    insert.finalize();
    const names = [];
    return { names, rows: database.exec({ sql, columnNames: names, returnValue: 'resultRows' }) };
  } finally {
    database.close();
  }
}
