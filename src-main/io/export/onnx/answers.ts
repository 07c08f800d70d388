import { COST_TIE } from '$shared/predicted-class';
import type { LinkFunction } from '../../../engine/model/link';
import type { CommitteeScorer, LinearScorer, Scorer } from '../portable/form';
import type { Expressions } from './expressions';
import type { Graph, Wire } from './graph';
import { treeScores } from './trees';

const within = (graph: Graph, numbers: Wire, low: number, high: number): Wire =>
  graph.do('Min', graph.do('Max', numbers, low), high);

const matrixOf = (graph: Graph, rows: number[][]): Wire =>
  graph.constant(Float64Array.from(rows.flat()), [rows.length, rows[0].length]);

function linked(graph: Graph, link: LinkFunction, scores: Wire): Wire {
  if (link === 'identity') return scores;
  if (link === 'log') return graph.do('Exp', scores);
  return graph.do('Softmax', link === 'logistic' ? graph.sideBySide([0, scores]) : scores);
}

function linearScores({ terms, intercepts, coefficients, bound }: LinearScorer, expressions: Expressions): Wire {
  const { graph } = expressions;
  const columns = terms.map((term) => expressions.write(term));
  const base = graph.row(intercepts);
  const scores =
    terms.length === 0
      ? graph.forEveryRow(base)
      : graph.node('Gemm', [graph.sideBySide(columns), matrixOf(graph, coefficients), base], { transB: 1 });
  return bound === undefined ? scores : within(graph, scores, -bound, bound);
}

/** An integer: the class of least expected cost, or without costs the most probable; the first on a tie. */
export function decided(graph: Graph, probabilities: Wire, costs?: number[][]): Wire {
  if (!costs) return graph.node('ArgMax', [probabilities], { axis: 1 });
  const expected = graph.do('Gemm', probabilities, matrixOf(graph, costs));
  const least = graph.do('ReduceMin', expected, graph.integer(1));
  const tied = graph.do('LessOrEqual', graph.do('Sub', expected, least), graph.do('Mul', least, COST_TIE));
  return decided(graph, graph.asNumber(tied));
}

function median(graph: Graph, answers: Wire[], says: number[], half: number): Wire {
  const across = graph.integer(1);
  const [sorted, members] = graph.sorted(graph.sideBySide(answers), answers.length);
  const passed = graph.do('CumSum', graph.do('Gather', graph.constant(Float64Array.from(says)), members), across);
  return graph.do('ReduceMin', graph.do('Where', graph.do('Less', passed, half), Infinity, sorted), across);
}

function combined({ rule, members, says, prior }: CommitteeScorer, expressions: Expressions, classes: number): Wire {
  const { graph } = expressions;
  const total = says.reduce((sum, say) => sum + say, prior ? 1 : 0);
  const answers = members.map((member) => answersOf(member, expressions, classes));
  if (rule === 'median') return median(graph, answers, says, total / 2);
  const voteOf = (answer: Wire, member: number): Wire => {
    const places = graph.constant(BigInt64Array.from({ length: classes }, (_, place) => BigInt(place)));
    return graph.asNumber(graph.do('Equal', decided(graph, answer, members[member].costs), places));
  };
  const parts = (rule === 'vote' ? answers.map(voteOf) : answers).map((own, member) =>
    graph.do('Mul', own, says[member]),
  );
  const sum = (prior ? [graph.row(prior), ...parts] : parts).reduce((left, right) => graph.do('Add', left, right));
  return graph.do('Div', sum, total);
}

/** A column of numbers, or one of probabilities for each class. */
export function answersOf(scorer: Scorer, expressions: Expressions, classes: number): Wire {
  const { graph } = expressions;
  switch (scorer.form) {
    case 'trees':
      return linked(graph, scorer.link, treeScores(scorer, expressions));
    case 'linear':
      return linked(graph, scorer.link, linearScores(scorer, expressions));
    case 'committee':
      return combined(scorer, expressions, classes);
    case 'exponential': {
      const { inner, low, high, factor, shift } = scorer;
      const raised = graph.do('Exp', within(graph, answersOf(inner, expressions, classes), low, high));
      return graph.do('Sub', graph.do('Mul', raised, factor), shift);
    }
  }
}
