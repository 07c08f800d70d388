import type { Loss } from './losses';
import { eachNode, type Node } from './nodes';
import { drawLimit, isDrawn } from './subsample';
import type { Workspace } from './workspace';

/** Left-out rows that a step's improvement is measured on, and that its splits' shares of it are, at most. */
const STEP_ROWS = 20_000;
const SPLIT_ROWS = 1000;
/** Losses are added as whole multiples of this, since a leaf's rows come in an order that depends on the threads. */
const GRAIN = 2 ** -32;

/** Ridgeway's estimate of what a step does for new rows: what it does for the learning rows that it was not fitted on. */
export class OutOfBag {
  private readonly rows: Int32Array;
  private count = 0;
  private lossBefore = 0;
  private readonly stride: number;
  /** By row: 1 for those that splits are judged on. */
  private readonly judged: Uint8Array;
  private judgedWeight = 0;

  constructor(
    private readonly space: Workspace,
    private readonly loss: Loss,
  ) {
    const { learningRows } = space.layout;
    this.stride = Math.ceil((learningRows * (1 - space.growth.subsample)) / STEP_ROWS);
    this.rows = new Int32Array(Math.ceil(learningRows / this.stride) + 1);
    this.judged = new Uint8Array(space.layout.rows);
  }

  beforeStep(seed: number, step: number): void {
    const { rows, judged, space } = this;
    for (let i = 0; i < this.count; i++) judged[rows[i]] = 0;
    const limit = drawLimit(space.growth.subsample);
    let count = 0;
    for (let row = step % this.stride; row < space.layout.learningRows; row += this.stride) {
      rows[count] = row;
      count += 1 - isDrawn(row, seed, limit);
    }
    this.count = count;
    this.lossBefore = this.meanLoss();
    this.judgedWeight = 0;
    for (let i = 0; i < count; i += Math.ceil((count * space.layout.scores) / SPLIT_ROWS)) {
      judged[rows[i]] = 1;
      this.judgedWeight += space.weights[rows[i]];
    }
  }

  /** The fall in mean loss since `beforeStep`. The new scores must have been differentiated. */
  improvement(): number {
    return this.lossBefore - this.meanLoss();
  }

  /** Adds to each split's column how much better its children serve the left-out rows than it would itself. */
  credit(root: Node, score: number, worth: Float64Array): void {
    const { space, loss, judged } = this;
    eachNode(root, (leaf) => {
      if (leaf.split) return;
      space.eachRow(leaf.leaf, 'outside', (row) => {
        if (!judged[row]) return;
        for (let node: Node | null = leaf; node; node = node.parent)
          node.outOfBagLoss += Math.round((space.weights[row] * loss.after(row, score, node.step)) / GRAIN);
      });
    });
    eachNode(root, ({ split, outOfBagLoss }) => {
      if (!split || this.judgedWeight === 0) return;
      const [left, right] = split.children;
      worth[split.column] += ((outOfBagLoss - left.outOfBagLoss - right.outOfBagLoss) * GRAIN) / this.judgedWeight;
    });
  }

  private meanLoss(): number {
    const { rows, loss } = this;
    const { weights } = this.space;
    let sum = 0;
    let weight = 0;
    for (let i = 0; i < this.count; i++) {
      sum += weights[rows[i]] * loss.ofRow(rows[i]);
      weight += weights[rows[i]];
    }
    return sum / (weight || 1);
  }
}
