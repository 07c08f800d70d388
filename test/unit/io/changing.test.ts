import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readTable, readTableLike } from '../../../src-main/io/import/read-table';
import { fileOf } from './support';

const READERS = {
  whole: (source, progress) => readTable(source, progress),
  like: (source, progress) => readTableLike(source, [{ name: 'a', type: 'numeric', levels: [] }], progress),
};

test.each(Object.keys(READERS))('a fault in a file that is being written is put down to that: %s', async (reader) => {
  const half = `a,b\n${'1,2\n'.repeat(50)}3,"cut`;
  const path = fileOf(half);
  const read = (progress) => READERS[reader]({ path, options: {} }, progress);
  await expect(read(() => {})).rejects.toThrow(/quot/);
  await expect(read(() => writeFileSync(path, `${half} short"\n`))).rejects.toThrow(/changed while/);
});
