import type { FittedValues } from '$shared/effects';
import type { Predictor, TreeSum } from '../../model/model';

const MOST_MEMBERS = 40;

type Parts = Omit<NonNullable<FittedValues['parts']>, 'curves'> & { predictors: Predictor[] };

/** The sum with only its trees from `start` to `end`, counted through its groves. */
function someTrees(sum: TreeSum, start: number, end: number): TreeSum {
  let passed = 0;
  const groves = sum.groves.map((grove) => {
    const roots = grove.roots.subarray(Math.max(0, start - passed), Math.max(0, end - passed));
    passed += grove.roots.length;
    return { ...grove, roots };
  });
  return { ...sum, groves: groves.filter(({ roots }) => roots.length > 0) };
}

/** After 1, 2, 4 … of its steps, which together take no longer to score than twice the whole. */
const stages = (of: number, after: (steps: number) => Predictor): Parts => ({
  kind: 'stages',
  of,
  predictors: Array.from({ length: Math.ceil(Math.log2(of)) }, (_, power) => after(2 ** power)),
});

const members = (of: number, at: (place: number) => Predictor): Parts => ({
  kind: 'members',
  of,
  predictors: Array.from({ length: Math.min(of, MOST_MEMBERS) }, (_, place) => at(place)),
});

/** What an ensemble is made of, each as a model of its own. `boosted` tells steps that build on each other from members. */
export function partsOf(predictor: Predictor, boosted: boolean): Parts | undefined {
  if (predictor.form === 'exponential') {
    const parts = partsOf(predictor.inner, boosted);
    return parts && { ...parts, predictors: parts.predictors.map((inner) => ({ ...predictor, inner })) };
  }
  if (predictor.form === 'committee') {
    const { members: all, says } = predictor;
    return boosted
      ? stages(all.length, (steps) => ({ ...predictor, members: all.slice(0, steps), says: says.slice(0, steps) }))
      : members(all.length, (place) => all[place]);
  }
  if (predictor.form !== 'trees') return;
  const { groves, base, leafWidth } = predictor;
  const perStep = base.length / leafWidth;
  const count = groves.reduce((sum, { roots }) => sum + roots.length, 0) / perStep;
  if (count < 2) return;
  return boosted
    ? stages(count, (steps) => someTrees(predictor, 0, steps * perStep))
    : members(count, (tree) => ({ ...someTrees(predictor, tree, tree + 1), base: base.map(() => 0), scale: 1 }));
}
