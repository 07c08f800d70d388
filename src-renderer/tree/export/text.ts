import { describeNode, summaryOf } from '../labels';
import { titleOf, type Scene } from '../scene';

/** Every node on a line of its own, indented under its parent. */
export function textOf(scene: Scene, name: string): string {
  const { tree, study } = scene;
  const figure = study.task === 'regression' ? '± standard deviation' : 'its share of the rows';
  const lines = [
    titleOf(scene, name),
    summaryOf(tree),
    `Each line is condition: prediction (${figure}), learning rows. * marks a leaf.`,
    'Thresholds are rounded, and a row that lacks a value is placed by other means, so score with the saved model.',
    '',
  ];
  const waiting = [{ index: 0, depth: 0 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { index, depth } = next;
    const { split } = tree.nodes[index];
    lines.push('|  '.repeat(depth) + describeNode(tree, index, study) + (split ? '' : ' *'));
    for (const child of split?.children.toReversed() ?? []) waiting.push({ index: child, depth: depth + 1 });
  }
  // A name may hold a line break.
  return lines.map((line) => `${line.replace(/\p{Cc}+/gu, ' ')}\n`).join('');
}
