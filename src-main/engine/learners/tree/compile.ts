import type { ThresholdQuestion } from '$shared/tree-view';
import type { Predictor } from '../../model/model';
import { LEFT, MISSING, RIGHT, TreesBuilder, type Link } from '../../trees/tree';
import type { Question, TreeNode } from './nodes';

/** The scorer sends a cell that equals its cut the low way. CART's `<` needs the double before the threshold. */
const justUnder = ({ threshold, gap }: ThresholdQuestion): number =>
  Math.max(gap[0], threshold - (Math.abs(threshold) * 2 ** -53 * (1 + Number.EPSILON) || Number.MIN_VALUE));

function addQuestion(builder: TreesBuilder, question: Question, children: Link[], otherwise: Link): Link {
  const byLevels = 'ways' in question;
  const split = byLevels
    ? builder.addLevelSplit(question.column, question.ways)
    : builder.addThresholdSplit(question.column, justUnder(question));
  const first = byLevels ? LEFT : question.lowSide;
  builder.link(split, LEFT, children[first]);
  builder.link(split, RIGHT, children[1 - first]);
  builder.link(split, MISSING, otherwise);
  return split;
}

/** The tree in the layout of the common scorer: each question's MISSING link leads to the next surrogate. */
export function compile(nodes: TreeNode[], costs?: number[][]): Predictor {
  const builder = new TreesBuilder();
  const links = new Int32Array(nodes.length);
  for (let index = nodes.length - 1; index >= 0; index--) {
    const { split, value } = nodes[index];
    if (!split) {
      links[index] = builder.addLeaf(value);
      continue;
    }
    const children = split.children.map((child) => links[child]);
    links[index] = [split, ...split.surrogates].reduceRight(
      (otherwise, { question }) => addQuestion(builder, question, children, otherwise),
      children[split.majority],
    );
  }
  builder.addRoot(links[0]);
  const base = nodes[0].value.map(() => 0);
  return {
    form: 'trees',
    base,
    scale: 1,
    leafWidth: base.length,
    link: 'identity',
    groves: [builder.finish()],
    ...(costs && { costs }),
  };
}
