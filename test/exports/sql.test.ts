import { afterAll, beforeAll, describe, test } from 'vitest';
import { expectSame } from '../unit/export/cases';
import { checkDialect, scoredBy } from '../unit/export/sql-checks';
import { sqliteEngine } from '../unit/export/sqlite';
import { startPostgres } from './postgres';
import { startInPython } from './python';
import { FULL_SIZE, preparedSample } from './samples';

describe.each([
  ['sqlite', () => ({ engine: sqliteEngine, stop() {} })],
  ['postgres', startPostgres],
  ['duckdb', startInPython],
  ['spark', startInPython],
])('%s', (dialect, start) => {
  let running;
  const engine = (table, sql) => running.engine(table, sql);
  beforeAll(async () => void (running = await start(dialect)));
  afterAll(() => running?.stop());

  checkDialect(dialect, engine);

  test.each(FULL_SIZE)('at full size: %s, %s', async (sample, kind) => {
    const own = await preparedSample(sample, kind);
    expectSame(await scoredBy(engine, dialect, own), own.expected);
  });
});
