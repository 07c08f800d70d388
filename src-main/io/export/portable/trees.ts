import { InputError } from '$shared/errors';
import type { ColumnInfo } from '$shared/table';
import type { TreeSum } from '../../../engine/model/model';
import {
  ALL_MISSING,
  LEFT,
  MISSING,
  RIGHT,
  SPLIT_WORDS,
  wayOfLevel,
  type Link,
  type Trees,
} from '../../../engine/trees/tree';
import type { Features } from './features';
import type { Leaf, Question, Side, TreeNode, TreeScorer } from './form';

function rootsOf(grove: Trees, leafWidth: number, columns: ColumnInfo[], features: Features): TreeNode[] {
  const { roots, splits, cuts, ways, values } = grove;
  const leaves = new Map<Link, Leaf>();
  const linkOf = (split: Link, way: number): Link => splits[SPLIT_WORDS * split + 1 + way];

  /** `first` is the link to the first child. */
  function questionOf(split: Link, first: Link): Question {
    const feature = splits[SPLIT_WORDS * split] >> 1;
    const { value } = features(feature);
    const sideOf = (way: number): Side => (linkOf(split, way) === first ? 0 : 1);
    if (splits[SPLIT_WORDS * split] % 2 === 0) {
      const cut = sideOf(LEFT) === sideOf(RIGHT) ? Infinity : cuts[split];
      return { value, threshold: Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, cut)), low: sideOf(LEFT) };
    }
    const codes: [number[], number[]] = [[], []];
    for (let level = 0, start = cuts[split] | 0; level < columns[feature].levels.length; level++) {
      const way = wayOfLevel(ways, start, level);
      if (way !== MISSING) codes[sideOf(way)].push(level);
      else if (ways[start + (level >> 4)] === ALL_MISSING) level |= 15;
    }
    // A list that has grown has room to spare, and a forest has millions of them.
    return { value, codes: [codes[0].slice(), codes[1].slice()] };
  }

  function nodeOf(link: Link): TreeNode {
    if (link < 0) {
      if (!leaves.has(link))
        leaves.set(link, { numbers: Array.from({ length: leafWidth }, (_, k) => values[~link + k]) });
      return leaves.get(link)!;
    }
    const left = linkOf(link, LEFT);
    // A split that only parts the missing cells from the rest has the same link both ways.
    const right = linkOf(link, linkOf(link, RIGHT) === left ? MISSING : RIGHT);
    if (left === right) return nodeOf(left);
    const questions: Question[] = [];
    let asked = link;
    for (; asked >= 0 && asked !== left && asked !== right; asked = linkOf(asked, MISSING))
      questions.push(questionOf(asked, left));
    if (asked !== left && asked !== right) throw new InputError('A split with three branches cannot be exported.');
    const children: [TreeNode, TreeNode] = [nodeOf(left), nodeOf(right)];
    return children[0] === children[1]
      ? children[0]
      : { questions: questions.slice(), otherwise: asked === left ? 0 : 1, children };
  }

  return Array.from(roots, nodeOf);
}

export function treeScorer(sum: TreeSum, columns: ColumnInfo[], features: Features): TreeScorer {
  const { base, scale, leafWidth, link, groves } = sum;
  const trees = groves.flatMap((grove) =>
    rootsOf(grove, leafWidth, columns, features).map((root, tree) => ({
      root,
      firstScore: (tree * leafWidth) % base.length,
    })),
  );
  return { form: 'trees', base, scale, trees, link };
}
