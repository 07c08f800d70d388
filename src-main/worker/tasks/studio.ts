import { deserialize, serialize } from 'node:v8';
import { InputError } from '$shared/errors';
import type { SettingValues } from '$shared/settings';
import type { GrownTree, Shape } from '$shared/studio';
import { nodeAt } from '$shared/tree-view';
import type { TreeSettings } from '../../engine/learners/tree/method';
import type { Question, TreeNode } from '../../engine/learners/tree/nodes';
import { replay } from '../../engine/learners/tree/studio/edits';
import { growLarge, prunedAt, type LargeTree } from '../../engine/learners/tree/studio/large-tree';
import { competitionAt, profileOf } from '../../engine/learners/tree/studio/profile';
import { show } from '../../engine/learners/tree/studio/show';
import { membersOf, type Ground } from '../../engine/learners/tree/studio/site';
import { sharedCopy } from '../../engine/memory';
import { defineTask, type AnyTask, type ThreadTask } from '../../engine/run';
import type { Dataset } from '../../engine/table/dataset';
import type { Setup } from '../../engine/validation/study';

/** The window gets the large tree up to this size, or to that of the fitted one. */
const MOST_LEAVES = 5000;

export interface StudioInput {
  setup: Setup;
  settings: SettingValues;
}

/** A tree as bytes in shared memory, which pass through the dispatching thread at no cost, and as the window gets it. */
export interface StoredTree {
  packed: Uint8Array;
  view: string;
}

export interface FoundNode {
  /** Entries, as a `Region` lists them. */
  members: Int32Array;
  question?: Question;
}

const store = (tree: { nodes: TreeNode[] }, view: unknown): StoredTree => ({
  packed: sharedCopy('u8', serialize(tree)),
  view: JSON.stringify(view),
});

const studioTask = <Input, Output>(
  name: string,
  work: (ground: Ground, input: Input, test: Dataset | null) => Output,
): ThreadTask<StudioInput & Input, Output> =>
  defineTask(`studio.${name}`, (input, context) => {
    const { learning: data, columns, test } = input.setup;
    return work({ data, columns, settings: input.settings as TreeSettings, context }, input, test);
  });

export const growTask = studioTask('grow', (ground, { leaves }: { leaves: number }, test) => {
  const large = growLarge(ground, Math.max(MOST_LEAVES, leaves));
  return store(large, { tree: show(ground, large.nodes, test), sizes: large.sizes } satisfies GrownTree);
});

/** `packed` is the large tree or, if this `continues`, the tree with all edits but the last. */
export const editTask = studioTask(
  'edit',
  (ground, { packed, shape, continues }: { packed: Uint8Array; shape: Shape; continues: boolean }, test) => {
    const before = deserialize(packed) as LargeTree;
    const nodes = continues
      ? replay(ground, before.nodes, shape.edits, shape.edits.length - 1)
      : replay(ground, prunedAt(ground, before, shape.cp), shape.edits);
    return store({ nodes }, show(ground, nodes, test));
  },
);

export const findTask = studioTask(
  'find',
  ({ data }, { packed, path }: { packed: Uint8Array; path: string }): FoundNode => {
    const { nodes } = deserialize(packed) as { nodes: TreeNode[] };
    const index = nodeAt(nodes, path);
    return { members: sharedCopy('i32', membersOf(nodes, index, data)), question: nodes[index].split?.question };
  },
);

export const competitionTask = studioTask('competition', (ground, { members }: FoundNode) =>
  competitionAt(ground, members),
);

export const profileTask = studioTask(
  'profile',
  (ground, { members, question, column }: FoundNode & { column: number }) => {
    if (column >= ground.columns.length) throw new InputError('There is no such predictor.');
    return profileOf(ground, members, column, question);
  },
);

export const STUDIO_TASKS: AnyTask[] = [growTask, editTask, findTask, competitionTask, profileTask];
