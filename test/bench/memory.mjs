// A table larger than the memory budget. BENCH_ROWS and BENCH_MEMORY change its size and the budget.
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { command, coppice } from './programs.mjs';
import { accuracy } from './speed.mjs';
import { CACHE, synthetic } from './tables.mjs';

const ROWS = Number(process.env.BENCH_ROWS ?? 20_000_000);
const BUDGET = process.env.BENCH_MEMORY ?? '750MB';
/** Under this budget the table is held in memory and no learner samples. */
const AMPLE = '1TB';

const MODELS = { boosting: ['--set', 'trees=100'], forest: ['--set', 'trees=21'] };

async function report(name, work) {
  const started = performance.now();
  const result = await work();
  const seconds = `${((performance.now() - started) / 1000).toFixed(1)} s`;
  // The budget counts in millions of bytes.
  const peak = `peak ${((result.megabytes * 2 ** 20) / 1e6).toFixed(0)} MB`;
  console.log(`  ${name.padEnd(26)}${seconds.padEnd(10)}${peak.padEnd(16)}${result.test ? accuracy(result.test) : ''}`);
  for (const warning of result.warnings) console.log(`    ${warning}`);
  return result;
}

async function measure() {
  const table = synthetic({ rows: ROWS });
  const folder = mkdtempSync(join(CACHE, 'memory-'));
  process.env.COPPICE_CACHE = folder;
  const train = (model, memory) =>
    coppice('train', table, '--model', model, ...MODELS[model], '--out', join(folder, model), '--memory', memory);
  console.log(`  ${ROWS.toLocaleString('en')} x 28 under --memory ${BUDGET}`);
  try {
    for (const name of ['import', 'reopen'])
      await report(name, () => command('inspect', table.train, '--memory', BUDGET));
    const bounded = await report('boosting', () => train('boosting', BUDGET));
    await report('forest', () => train('forest', BUDGET));
    for (const model of Object.keys(MODELS)) {
      await report(`predict with ${model}`, () =>
        command('predict', join(folder, model), table.train, '--out', join(folder, 'scored.csv'), '--memory', BUDGET),
      );
      rmSync(join(folder, 'scored.csv'));
    }
    const ample = await report('boosting in memory', () => train('boosting', AMPLE));
    const excess = 100 * (bounded.test.logLoss / ample.test.logLoss - 1);
    console.log(`  Boosting's log loss differs from that in memory by ${excess.toFixed(2)}%.`);
  } finally {
    delete process.env.COPPICE_CACHE;
    rmSync(folder, { recursive: true });
  }
}

export const memory = [['larger than memory', measure]];
