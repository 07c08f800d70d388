import { sharedArray } from '../memory';
import { Random } from '../random';
import { defineTask, settle, type Run } from '../run';
import type { Dataset } from '../table/dataset';
import { assignFolds } from './folds';
import { splitOf } from './splits';
import type { Setup } from './study';

// A search judges each part of the rows by the settings that did best on the other parts. The rows that a split is the
// first to hold out make two parts, numbered from twice the split; so even a single split has another part to go by.

/** The part of a row that none of the splits in question holds out. */
const NO_PART = 255;

export const partsTask = defineTask('parts', ({ data, heldOut }: { data: Dataset; heldOut: Int32Array[] }) => {
  const partOf = sharedArray('u8', data.rows.at(-1)! + 1).fill(NO_PART);
  heldOut.forEach((rows, split) => {
    const halfOf = assignFolds({ ...data, rows }, 2, new Random(split, 'parts'));
    rows.forEach((row, place) => {
      if (partOf[row] === NO_PART) partOf[row] = 2 * split + halfOf[place];
    });
  });
  return partOf;
});

/** By table row: its part among the first `splits` splits. */
export async function partsOf(setup: Setup, splits: number, run: Run): Promise<Uint8Array> {
  const made = await settle(Array.from({ length: splits }, (_, split) => splitOf(setup, split, run)));
  const data = { ...setup.learning, features: [] };
  return run.spawn(partsTask, { data, heldOut: made.map(({ heldOut }) => heldOut) });
}
