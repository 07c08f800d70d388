import { sumOf } from '$shared/numbers';
import { leafWidthOf, type Question, type Side, type TreeNode, type TreeScorer } from './portable/form';

// A leaf in ONNX, or in a PMML sum, holds one number, so each score gets trees of its own.

export type Branch = Fork | number;

export interface Fork {
  /** The first that has an answer decides. The last can send a row to `taken`. */
  questions: Question[];
  /** The side of the questions that leads to `taken`. The other, or no answer at all, leads to `otherwise`. */
  side: Side;
  taken: Branch;
  otherwise: Branch;
}

/** Leaves out the questions that cannot change this number. */
function branchOf(node: TreeNode, place: number): Branch {
  if ('numbers' in node) return node.numbers[place];
  const side = (1 - node.otherwise) as Side;
  const last = node.questions.findLastIndex((question) => 'threshold' in question || question.codes[side].length > 0);
  const otherwise = branchOf(node.children[node.otherwise], place);
  const taken = last < 0 ? otherwise : branchOf(node.children[side], place);
  const questions = last + 1 < node.questions.length ? node.questions.slice(0, last + 1) : node.questions;
  return taken === otherwise ? taken : { questions, side, taken, otherwise };
}

/** The trees that add to a score, and the total of those that always add the same. */
export function treesOfScore({ trees }: TreeScorer, score: number): { forks: Fork[]; constant: number } {
  const branches = trees
    .filter(({ root, firstScore }) => score >= firstScore && score < firstScore + leafWidthOf(root))
    .map(({ root, firstScore }) => branchOf(root, score - firstScore));
  return {
    forks: branches.filter((branch) => typeof branch !== 'number'),
    constant: sumOf(branches.filter((branch) => typeof branch === 'number')),
  };
}

/** The values that these trees ask about. */
export function valuesOf(forks: Fork[]): number[] {
  const values = new Set<number>();
  function collect(branch: Branch): void {
    if (typeof branch === 'number') return;
    for (const { value } of branch.questions) values.add(value);
    collect(branch.taken);
    collect(branch.otherwise);
  }
  forks.forEach(collect);
  return [...values];
}
