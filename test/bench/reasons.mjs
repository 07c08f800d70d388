// TreeSHAP beside the peers' `pred_contrib`. Coppice's time includes predicting, and writing every number out as text.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { command, coppice, peer } from './programs.mjs';
import { CACHE, synthetic } from './tables.mjs';

const SIZES = { '100 trees of 31 leaves': [31, 10_000], '100 trees of 255 leaves': [255, 2000] };

async function measure(leaves, testRows) {
  const table = synthetic({ rows: 100_000, testRows });
  const settings = { trees: 100, leaves, learningRate: 0.1, subsample: 1, columnShare: 1, stopping: 'none' };
  const flags = Object.entries(settings).flatMap((setting) => ['--set', setting.join('=')]);
  const [model, out] = ['reasons.model', 'reasons.csv'].map((name) => join(CACHE, name));
  await coppice('train', table, '--model', 'boosting', ...flags, '--out', model);
  const ours = await command('explain', model, table.test, '--scale', 'score', '--out', out);
  for (const path of [model, out]) rmSync(path);
  for (const name of ['Coppice', 'LightGBM', 'XGBoost']) {
    const { explain } = (name === 'Coppice' ? ours : await peer(name, table, { ...settings, explain: true })).timings;
    const times = (explain / ours.timings.explain).toFixed(2);
    console.log(`  ${name.padEnd(20)}${testRows} rows in ${explain.toFixed(2)} s (${times}x)`);
  }
}

export const reasons = Object.entries(SIZES).map(([name, size]) => [`reasons: ${name}`, () => measure(...size)]);
