// The built utility process with real threads, on a table large enough for them to share a single tree.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { DEFAULT_DESIGN } from '$shared/analysis';
import { nodeChild } from '../../../src-main/app/runtime/node-child';
import { WorkerClient } from '../../../src-main/app/runtime/worker-client';
import { Random } from '../../../src-main/engine/random';

const folder = mkdtempSync(join(tmpdir(), 'coppice-threads-'));
afterAll(() => rmSync(folder, { recursive: true }));

const random = new Random(1, 'table');
const lines = Array.from({ length: 45_000 }, () => {
  const x = Array.from({ length: 40 }, () => random.below(1000));
  return [...x, `level ${x[2] % 7}`, x[0] + x[39] + random.below(500) > 1250 ? 'yes' : 'no'].join();
});
const source = { path: join(folder, 'table.csv'), options: {} };
writeFileSync(
  source.path,
  [
    [...Array(41).keys()]
      .map((i) => `x${i}`)
      .concat('y')
      .join(),
    ...lines,
  ].join('\n'),
);

test.each([
  ['boosting', { trees: 15, columnShare: 1 }],
  ['forest', { trees: 8 }],
])('%s saves the same bytes with 1 and 4 threads', async (kind, settings) => {
  const saved = [];
  for (const threads of [1, 4]) {
    const script = fileURLToPath(new URL('../../../dist/main/worker.mjs', import.meta.url));
    const worker = new WorkerClient(nodeChild(threads, script), { progress() {} });
    try {
      const { fingerprint } = await worker.call('load', 'load', source);
      const path = join(folder, `${kind}-${threads}`);
      const { test } = await worker.call(
        'train',
        'train',
        { source, fingerprint, design: { ...DEFAULT_DESIGN, target: 'y' } },
        { kind, settings },
        path,
      );
      expect(test.metrics.error.value).toBeLessThan(0.25);
      saved.push(readFileSync(path));
    } finally {
      worker.dispose();
    }
  }
  expect(saved[0].equals(saved[1])).toBe(true);
});
