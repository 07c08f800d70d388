import type { ColumnInfo } from '$shared/table';
import type { Committee, Model, Predictor, TreeSum } from '../engine/model/model';
import { SPLIT_WORDS, type Trees } from '../engine/trees/tree';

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
  if (ways.some((word) => word & (word >> 1) & 0x55555555)) return 'a level leads nowhere';
  if (!values.every(Number.isFinite)) return 'a leaf has no value';
  return hasCircle(trees) ? 'a tree leads back into itself' : null;
}

function flawInSum({ base, link, leafWidth, groves }: TreeSum, columns: ColumnInfo[], outputs: number): string | null {
  const scoresFit = link === 'logistic' ? base.length === 1 && outputs === 2 : base.length === outputs;
  if (!scoresFit || (leafWidth !== 1 && leafWidth !== base.length)) return 'its scores do not fit its target';
  return groves.map((grove) => flawInTrees(grove, columns, leafWidth)).find(Boolean) ?? null;
}

function flawInCommittee(
  { rule, members, says, prior }: Committee,
  columns: ColumnInfo[],
  outputs: number,
): string | null {
  if (says.length !== members.length) return 'its members and their weights do not pair up';
  if ((rule === 'median' && outputs > 1) || (prior && prior.length !== outputs))
    return 'its rule does not fit its target';
  return members.map((member) => flawInPredictor(member, columns, outputs)).find(Boolean) ?? null;
}

function flawInPredictor(predictor: Predictor, columns: ColumnInfo[], outputs: number): string | null {
  const { costs } = predictor;
  if (costs && [costs, ...costs].some(({ length }) => length !== outputs)) return 'its costs do not fit its classes';
  return predictor.form === 'trees'
    ? flawInSum(predictor, columns, outputs)
    : flawInCommittee(predictor, columns, outputs);
}

/** What would make scoring hang, or read outside its arrays; null for a sound model. Scoring itself checks nothing. */
export const flawIn = ({ task, target, columns, predictor }: Model): string | null =>
  flawInPredictor(predictor, columns, task === 'classification' ? target.levels.length : 1);
