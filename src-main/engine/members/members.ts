import type { Recipe } from '$shared/learners';
import type { Members } from '$shared/tree-view';
import { treeSumsOf, type Predictor, type TreeSum } from '../model/model';
import type { Link, Trees } from '../trees/tree';

/** One tree of an ensemble, and how its leaves are read. */
export interface Member extends Pick<TreeSum, 'leafWidth' | 'scale' | 'costs'> {
  trees: Trees;
  root: Link;
  /** Set where a leaf is an amount that is added to a score, rather than a prediction. */
  adds?: { link: TreeSum['link']; score: number };
}

const countOf = ({ groves }: TreeSum): number => groves.reduce((sum, { roots }) => sum + roots.length, 0);

const isBoosted = ({ kind, settings }: Recipe): boolean => (settings.learner ?? kind) === 'boosting';

/** Undefined where there are no trees. */
export function membersOf(predictor: Predictor): Members | undefined {
  const trees = treeSumsOf(predictor).reduce((sum, part) => sum + countOf(part), 0);
  const perStep = predictor.form === 'trees' ? predictor.base.length / predictor.leafWidth : 1;
  return trees > 0 ? { trees, perStep } : undefined;
}

/** Trees are counted through the groves of each sum in turn. */
export function memberAt(predictor: Predictor, recipe: Recipe, place: number): Member | undefined {
  for (const sum of treeSumsOf(predictor)) {
    const { groves, leafWidth, base, link, scale, costs } = sum;
    for (const trees of groves) {
      if (place < trees.roots.length) {
        const member = { trees, root: trees.roots[place], leafWidth, costs };
        return isBoosted(recipe)
          ? { ...member, scale, adds: { link, score: place % base.length } }
          : { ...member, scale: 1 };
      }
      place -= trees.roots.length;
    }
  }
}
