import { layOut, newMemory, type Address } from '../../kernels/arena';
import { NODE_BYTES, shapleyKernels, STAYS, TABLE_BYTES, type ShapleyKernels } from '../../kernels/shapley';
import { LEFT, MISSING, RIGHT, SPLIT_WORDS, wayOfLevel, type Link } from '../../trees/tree';
import { columnOf, Fork, linkOf, type CoveredTree } from './fork';
import { ruleOf } from './quadrature';
import type { Outline } from './survey';

/** Enough to make reading a split cheap, and few enough that a node and its child stay in the first-level cache. */
export const BATCH_ROWS = 128;
const LEAST_BYTES = 2 ** 26;

/** Each thread has one memory for this, and replaces it when a model needs a larger one. */
let own: { buffer: SharedArrayBuffer; kernels: ShapleyKernels } | undefined;

const pairsFor = ({ columns }: Outline): number => Math.max(1, Math.ceil(columns / 4));

/**
 * TreeSHAP in one visit to each branch. Let each column be known with chance t. The expected leaf is then a polynomial in
 * t, and a column's Shapley value is the integral over t of what knowing that column adds (Owen, 1972). The degree is below
 * the number of columns on a path, so a few points of a quadrature give the integral exactly.
 */
export class TreeWalk {
  /** `BATCH_ROWS` places for each column, and for each score. */
  readonly cells: Float64Array;
  readonly gains: Float64Array;

  private readonly kernels: ShapleyKernels;
  private readonly bytes: Uint8Array;
  private readonly numbers: Float64Array;
  private readonly at: Record<'gains' | 'sums' | 'rule' | 'unasked' | 'ways' | 'cases' | 'tables' | 'nodes', Address>;
  private readonly forks: Fork[] = [];
  /** By column: the rows' cases at the path's last question about it, and the product of the shares at all of those. */
  private readonly lastCases: Int32Array;
  private readonly lastShares: Float64Array;
  /** By score: whether any row has a gain. */
  private readonly wanted: Uint8Array;
  private tree!: CoveredTree;
  private count = 0;
  private pairs = 0;

  constructor(
    columns: number,
    scores: number,
    private readonly leafWidth: number,
    outlines: Outline[],
  ) {
    const levels = 1 + outlines.reduce((most, { depth }) => Math.max(most, depth), 0);
    const pairs = outlines.reduce((most, outline) => Math.max(most, pairsFor(outline)), 1);
    const { at, bytes } = layOut({
      cells: 8 * columns * BATCH_ROWS,
      gains: 8 * scores * BATCH_ROWS,
      sums: 16 * columns * BATCH_ROWS,
      rule: ruleOf(pairs).byteLength,
      unasked: BATCH_ROWS,
      ways: levels * BATCH_ROWS,
      cases: levels * BATCH_ROWS,
      tables: levels * pairs * TABLE_BYTES,
      nodes: levels * pairs * NODE_BYTES * BATCH_ROWS,
    });
    if (!own || own.buffer.byteLength < bytes) {
      const memory = newMemory(Math.max(LEAST_BYTES, 2 ** Math.ceil(Math.log2(bytes))));
      own = { buffer: memory.buffer, kernels: shapleyKernels(memory) };
    }
    this.at = at;
    this.kernels = own.kernels;
    this.bytes = new Uint8Array(own.buffer).fill(STAYS, at.unasked, at.unasked + BATCH_ROWS);
    this.numbers = new Float64Array(own.buffer).fill(0, at.sums / 8, at.rule / 8);
    this.cells = new Float64Array(own.buffer, at.cells, columns * BATCH_ROWS);
    this.gains = new Float64Array(own.buffer, at.gains, scores * BATCH_ROWS);
    this.lastCases = new Int32Array(columns).fill(at.unasked);
    this.lastShares = new Float64Array(columns).fill(1);
    this.wanted = new Uint8Array(scores);
  }

  /** Starts on the rows whose cells and gains have been written. For surrogates, they must all lack the same cells. */
  load(count: number): void {
    this.count = count;
    for (let score = 0; score < this.wanted.length; score++)
      this.wanted[score] = +this.gains.subarray(score * BATCH_ROWS, score * BATCH_ROWS + count).some(Boolean);
  }

  add(tree: CoveredTree, outline: Outline): void {
    if (tree.root < 0) return;
    this.tree = tree;
    if (this.pairs !== pairsFor(outline)) this.numbers.set(ruleOf((this.pairs = pairsFor(outline))), this.at.rule / 8);
    this.kernels.begin(this.count, this.pairs, this.at.nodes);
    this.visit(tree.root, 0);
  }

  /** Gives one row's contributions, and leaves zeros for the next batch. */
  take(place: number, out: Float64Array): void {
    const { numbers } = this;
    for (let column = 0, at = this.at.sums / 8 + 2 * place; column < out.length; column++, at += 2 * BATCH_ROWS) {
      out[column] = numbers[at] + numbers[at + 1];
      numbers[at] = numbers[at + 1] = 0;
    }
  }

  private visit(split: Link, depth: number): void {
    const { kernels, at, count, pairs, lastCases, lastShares } = this;
    const { trees, firstScore } = this.tree;
    const fork = (this.forks[depth] ??= new Fork()).read(this.tree, split);
    const ways = at.ways + depth * BATCH_ROWS;
    const cases = at.cases + depth * BATCH_ROWS;
    const table = at.tables + depth * pairs * TABLE_BYTES;
    const nodeBytes = pairs * count * NODE_BYTES;
    const node = at.nodes + depth * nodeBytes;
    const column = fork.surrogates.length > 0 ? this.askInTurn(fork, split, ways) : this.ask(fork, split, ways);
    const sums = at.sums + 16 * column * BATCH_ROWS;
    const casesBefore = lastCases[column];
    const shareBefore = lastShares[column];

    for (let child = 0; child < fork.count; child++) {
      const link = fork.children[child];
      const share = fork.shares[child];
      if (!kernels.follow(casesBefore, ways, child, cases, count) && share === 0) continue;
      kernels.tabulate(at.rule, pairs, table, shareBefore, share);
      if (link < 0) {
        for (let k = 0, score = firstScore; k < this.leafWidth; k++, score++) {
          const value = trees.values[~link + k];
          if (value === 0 || !this.wanted[score]) continue;
          kernels.arrive(cases, count, pairs, table, node, sums, at.gains + 8 * score * BATCH_ROWS, value);
        }
        continue;
      }
      lastCases[column] = cases;
      lastShares[column] = shareBefore * share;
      kernels.descend(cases, count, pairs, table, node, node + nodeBytes);
      this.visit(link, depth + 1);
      kernels.ascend(cases, count, pairs, table, node + nodeBytes, node, sums);
    }
    lastCases[column] = casesBefore;
    lastShares[column] = shareBefore;
  }

  /** Writes the child that each row goes to, and returns the column that decided. */
  private ask(fork: Fork, split: Link, ways: Address): number {
    const { cells, bytes, count } = this;
    const { trees } = this.tree;
    const column = columnOf(trees, split);
    const first = column * BATCH_ROWS;
    const cut = trees.cuts[split];
    const left = fork.placeOf(linkOf(trees, split, LEFT));
    const right = fork.placeOf(linkOf(trees, split, RIGHT));
    const missing = fork.placeOf(linkOf(trees, split, MISSING));
    if (trees.splits[SPLIT_WORDS * split] & 1) {
      // Two bits for each way: its child.
      const children = left | (right << 2) | (missing << 4);
      for (let row = 0, start = cut | 0; row < count; row++) {
        const cell = cells[first + row];
        bytes[ways + row] = (children >> (2 * (cell >= 0 ? wayOfLevel(trees.ways, start, cell | 0) : MISSING))) & 3;
      }
    } else this.kernels.askThreshold(cells.byteOffset + 8 * first, count, cut, left, right, missing, ways);
    return column;
  }

  private askInTurn(fork: Fork, split: Link, ways: Address): number {
    const { trees } = this.tree;
    let row = 0;
    const cellOf = (column: number): number => this.cells[column * BATCH_ROWS + row];
    const answering = fork.answering(trees, split, cellOf);
    for (; row < this.count; row++) this.bytes[ways + row] = fork.choose(trees, split, cellOf);
    return columnOf(trees, answering);
  }
}
