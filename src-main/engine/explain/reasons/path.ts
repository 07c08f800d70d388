import { formatDate, formatValue } from '$shared/format';
import type { PathStep, TreePath } from '$shared/reasons';
import type { ColumnInfo } from '$shared/table';
import { HAS_A_VALUE } from '$shared/tree-view';
import { defineTask } from '../../run';
import { cellAt } from '../../table/table';
import { LEFT, MISSING, RIGHT, SPLIT_WORDS, type Link, type Trees } from '../../trees/tree';
import type { Question } from './explain';
import { columnOf, Fork, linkOf, wayOf } from './fork';
import { partOf, piecesOf } from './parts';
import { coveredTrees, Surveyor } from './survey';

const LISTED_LEVELS = 4;

/** What the cells that go the same way as this one have in common. */
function conditionOf(trees: Trees, split: Link, { type, levels }: ColumnInfo, cell: number): string {
  const way = wayOf(trees, split, cell);
  if (way === MISSING) return Number.isNaN(cell) ? 'is missing' : 'is a category not met here';
  const cut = trees.cuts[split];
  if (trees.splits[SPLIT_WORDS * split] & 1) {
    const others = levels.filter((_, level) => level !== cell && wayOf(trees, split, level) === way);
    const listed = [levels[cell], ...others.slice(0, LISTED_LEVELS - 1)].join(', ');
    const more = others.length + 1 - LISTED_LEVELS;
    return `is ${others.length > 0 ? 'one of ' : ''}${listed}${more > 0 ? ` and ${more} more` : ''}`;
  }
  if (cut >= HAS_A_VALUE || linkOf(trees, split, LEFT) === linkOf(trees, split, RIGHT)) return 'has a value';
  const bound = levels.at(Math.floor(cut)) ?? (type === 'date' ? formatDate(cut) : formatValue(cut, 6));
  return `${way === LEFT ? '≤' : '>'} ${bound}`;
}

interface Wanted extends Pick<Question, 'predictor' | 'background' | 'features'> {
  columns: ColumnInfo[];
  row: number;
  output: number;
  /** Its place among the trees that speak of the class. One beyond them means the last. */
  tree: number;
}

/** Null for a model without trees that are explained exactly. */
function pathOf({ predictor, background, features, columns, row, output, tree: wanted }: Wanted): TreePath | null {
  const whole = partOf(predictor);
  const all = piecesOf(whole, 'trees').flatMap((sum, place) => {
    const score = sum.link === 'logistic' ? 0 : output;
    return coveredTrees(sum, background.covers[place])
      .filter(({ firstScore }) => score >= firstScore && score < firstScore + sum.leafWidth)
      .map((tree) => ({ sum, tree, number: score - tree.firstScore }));
  });
  if (all.length === 0) return null;
  const place = Math.min(wanted, all.length - 1);
  const { sum, tree, number } = all[place];
  const { trees, covers } = tree;
  // The trees of a forest each predict; boosted ones each add to a score.
  const predicts = sum.link === 'identity' && (sum.leafWidth > 1 || sum.base[0] === 0);
  const factor = predicts ? 1 : sum.scale * (sum.link === 'logistic' ? 2 * output - 1 : 1);
  const surveyor = new Surveyor(columns.length, sum.leafWidth);
  const meanUnder = (root: Link): number => factor * surveyor.survey({ ...tree, root }).means[number];
  const cellOf = (column: number): number => cellAt(features[column].blocks, row);

  const steps: PathStep[] = [];
  const fork = new Fork();
  for (let link = tree.root, share = 1; link >= 0;) {
    const child = fork.read(tree, link).choose(trees, link, cellOf);
    const answering = fork.answering(trees, link, cellOf);
    const column = columnOf(trees, answering);
    const counted = covers.subarray(3 * link, 3 * link + 3).some(Boolean);
    steps.push({
      column,
      condition: conditionOf(trees, answering, columns[column], cellOf(column)),
      standsInFor: answering === link ? null : columnOf(trees, link),
      share: (share *= counted ? fork.shares[child] : 0),
      mean: meanUnder((link = fork.children[child])),
    });
  }
  const gives = !predicts ? 'addition' : whole.form === 'exponential' ? 'logarithm' : 'prediction';
  return { tree: place, trees: all.length, gives, start: meanUnder(tree.root), steps };
}

export const pathTask = defineTask('reasons.path', pathOf);
