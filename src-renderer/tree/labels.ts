import { counted, formatNumber, formatPercent } from '$shared/format';
import type { Study } from '$shared/results';
import type { NodeFigures, TreeView, TreeViewNode } from '$shared/tree-view';
import { asSentence, conditionAt, inWords, levelNames } from './conditions';

/** In ems of the app's typeface, a little generously. Estimated, because a report is laid out where nothing can be measured. */
function characterWidth(character: string): number {
  if (character > '\u2e7f' || /[mwMW@%…]/.test(character)) return character > '\u2e7f' ? 1.1 : 0.95;
  if (/[ ijlI.,:;'’|!]/.test(character)) return 0.28;
  if (/[frt()/_-]/.test(character)) return 0.42;
  return /\p{Lu}/u.test(character) ? 0.7 : /\p{Ll}/u.test(character) ? 0.59 : 0.64;
}

export const textWidth = (text: string, size: number): number =>
  size * [...text].reduce((sum, character) => sum + characterWidth(character), 0);

export function fitText(text: string, size: number, width: number): string {
  if (textWidth(text, size) <= width) return text;
  let kept = '';
  for (const character of text) {
    if (textWidth(`${kept}${character}…`, size) > width) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}

/** The answer that leads to a node, cut to a width. A long list of levels is named by what it leaves out, or counted. */
export function shortAnswer(tree: TreeView, index: number, size: number, width: number): string {
  if (index === 0) return 'All rows';
  const condition = conditionAt(tree, index);
  const names = [...levelNames(condition), ...(condition.levels && condition.missing ? ['missing'] : [])];
  if (names.length < 2) {
    const whole = inWords(condition);
    // The bound matters more than the words around it.
    const short = condition.missing && condition.column.type === 'numeric' && textWidth(whole, size) > width;
    return fitText(
      short
        ? whole
            .replace(', or missing', ' or n/a')
            .replace(/^at least/, '≥')
            .replace(/^under/, '<')
        : whole,
      size,
      width,
    );
  }
  const sibling = tree.nodes[tree.nodes[index].parent].split!.children.find((child) => child !== index)!;
  const fits = (text: string): boolean => textWidth(text, size) <= width;
  const whole = [names.join(', '), `not ${inWords(conditionAt(tree, sibling))}`].find(fits);
  if (whole) return whole;
  const listing = (count: number): string => `${names.slice(0, count).join(', ')} +${names.length - count}`;
  let count = 0;
  while (count + 1 < names.length && fits(listing(count + 1))) count++;
  const rest = ` +${names.length - 1}`;
  return count ? listing(count) : fitText(names[0], size, width - textWidth(rest, size)) + rest;
}

/** The column that a node's answer is about; at the root, the target. */
export const headingOf = ({ tree, study }: { tree: TreeView; study: Study }, index: number): string =>
  index === 0 ? study.target : conditionAt(tree, index).column.name;

/** The share of a node's rows that are of one class: by default the predicted one, which costs can make a minority. */
export const shareOf = ({ mix = [], rows, prediction }: NodeFigures, code = prediction): number =>
  (mix.find(([present]) => present === code)?.[1] ?? 0) / rows;

export const deviationOf = ({ deviation = 0 }: NodeFigures): number => deviation;

export const predictionOf = ({ mix, prediction }: NodeFigures, { classes }: Study): string =>
  mix ? classes[prediction] : formatNumber(prediction);

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** A number is never cut short, since what was left would read as another number. */
export function shortPrediction(node: TreeViewNode, study: Study, size: number, width: number): string {
  const whole = predictionOf(node, study);
  if (node.mix || textWidth(whole, size) <= width) return fitText(whole, size, width);
  const magnitude = Math.abs(node.prediction);
  return magnitude >= 1 && magnitude < 1e15 ? compact.format(node.prediction) : node.prediction.toExponential(1);
}

export const leafCount = (leaves: number): string => counted(leaves, 'leaf', 'leaves');

/** All that a node's card says, uncut. */
export function describeNode(tree: TreeView, index: number, study: Study): string {
  const node = tree.nodes[index];
  const spread = node.mix ? formatPercent(shareOf(node), 0) : `± ${formatNumber(deviationOf(node))}`;
  const reached = index === 0 ? 'All rows' : asSentence(conditionAt(tree, index));
  const forced = tree.nodes[node.parent]?.split?.forced ? ' [forced]' : '';
  return `${reached}${forced}: ${predictionOf(node, study)} (${spread}), ${counted(node.rows, 'row')}`;
}

/** Says what a picture of `drawn` nodes leaves out. */
export const summaryOf = ({ nodes }: TreeView, drawn = nodes.length): string =>
  `${leafCount((nodes.length + 1) / 2)}, from ${counted(nodes[0].rows, 'learning row')}.` +
  (drawn < nodes.length
    ? ` ${formatNumber(drawn)} of ${counted(nodes.length, 'node')} are drawn; a tab counts the leaves folded under a node.`
    : '');
