import { sumOf } from '$shared/numbers';
import { sharedArray } from '../../../memory';
import { defineTask, ranges, type Run } from '../../../run';
import type { Feature } from '../../../table/dataset';
import { LEFT, RIGHT, type Link, type Trees } from '../../../trees/tree';
import { childAt, part, type Members } from '../walk';

/**
 * Which rows of a sample share leaves. It stands in for the matrix of proximities, at six bytes for each row and tree.
 * Each array has a stretch of `rows` numbers for each tree.
 */
export interface Leaves {
  rows: number;
  trees: number;
  /** Places in the sample, leaf by leaf. */
  order: Uint16Array;
  /** By place in the sample: where its leaf starts and ends in `order`. */
  starts: Uint16Array;
  ends: Uint16Array;
}

interface Input {
  members: Members;
  first: number;
  features: Feature[];
  rows: Int32Array;
  leafRows: number;
  leaves: Leaves;
}

/** Returns the number of ordered pairs of rows that share a leaf, over all trees. */
export const leavesTask = defineTask('forest.leaves', (input: Input, context) => {
  const { length } = input.rows;
  let pairs = 0;
  input.members.forEach(({ trees, root }, place) => {
    const offset = (input.first + place) * length;
    const { order, starts, ends } = input.leaves;
    const items = order.subarray(offset, offset + length);
    for (let item = 0; item < length; item++) items[item] = item;
    const descend = (trees: Trees, link: Link, start: number, end: number): void => {
      if (link >= 0 && end - start > input.leafRows) {
        const middle = part(trees, link, childAt(trees, link, LEFT), input, items, start, end);
        descend(trees, childAt(trees, link, LEFT), start, middle);
        return descend(trees, childAt(trees, link, RIGHT), middle, end);
      }
      pairs += (end - start) ** 2;
      for (let at = start; at < end; at++) {
        starts[offset + items[at]] = start;
        ends[offset + items[at]] = end;
      }
    };
    descend(trees, root, 0, length);
    context.advance(0);
  });
  return pairs;
});

/** A node with no more than `leafRows` of the rows counts as a leaf. */
export async function leavesOf(
  members: Members,
  features: Feature[],
  rows: Int32Array,
  leafRows: number,
  run: Run,
): Promise<{ leaves: Leaves; pairs: number }> {
  const [order, starts, ends] = [0, 1, 2].map(() => sharedArray('u16', members.length * rows.length));
  const leaves = { rows: rows.length, trees: members.length, order, starts, ends };
  const common = { features, rows, leaves, leafRows };
  const pairs = await Promise.all(
    ranges(members.length, run.threads).map(([first, end]) =>
      run.spawn(leavesTask, { ...common, members: members.slice(first, end), first }),
    ),
  );
  return { leaves, pairs: sumOf(pairs) };
}
