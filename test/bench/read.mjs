// Reading times beside pandas and polars. Coppice's include starting its threads, and working out the layout, the
// types and the column summaries.
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { coppice, peer } from './programs.mjs';
import { CACHE, synthetic } from './tables.mjs';

const TABLES = {
  '1,000 rows': { rows: 1000 },
  '118 MB of numbers': { rows: 542_000, classes: 0 },
  'numbers, categories and gaps': { rows: 500_000, categories: 14, missing: 0.1 },
  '5,000 columns': { rows: 2000, columns: 5000 },
};

async function measure(shape) {
  const table = { ...synthetic({ ...shape, testRows: 2000 }), test: undefined };
  const read = (...flags) => coppice('train', table, '--model', 'baseline', ...flags);
  const results = [['Coppice', await read('--no-cache')]];
  process.env.COPPICE_CACHE = mkdtempSync(join(CACHE, 'cache-'));
  try {
    await read();
    results.push(['Coppice, reopened', await read()]);
  } finally {
    rmSync(process.env.COPPICE_CACHE, { recursive: true });
    delete process.env.COPPICE_CACHE;
  }
  for (const name of ['pandas', 'polars']) results.push([name, await peer(name, table, {})]);
  for (const [name, { timings }] of results) {
    const ratio = timings.read / results[0][1].timings.read;
    console.log(`  ${name.padEnd(20)}read ${timings.read.toFixed(3)} s (${ratio.toFixed(2)}x)`);
  }
}

export const read = Object.entries(TABLES).map(([name, shape]) => [`read: ${name}`, () => measure(shape)]);
