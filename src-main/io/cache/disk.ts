import { closeSync, readSync, writeSync } from 'node:fs';
import { Cancelled, InputError } from '$shared/errors';
import { asBytes } from '../../engine/memory';
import type { BlockFile, Disk } from '../../engine/table/stored';
import { failedTo } from '../files';

const CLOSED = -1n;

let opened = 0;

export const sharedCount = (count: number): BigInt64Array =>
  new BigInt64Array(new SharedArrayBuffer(8)).fill(BigInt(Math.floor(count)));

/** Only one thread of a process opens and closes these. */
export const blockFile = (descriptor: number, folder: string): BlockFile => ({
  id: opened++,
  descriptor,
  folder,
  end: sharedCount(0),
});

export function closeFile({ descriptor, end }: BlockFile): void {
  if (Atomics.exchange(end, 0, CLOSED) !== CLOSED) closeSync(descriptor);
}

/** The descriptor may stand for another file by now. */
function checkOpen({ end }: BlockFile): void {
  if (Atomics.load(end, 0) === CLOSED) throw new Cancelled();
}

export const disk: Disk = {
  read(file, offset, into) {
    checkOpen(file);
    const read = readSync(file.descriptor, asBytes(into), 0, into.byteLength, offset);
    if (read < into.byteLength)
      throw new InputError(`The table’s copy in "${file.folder}" has been cut short. Open the table again.`);
  },

  append(file, view) {
    checkOpen(file);
    const bytes = asBytes(view);
    const offset = Number(Atomics.add(file.end, 0, BigInt(bytes.length)));
    try {
      for (let done = 0; done < bytes.length;)
        done += writeSync(file.descriptor, bytes, done, bytes.length - done, offset + done);
    } catch (error) {
      failedTo('write', file.folder)(error);
    }
    return offset;
  },
};
