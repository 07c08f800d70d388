import type { Figures, FitDetails, ModelResult } from '$shared/results';
import type { Shape } from '$shared/studio';
import { HAS_A_VALUE, type QuestionView, type TreeView } from '$shared/tree-view';
import { roundedThreshold } from '../../tree/conditions';

// The parts of a model that each section shows. A page embeds these, so whatever is not picked here stays out of it.

function withFigures(result: ModelResult, pick: (figures: Figures) => Figures): ModelResult {
  const { learning, cv, test } = result;
  return {
    settings: {},
    learning: pick(learning),
    cv: cv && pick(cv),
    test: test && pick(test),
    splits: [],
    fitSeconds: 0,
    bytes: 0,
    details: { facts: [] },
  };
}

export function comparedPart(result: ModelResult): ModelResult {
  const { splits, fitSeconds, bytes, decision } = result;
  return {
    ...withFigures(result, ({ rows, metrics, byClass }) => ({ rows, metrics, byClass })),
    splits,
    fitSeconds,
    bytes,
    decision: decision?.asked === undefined ? undefined : { ...decision, counts: undefined },
  };
}

/** Enough to say that a tree was edited, and how often. */
export const markedPart = ({ edits }: Shape): Shape => ({ cp: 0, edits: edits.map(() => ({ kind: 'prune', at: [] })) });

export const importancePart = ({ importance, permutation, improvement }: FitDetails): FitDetails => ({
  facts: [],
  importance,
  permutation,
  improvement: improvement && { ...improvement, steps: [], each: [], total: [] },
});

export function fitPart(result: ModelResult): ModelResult {
  const { details, decision, intervals } = result;
  return {
    ...withFigures(result, ({ rows, confusion, scatter }) => ({ rows, metrics: {}, confusion, scatter })),
    decision,
    intervals,
    details: {
      ...details,
      notices: undefined,
      importance: undefined,
      permutation: undefined,
      improvement: details.improvement && { ...details.improvement, byPredictor: [] },
    },
  };
}

/** The tree as it is worded: without surrogates, unused columns, or the two rows' values that flank each threshold. */
export function treePart({ columns, nodes, learnsMissing }: TreeView): TreeView {
  const asked = new Set(nodes.map(({ split }) => split?.question.column));
  const worded = (question: QuestionView): QuestionView => {
    if ('levels' in question) return question;
    const threshold =
      question.threshold === HAS_A_VALUE ? HAS_A_VALUE : roundedThreshold(question, columns[question.column]);
    return { ...question, threshold, gap: [threshold, threshold] };
  };
  return {
    learnsMissing,
    columns: columns.map((column, place) => (asked.has(place) ? column : { ...column, name: '', levels: [] })),
    nodes: nodes.map(({ split, ...node }) => {
      if (!split) return node;
      const question = worded(split.question);
      // Whether there are any decides how missing cells are worded.
      const surrogates = learnsMissing && split.surrogates.length > 0 ? [{ question, agreement: 1 }] : [];
      return { ...node, split: { ...split, question, surrogates } };
    }),
  };
}
