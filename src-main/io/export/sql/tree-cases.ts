import type { Leaf, Question, Side, Split, TreeNode } from '../portable/form';
import type { Expressions } from './expressions';

const bits = new BigInt64Array(1);
const double = new Float64Array(bits.buffer);

function nextAbove(value: number): number {
  double[0] = value + 0;
  bits[0] += value < 0 ? -1n : 1n;
  return double[0] + 0;
}

/** Writes trees as nested CASE. */
export class TreeCases {
  private readonly nestings = new Map<Split, number>();

  constructor(private readonly expressions: Expressions) {}

  /**
   * The deeper child's tests follow in the same CASE, and only the other is nested. So however deep a tree is, the
   * nesting is at most the logarithm of its leaves.
   */
  write(root: TreeNode, result: (leaf: Leaf) => string, indent = '    '): string {
    let [node, sql] = [root, ''];
    while ('children' in node) {
      const side: Side = this.nesting(node.children[0]) <= this.nesting(node.children[1]) ? 0 : 1;
      const inner = this.write(node.children[side], result, `${indent} `);
      sql += `\n${indent}WHEN ${this.goes(node, side)} THEN ${inner}`;
      node = node.children[1 - side];
    }
    return sql ? `CASE${sql} ELSE ${result(node)} END` : result(node);
  }

  private nesting(node: TreeNode): number {
    if ('numbers' in node) return 0;
    if (!this.nestings.has(node)) {
      const [a, b] = node.children.map((child) => this.nesting(child));
      this.nestings.set(node, a === b ? a + 1 : Math.max(a, b));
    }
    return this.nestings.get(node)!;
  }

  /** True where a row goes to that side, and otherwise false or NULL. */
  private goes({ questions, otherwise }: Split, side: Side): string {
    const [first] = questions;
    if (questions.length > 1) {
      const answers = questions.map((question) => this.answer(question, side));
      return `COALESCE(${answers.join(', ')}${otherwise === side ? ', TRUE' : ''})`;
    }
    return otherwise === side ? `(${this.test(first, 1 - side)}) IS NOT TRUE` : this.test(first, side);
  }

  /** NULL where the question has no answer. */
  private answer(question: Question, side: Side): string {
    if ('threshold' in question) return this.test(question, side);
    return `CASE WHEN ${this.test(question, side)} THEN TRUE WHEN ${this.test(question, 1 - side)} THEN FALSE END`;
  }

  private test(question: Question, side: number): string {
    const cell = this.expressions.values[question.value];
    if ('codes' in question)
      return question.codes[side].length > 0 ? `${cell} IN (${question.codes[side].join(', ')})` : 'FALSE';
    // "< 2.5" is kept as "<= 2.4999999999999996", which is harder to read, and which SQLite may misread by a digit.
    const { threshold, low } = question;
    const above = nextAbove(threshold);
    const isStrict = Number.isFinite(above) && String(above).length < String(threshold).length;
    const sign = (isStrict ? ['<', '>='] : ['<=', '>'])[side ^ low];
    return `${cell} ${sign} ${this.expressions.dialect.number(isStrict ? above : threshold)}`;
  }
}
