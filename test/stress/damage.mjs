// Files with a few bytes changed or their end cut off. Each has to be read or refused, and may not stop the app.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { isQuiet } from './app.mjs';
import { JOBS } from './jobs.mjs';
import { dismiss, inFolder, train, writeTable } from './workplace.mjs';

const TRIES = 150;

let seed = 1;
const below = (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;

function damaged(sound) {
  if (below(10) === 0) return sound.subarray(0, below(sound.length));
  const bytes = Buffer.from(sound);
  const first = below(bytes.length);
  for (let at = first, end = Math.min(bytes.length, first + 1 + below(6)); at < end; at++) bytes[at] = below(256);
  return bytes;
}

function parquet(codec) {
  const column = (name, type, value) => ({ name, type, data: Array.from({ length: 40 }, (_, row) => value(row)) });
  const columnData = [
    column('whole', 'INT32', (row) => (row % 7 ? row % 4 : null)),
    column('text', 'STRING', (row) => 'uvw'[row % 3]),
    column('flag', 'BOOLEAN', (row) => row % 2 === 0),
  ];
  return Buffer.from(parquetWriteBuffer({ columnData, codec }));
}

/** The first run of the text's codes claims a billion values. */
function withEndlessRun(bytes) {
  bytes.set([0xfe, 0xff, 0xff, 0xff, 0x07], bytes.indexOf(Buffer.of(0x24, 0x49, 0x92)) - 1);
  return bytes;
}

const IDX = Buffer.from([0, 0, 8, 3, 0, 0, 0, 4, 0, 0, 0, 2, 0, 0, 0, 2, ...Array(16).keys()]);

export const damage = () =>
  inFolder(async (folder, start) => {
    const app = await start();
    const { main, until } = app;
    await train(app, writeTable(app.table, 60));
    await JOBS.save(app);
    await main.saveModel(app.model('tree'), join(app.out, 'tree.model'));
    const read = async (path) => {
      await main.openFile(path);
      const { data } = await until(isQuiet);
      const [message = data.error] = await dismiss(app);
      if (message) throw new Error(message);
    };
    const files = [
      ['work.coppice', readFileSync(join(app.out, 'work.coppice')), main.openProject],
      ['tree.model', readFileSync(join(app.out, 'tree.model')), (path) => main.matchFile({ path }, null)],
      ['images-idx3-ubyte', IDX, read],
      ['plain.parquet', parquet('UNCOMPRESSED'), read],
      ['snappy.parquet', parquet('SNAPPY'), read],
    ];
    const [children, seen] = [app.children(), {}];
    for (const [name, sound, open] of files) {
      const tally = (seen[name] = { refused: 0, slowestMilliseconds: 0 });
      for (let count = 0; count < TRIES; count++) {
        const path = join(folder, `${count}-${name}`);
        writeFileSync(path, damaged(sound));
        const began = performance.now();
        await open(path).catch(({ message }) => {
          assert.ok(message.includes(`${count}-${name}`), `${count}-${name} is not named: ${message}`);
          tally.refused++;
        });
        tally.slowestMilliseconds = Math.max(tally.slowestMilliseconds, Math.round(performance.now() - began));
      }
    }
    writeFileSync(join(folder, 'run.parquet'), withEndlessRun(parquet('UNCOMPRESSED')));
    await assert.rejects(read(join(folder, 'run.parquet')), /longer than its page/);
    assert.deepEqual(app.children(), children);
    return seen;
  });
