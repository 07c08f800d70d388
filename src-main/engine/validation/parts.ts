import { sharedArray } from '../memory';
import { defineTask, settle, type Run } from '../run';
import { splitOf } from './splits';
import type { Setup } from './study';

// A search judges each part of the rows by the settings that did best on the other parts. A row's part is twice the
// first split that holds it out, plus 1 if its number is odd; so even a single split has two.

/** The part of a row that none of the splits in question holds out. */
export const NO_PART = 255;

export const partsTask = defineTask('parts', ({ heldOut, end }: { heldOut: Int32Array[]; end: number }) => {
  const partOf = sharedArray('u8', end).fill(NO_PART);
  heldOut.forEach((rows, split) => {
    for (const row of rows) if (partOf[row] === NO_PART) partOf[row] = 2 * split + (row & 1);
  });
  return partOf;
});

/** By table row: its part among the first `splits` splits. */
export async function partsOf(setup: Setup, splits: number, run: Run): Promise<Uint8Array> {
  const made = await settle(Array.from({ length: splits }, (_, split) => splitOf(setup, split, run)));
  return run.spawn(partsTask, { heldOut: made.map(({ heldOut }) => heldOut), end: setup.learning.rows.at(-1)! + 1 });
}
