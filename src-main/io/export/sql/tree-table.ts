import type { Leaf, Question, TreeNode } from '../portable/form';

const UNANSWERED = 2;

/**
 * Trees as lists of numbers, which count from 1. An engine compiles every branch of a CASE, and a forest has hundreds
 * of thousands; these lists are constants to it, and one small loop walks them. A link is a node, or minus a leaf.
 */
export class TreeTable {
  /** By tree. Its depth is the most steps to a leaf. */
  readonly roots: number[] = [];
  readonly depths: number[] = [];
  /** The values that nodes ask about. */
  readonly values: number[] = [];
  /** By node: its place in `values`; its threshold; and where its codes start in `ways`, or 0 if it has a threshold. */
  readonly features: number[] = [];
  readonly cuts: number[] = [];
  readonly starts: number[] = [];
  /** Three for each node: the links for 0, 1 and no answer. */
  readonly links: number[] = [];
  /** By code: its answer. The first only keeps the list from being empty. */
  readonly ways: number[] = [UNANSWERED];
  readonly leaves: Leaf[] = [];
  private readonly places = { leaves: new Map<string, number>(), ways: new Map<string, number>() };

  /** `levels` is the number of codes that a value can have. */
  constructor(
    trees: TreeNode[],
    private readonly levels: (value: number) => number,
  ) {
    for (const tree of trees) {
      const { link, depth } = this.add(tree);
      this.roots.push(link);
      this.depths.push(depth);
    }
  }

  private add(node: TreeNode): { link: number; depth: number } {
    if ('numbers' in node) {
      const key = node.numbers.join();
      if (!this.places.leaves.has(key)) this.places.leaves.set(key, this.leaves.push(node));
      return { link: -this.places.leaves.get(key)!, depth: 0 };
    }
    const children = node.children.map((child) => this.add(child));
    const links = children.map(({ link }) => link);
    return {
      link: node.questions.reduceRight((otherwise, own) => this.ask(own, links, otherwise), links[node.otherwise]),
      depth: node.questions.length + Math.max(children[0].depth, children[1].depth),
    };
  }

  private ask(question: Question, links: number[], otherwise: number): number {
    const low = 'low' in question ? question.low : 0;
    this.links.push(links[low], links[1 - low], otherwise);
    this.cuts.push('threshold' in question ? question.threshold : 0);
    this.starts.push('codes' in question ? this.startOf(question.value, question.codes) : 0);
    return this.features.push(this.values.indexOf(question.value) + 1 || this.values.push(question.value));
  }

  private startOf(value: number, codes: number[][]): number {
    const ways = Array<number>(this.levels(value)).fill(UNANSWERED);
    codes.forEach((own, side) => own.forEach((code) => (ways[code] = side)));
    const key = ways.join('');
    if (!this.places.ways.has(key)) this.places.ways.set(key, this.ways.push(...ways) - ways.length + 1);
    return this.places.ways.get(key)!;
  }
}

/** The link that the list `cells` takes from `node`. `list` writes whole numbers, unless it is given another type. */
export function nextNode(
  { features, cuts, starts, ways, links }: TreeTable,
  cells: string,
  list: (numbers: number[], type?: string) => string,
  item: (list: string, place: string) => string,
  double: string,
): string {
  const cell = item(cells, item(list(features), 'node'));
  const start = item(list(starts), 'node');
  const byThreshold = `CAST(${cell} > ${item(list(cuts, double), 'node')} AS INT)`;
  const byCode = item(list(ways), `${start} + CAST(${cell} AS INT)`);
  const answer = `COALESCE(CASE WHEN ${start} = 0\nTHEN ${byThreshold}\nELSE ${byCode} END, ${UNANSWERED})`;
  return item(list(links), `\n3 * node - 2 + ${answer}`);
}
