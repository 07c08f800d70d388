import { treesOfScore, valuesOf, type Branch, type Fork } from '../one-score';
import type { Question, Side, TreeScorer } from '../portable/form';
import type { Expressions } from './expressions';
import type { Graph, Wire } from './graph';

/** No test is true of a missing number, so the choice of test is what routes it. */
const AT_MOST = 0;
const ABOVE = 3;
const MEMBER = 6;

interface Test {
  column: number;
  mode: number;
  threshold: number;
  members?: number[];
}

/** A place among the nodes, or `~place` among the leaves. */
type Link = number;

const placeOf = (link: Link): number => (link < 0 ? ~link : link);
const isLeaf = (link: Link): number => +(link < 0);

/** The attributes of one TreeEnsemble operator, which works in doubles throughout. */
class Ensemble {
  readonly roots: number[] = [];
  private readonly tests: Test[] = [];
  private readonly ifTrue: Link[] = [];
  private readonly ifFalse: Link[] = [];
  private readonly weights: number[] = [];
  private readonly targets: number[] = [];

  leaf(target: number, weight: number): Link {
    this.targets.push(target);
    return ~(this.weights.push(weight) - 1);
  }

  node(test: Test, ifTrue: Link, ifFalse: Link): Link {
    this.ifTrue.push(ifTrue);
    this.ifFalse.push(ifFalse);
    return this.tests.push(test) - 1;
  }

  sums(graph: Graph, matrix: Wire, targets: number): Wire {
    const { tests, ifTrue, ifFalse } = this;
    const members: number[] = [];
    for (const test of tests) {
      if (!test.members) continue;
      for (const code of test.members) members.push(code);
      members.push(NaN);
    }
    return graph.node('TreeEnsemble', [matrix], {
      n_targets: targets,
      tree_roots: this.roots,
      nodes_featureids: tests.map(({ column }) => column),
      nodes_modes: new Uint8Array(tests.map(({ mode }) => mode)),
      nodes_splits: new Float64Array(tests.map(({ threshold }) => threshold)),
      nodes_truenodeids: ifTrue.map(placeOf),
      nodes_trueleafs: ifTrue.map(isLeaf),
      nodes_falsenodeids: ifFalse.map(placeOf),
      nodes_falseleafs: ifFalse.map(isLeaf),
      leaf_targetids: this.targets,
      leaf_weights: Float64Array.from(this.weights),
      ...(members.length > 0 && { membership_values: Float64Array.from(members) }),
    });
  }
}

/**
 * The total of each score's trees. A node has only two ways out, and runtimes copy a branch that has two ways in. So a
 * first ensemble settles each split that has surrogates, and its answers are further columns for the trees themselves.
 */
function totals(scores: Fork[][], expressions: Expressions): Wire {
  const { graph } = expressions;
  const columns = new Map(valuesOf(scores.flat()).map((value, column) => [value, column]));
  const [surrogates, trees] = [new Ensemble(), new Ensemble()];
  const settled = new Map<Question, number>();

  function testOf(question: Question, side: Side): Test {
    const column = columns.get(question.value)!;
    if ('codes' in question) return { column, mode: MEMBER, threshold: 0, members: question.codes[side] };
    return { column, mode: side === question.low ? AT_MOST : ABOVE, threshold: question.threshold };
  }

  function settle({ questions, side }: Fork): number {
    const target = settled.size;
    const root = questions
      .flatMap((question) => ([0, 1] as const).map((own) => ({ test: testOf(question, own), taken: own === side })))
      .filter(({ test }) => test.members?.length !== 0)
      .reduceRight(
        (next, { test, taken }) => surrogates.node(test, surrogates.leaf(target, +taken), next),
        surrogates.leaf(target, 0),
      );
    surrogates.roots.push(placeOf(root));
    return target;
  }

  function deciding(fork: Fork): Test {
    const [first] = fork.questions;
    if (fork.questions.length === 1) return testOf(first, fork.side);
    if (!settled.has(first)) settled.set(first, settle(fork));
    return { column: columns.size + settled.get(first)!, mode: ABOVE, threshold: 0 };
  }

  const add = (branch: Branch, score: number): Link =>
    typeof branch === 'number'
      ? trees.leaf(score, branch)
      : trees.node(deciding(branch), add(branch.taken, score), add(branch.otherwise, score));

  scores.forEach((forks, score) => forks.forEach((fork) => trees.roots.push(add(fork, score))));
  let matrix = graph.sideBySide(Array.from(columns.keys(), (value) => expressions.write({ kind: 'value', value })));
  if (settled.size > 0) matrix = graph.sideBySide([matrix, surrogates.sums(graph, matrix, settled.size)]);
  return trees.sums(graph, matrix, scores.length);
}

export function treeScores(scorer: TreeScorer, expressions: Expressions): Wire {
  const { graph } = expressions;
  const scores = scorer.base.map((_, score) => treesOfScore(scorer, score));
  const forks = scores.map((score) => score.forks);
  const varying = forks.some(({ length }) => length > 0) ? totals(forks, expressions) : graph.forEveryRow(0);
  const total = graph.do('Add', varying, graph.row(scores.map(({ constant }) => constant)));
  return graph.do('Add', graph.do('Mul', total, scorer.scale), graph.row(scorer.base));
}
