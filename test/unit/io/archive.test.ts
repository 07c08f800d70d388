import { appendFileSync, existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { InputError } from '$shared/errors';
import { writeArchive } from '../../../src-main/io/project/archive';
import { fileOf } from './support';

test('a file that grows while it goes into a project is named, and no project is written', async () => {
  const table = fileOf('a,b\n1,2\n');
  // The texts are asked for after the files are measured and before they are read.
  function* texts() {
    appendFileSync(table, '3,4\n');
    yield ['part.json', '{}'];
  }
  const writing = {
    files: new Map([['data/table.csv', table]]),
    check: () => Promise.reject(new InputError('The table has changed.')),
    signal: new AbortController().signal,
  };
  const path = `${table}.coppice`;
  await expect(writeArchive(path, { manifest: {}, texts: texts() }, writing)).rejects.toThrow('table has changed');
  expect(existsSync(path)).toBe(false);
});
