import type { NodeFigures } from '$shared/tree-view';
import type { SpreadsheetRows } from '../../components/spreadsheet';
import { asSentence, ruleOf } from '../conditions';
import { predictionOf, shareOf } from '../labels';
import { leavesGaps, type Scene } from '../scene';

/** How a rule does on one set of rows. */
export interface Merit {
  rows: number;
  /** Its share of the set. */
  support: number;
  /** The share of its rows that are of the class, or their mean. Absent without rows. */
  outcome?: number;
  /** The outcome over that of the whole set. Absent where that ratio means nothing. */
  lift?: number;
}

export interface Rule {
  leaf: number;
  text: string;
  prediction: string;
  /** Whether some learning row met a question on the way that it could not answer. */
  gaps: boolean;
  learning: Merit;
  test: Merit | null;
}

function meritOf(node: NodeFigures | undefined, whole: NodeFigures, code: number, ratio: boolean): Merit {
  if (!node) return { rows: 0, support: 0 };
  const [outcome, overall] = [node, whole].map((figures) =>
    figures.mix ? shareOf(figures, code) : figures.prediction,
  );
  const lift = !ratio ? outcome - overall : overall > 0 ? outcome / overall : undefined;
  return { rows: node.rows, support: node.rows / whole.rows, outcome, lift };
}

/** A ratio of means makes sense only where none is negative. Elsewhere lift is their difference. */
export const liftIsRatio = ({ study, range, member }: Scene): boolean =>
  !member?.adds && (study.task === 'classification' || range[0] >= 0);

function leavesInOrder(scene: Scene): { leaf: number; gaps: boolean }[] {
  const { nodes } = scene.tree;
  const leaves = [];
  const waiting = [{ leaf: 0, gaps: false }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { split } = nodes[next.leaf];
    if (!split) leaves.push(next);
    else
      for (const leaf of split.children.toReversed())
        waiting.push({ leaf, gaps: next.gaps || leavesGaps(scene, split) });
  }
  return leaves;
}

/** The leaves from left to right, judged for one class or, given null, each for the class that it predicts. */
export function rulesOf(scene: Scene, chosenClass: number | null): Rule[] {
  const { tree, study } = scene;
  const [root] = tree.nodes;
  const ratio = liftIsRatio(scene);
  return leavesInOrder(scene).map(({ leaf, gaps }) => {
    const node = tree.nodes[leaf];
    const code = chosenClass ?? node.prediction;
    let text: string | undefined;
    return {
      leaf,
      // Wording thousands of rules takes too long for every step of a drag, and few are read.
      get text() {
        return (text ??= ruleOf(tree, leaf).map(asSentence).join('; ') || 'All rows');
      },
      prediction: predictionOf(node, study),
      gaps,
      learning: meritOf(node, root, code, ratio),
      test: root.test ? meritOf(node.test, root.test, code, ratio) : null,
    };
  });
}

/** The rules that hold every word of the search, in their conditions or their prediction. */
export function matching(rules: Rule[], search: string): Rule[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return rules;
  return rules.filter(({ text, prediction }) => {
    const whole = `${text} ${prediction}`.toLowerCase();
    return words.every((word) => whole.includes(word));
  });
}

/** A rule without the figure comes last either way. */
export function sortedBy(rules: Rule[], value: (rule: Rule) => number | undefined, falling: boolean): Rule[] {
  return rules.toSorted((first, second) => {
    const [a, b] = [value(first), value(second)];
    if (a === undefined || b === undefined) return +(a === undefined) - +(b === undefined);
    return falling ? b - a : a - b;
  });
}

export const MISSING_NOTE =
  'A row that lacks a value follows surrogates or the majority, and so may not meet its rule.';

export function forSpreadsheet(rules: Rule[], scene: Scene, chosenClass: number | null): SpreadsheetRows {
  const { study, tree } = scene;
  const about = chosenClass === null ? '' : ` for ${study.classes[chosenClass]}`;
  const numeric = study.task === 'regression';
  const figures = [
    'rows',
    'support',
    numeric ? 'value' : `confidence${about}`,
    liftIsRatio(scene) ? `lift${about}` : 'difference from overall',
  ];
  const sets = tree.nodes[0].test ? ['Learning', 'Test'] : ['Learning'];
  return [
    [
      'Rule',
      scene.member?.adds ? study.target : 'Prediction',
      ...sets.flatMap((set) => figures.map((name) => `${set} ${name}`)),
      'Missing values on the way',
    ],
    ...rules.map(({ leaf, text, prediction, gaps, learning, test }) => [
      text,
      numeric ? tree.nodes[leaf].prediction : prediction,
      ...[learning, test].flatMap((merit) => (merit ? [merit.rows, merit.support, merit.outcome, merit.lift] : [])),
      gaps ? 'yes' : 'no',
    ]),
  ];
}
