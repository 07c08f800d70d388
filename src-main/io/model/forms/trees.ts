import { z } from 'zod';
import type { ColumnInfo } from '$shared/table';
import type { TreeSum } from '../../../engine/model/model';
import { SPLIT_WORDS, type Trees } from '../../../engine/trees/tree';
import { count, f64, i32, type Form } from './form';

/** Takes away splits that nothing leads to until none is left, which fails only where links form a circle. */
function hasCircle({ splits, cuts }: Trees): boolean {
  const arrivals = new Int32Array(cuts.length);
  for (let word = 0; word < splits.length; word++)
    if (word % SPLIT_WORDS && splits[word] >= 0) arrivals[splits[word]]++;
  const free = new Int32Array(cuts.length);
  let freed = 0;
  for (let split = 0; split < cuts.length; split++) if (arrivals[split] === 0) free[freed++] = split;
  for (let next = 0; next < freed; next++) {
    for (let way = 1; way < SPLIT_WORDS; way++) {
      const link = splits[SPLIT_WORDS * free[next] + way];
      if (link >= 0 && --arrivals[link] === 0) free[freed++] = link;
    }
  }
  return freed < cuts.length;
}

function flawInTrees(trees: Trees, columns: ColumnInfo[], leafWidth: number): string | null {
  const { roots, splits, cuts, ways, values } = trees;
  const leadsNowhere = (link: number): boolean => (link >= 0 ? link >= cuts.length : ~link + leafWidth > values.length);
  if (splits.length !== SPLIT_WORDS * cuts.length) return 'its splits and thresholds do not pair up';
  if (roots.some(leadsNowhere)) return 'a tree has no root';
  for (let split = 0; split < cuts.length; split++) {
    const question = splits[SPLIT_WORDS * split];
    const column = columns[question >> 1] as ColumnInfo | undefined;
    const cut = cuts[split];
    if (!column || Number.isNaN(cut)) return 'a split has no column or threshold';
    if (question & 1) {
      const words = Math.ceil(column.levels.length / 16);
      const inRange = Number.isInteger(cut) && cut >= 0 && cut + words <= ways.length;
      if (!inRange || column.type === 'numeric' || column.type === 'date') return 'a split has no levels';
    }
    for (let way = 1; way < SPLIT_WORDS; way++)
      if (leadsNowhere(splits[SPLIT_WORDS * split + way])) return 'a branch leads nowhere';
  }
  // Both bits set would be a fourth way out of a split that has three.
  for (let at = 0; at < ways.length; at++) if (ways[at] & (ways[at] >> 1) & 0x55555555) return 'a level leads nowhere';
  for (let at = 0; at < values.length; at++) if (!Number.isFinite(values[at])) return 'a leaf has no value';
  return hasCircle(trees) ? 'a tree leads back into itself' : null;
}

export const treeSum: Form<TreeSum> = {
  fields: {
    base: z.array(z.number()).min(1),
    scale: z.number(),
    leafWidth: count,
    link: z.enum(['identity', 'log', 'logistic', 'softmax']),
    groves: z.array(z.object({ roots: i32, splits: i32, cuts: f64, ways: i32, values: f64 })),
  },
  flaw({ base, link, leafWidth, groves }, { columns, outputs }) {
    const scoresFit = link === 'logistic' ? base.length === 1 && outputs === 2 : base.length === outputs;
    if (!scoresFit || (leafWidth !== 1 && leafWidth !== base.length)) return 'its scores do not fit its target';
    return groves.map((grove) => flawInTrees(grove, columns, leafWidth)).find(Boolean) ?? null;
  },
};
