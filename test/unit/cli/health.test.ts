import { expect, test } from 'vitest';
import { commandLine } from './support';

const { json, write } = commandLine();
const csv = (rows) => ['n,size,paid out,y', ...rows.map((row, n) => `${n + 1},${row}`)].join('\n');
const rowsOf = (scale) =>
  Array.from({ length: 200 }, (_, row) => `${scale * ((row * 37) % 211)},${row % 3 ? `${row},a` : '0,b'}`);

test('the flags that findings name mend them, and scoring tells of a column in other units', () => {
  write('claims.csv', csv([...rowsOf(1), ...rowsOf(1).slice(0, 100)]));
  const { findings, warnings } = json('inspect claims.csv --target y');
  expect(findings.map(({ kind }) => kind)).toEqual(['leak', 'duplicates', 'row-number']);
  expect(warnings[0]).toMatch(/^Grave: "paid out" gives the target away.*--ignore 'paid out'$/);

  const flags = findings.flatMap(({ remedy }) => remedy.flags);
  const mended = json('train claims.csv --target y --model baseline --out model', ...flags);
  expect([mended.rows.learning, mended.findings]).toEqual([200, []]);

  write('new.csv', csv(rowsOf(100)));
  const scored = json('predict model new.csv --out scored.csv');
  expect(scored.findings).toMatchObject([{ kind: 'shift', severity: 'warning', columns: ['size'] }]);
});
