import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { fingerprintOf } from '../../../../src-main/io/fingerprint';
import { cellsOf, fileOf, read } from '../support';
import { idx } from './files';
import { open, refusal } from './support';

describe('an IDX pair', () => {
  const IMAGES = idx([2, 2, 2], [0, 1, 2, 255, 4, 5, 6, 7]);
  function pair(labels, images = gzipSync(IMAGES)) {
    const path = fileOf(images, 'train-images-idx3-ubyte.gz');
    const beside = (name, content) => (writeFileSync(join(dirname(path), name), content), join(dirname(path), name));
    beside('t10k-labels-idx1-ubyte', idx([2], [0, 0]));
    return [path, labels && beside('train-labels.idx1-ubyte', labels)];
  }

  test('is read from either file, and changes with either', async () => {
    const paths = pair(idx([2], [7, 3]));
    for (const path of paths) {
      const { table } = await open(path);
      expect(table.columns.map(({ name }) => name)).toEqual(['p0_0', 'p0_1', 'p1_0', 'p1_1', 'label']);
      expect(cellsOf(table)).toEqual([
        [0, 1, 2, 255, '7'],
        [4, 5, 6, 7, '3'],
      ]);
    }
    const before = await fingerprintOf(paths[0]);
    writeFileSync(paths[1], gzipSync(idx([2], [1, 1])));
    expect(await fingerprintOf(paths[0])).not.toBe(before);
  });

  test('may lack its labels, but nothing else', async () => {
    expect((await open(pair(null)[0])).summary.notices[0].message).toMatch(/labels .* not found/);
    expect(await refusal(idx([2], [7, 3]))).toMatch(/images were not found/);
    await expect(open(pair(idx([3], [1, 2, 3]))[0])).rejects.toThrow(/one label for each of the 2 images/);
    expect(await refusal(IMAGES.subarray(0, -1))).toMatch(/should hold 2 items/);
  });

  test('may hold wider numbers', async () =>
    expect((await read(idx([1, 2], [0xff, 0xfe, 1, 0], 0x0b))).cells).toEqual([[-2, 256]]));
});
