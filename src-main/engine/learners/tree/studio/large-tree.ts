import type { TreeSize } from '$shared/studio';
import { complexities } from '../complexity';
import { grow } from '../grow';
import { growthOf } from '../method';
import type { TreeNode } from '../nodes';
import { prune, pruningSequence, splitsByWorth } from '../prune';
import { everyMember, siteOf, type Ground } from './site';

/** Numbered in the order of the pruning sequence, as a `GrownTree` is. */
export interface LargeTree {
  nodes: TreeNode[];
  prices: Float64Array;
  sizes: TreeSize[];
}

/** The tree that the fit grew before it pruned, as far as its largest size within `mostLeaves`. */
export function growLarge(ground: Ground, mostLeaves = Infinity): LargeTree {
  const { data, settings } = ground;
  const growth = growthOf(data, settings);
  const { workspace, region } = siteOf(ground, everyMember(data));
  const grown = grow(workspace, region, growth);
  const prices = complexities(grown, growth.price, settings.sequence);
  const sequence = pruningSequence(grown, prices, growth.price);
  const lowests = sequence.map(({ price }, step) =>
    step === sequence.length - 1 ? settings.cp : price / grown[0].risk,
  );
  const sizes = sequence
    .map(({ leaves }, step) => ({
      leaves,
      lowest: lowests[step],
      cp: step === 0 ? 1 : Math.sqrt(lowests[step]) * Math.sqrt(lowests[step - 1]),
    }))
    .filter(({ leaves }) => leaves <= mostLeaves);

  const origins = [0];
  const places = new Int32Array(grown.length);
  const nodes: TreeNode[] = [{ ...grown[0], split: null }];
  for (const index of splitsByWorth(prices).slice(0, sizes[sizes.length - 1].leaves - 1)) {
    const split = grown[index].split!;
    const parent = places[index];
    nodes[parent].split = { ...split, children: [nodes.length, nodes.length + 1] };
    for (const child of split.children) {
      places[child] = nodes.length;
      origins.push(child);
      nodes.push({ ...grown[child], parent, split: null });
    }
  }
  return { nodes, prices: Float64Array.from(origins, (index) => prices[index]), sizes };
}

/** The size that is best at a complexity. The tree is grown again if it was cut off short of that. */
export function prunedAt(ground: Ground, large: LargeTree, cp: number): TreeNode[] {
  const reaches = large.sizes[large.sizes.length - 1].lowest <= Math.max(cp, ground.settings.cp);
  const { nodes, prices } = reaches ? large : growLarge(ground);
  return prune(nodes, prices, cp * nodes[0].risk);
}
