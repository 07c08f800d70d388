import { layOut, newMemory, type Address } from '../kernels/arena';
import { scoringKernels, type ScoringKernels } from '../kernels/scoring';
import type { Feature } from '../table/dataset';
import { gather } from '../table/table';
import { ALL_MISSING, LEFT, MISSING, RIGHT, SPLIT_WORDS, type Link, type Trees } from '../trees/tree';

const MEMORY_BYTES = 2 ** 27;

/** Each thread has one memory for scoring, so only its newest router works. */
let own: { buffer: SharedArrayBuffer; kernels: ScoringKernels } | undefined;

/** Is told of the rows that have reached a leaf. */
export type Arrival = (leaf: Link, list: Address, count: number) => void;

/**
 * Sends a batch of rows down trees all together, parting the list of them at each split. A row that is sent down alone
 * meets a mispredicted branch at every other split, and takes ten times as long.
 */
export class Router {
  /** The most rows in a batch. */
  readonly capacity: number;
  /** `capacity` places for each score. */
  readonly scores: Float64Array;

  private readonly kernels: ScoringKernels;
  private readonly words: Int32Array;
  private readonly cells: Float64Array;
  private readonly at: Record<'cells' | 'scores' | 'all' | 'lists' | 'ways', Address>;
  private readonly fetched: Uint8Array;
  private rows: Int32Array = new Int32Array(0);
  private trees!: Trees;
  private arrive!: Arrival;
  private covers?: Uint16Array;

  constructor(
    private readonly features: Feature[],
    wantedRows: number,
    scoreCount = 0,
  ) {
    if (!own) {
      const memory = newMemory(MEMORY_BYTES);
      own = { buffer: memory.buffer, kernels: scoringKernels(memory) };
    }
    const wayBytes = 8 + features.reduce((most, { levels }) => Math.max(most, levels), 0) / 4;
    const room = Math.floor((MEMORY_BYTES - wayBytes - 1024) / (8 * (features.length + scoreCount) + 12));
    const capacity = (this.capacity = Math.max(1, Math.min(wantedRows, room)));
    this.at = layOut({
      cells: 8 * features.length * capacity,
      scores: 8 * scoreCount * capacity,
      all: 4 * capacity,
      lists: 8 * capacity,
      ways: wayBytes,
    }).at;
    this.kernels = own.kernels;
    this.words = new Int32Array(own.buffer);
    this.cells = new Float64Array(own.buffer, this.at.cells, features.length * capacity);
    this.scores = new Float64Array(own.buffer, this.at.scores, scoreCount * capacity);
    this.fetched = new Uint8Array(features.length);
    for (let place = 0; place < capacity; place++) this.words[this.at.all / 4 + place] = 8 * place;
    // It lies just before a split's ways, where level -1 finds it.
    this.words[this.at.ways / 4] = ALL_MISSING;
  }

  /** Starts a batch of these table rows, with scores of zero. */
  load(rows: Int32Array): void {
    this.rows = rows;
    this.fetched.fill(0);
    this.scores.fill(0);
  }

  /** `covers` has three places for each split, to which the rows that take each of its links are added. */
  route(trees: Trees, tree: number, arrive: Arrival, covers?: Uint16Array): void {
    this.covers = covers;
    this.trees = trees;
    this.arrive = arrive;
    const { all, lists } = this.at;
    this.descend(trees.roots[tree], all, lists, lists + 4 * this.capacity, this.rows.length);
  }

  /** Adds to one score of the rows that have arrived. */
  add(list: Address, count: number, score: number, amount: number): void {
    this.kernels.addToRows(list, count, this.at.scores + 8 * score * this.capacity, amount);
  }

  /** The place in the batch of the `index`th row that has arrived. */
  placeOf(list: Address, index: number): number {
    return this.words[(list >> 2) + index] >> 3;
  }

  /** The rows are in `from`. They are parted into `to`, and from there into `spare`, and so back and forth. */
  private descend(link: Link, from: Address, to: Address, spare: Address, count: number): void {
    if (count === 0) return;
    if (link < 0) return this.arrive(link, from, count);
    const { splits } = this.trees;
    const left = splits[SPLIT_WORDS * link + 1 + LEFT];
    const right = splits[SPLIT_WORDS * link + 1 + RIGHT];
    const missing = splits[SPLIT_WORDS * link + 1 + MISSING];
    if (missing !== left && missing !== right) {
      const answering = this.part(link, from, to, count, 1 << MISSING);
      if (this.covers) this.covers[3 * link + MISSING] += count - answering;
      this.descend(missing, to + 4 * answering, spare + 4 * answering, to + 4 * answering, count - answering);
      [from, to, spare, count] = [to, spare, to, answering];
    }
    const lefts = this.part(link, from, to, count, (1 << RIGHT) | (missing === right ? 1 << MISSING : 0));
    if (this.covers) {
      this.covers[3 * link + LEFT] += lefts;
      this.covers[3 * link + RIGHT] += count - lefts;
    }
    this.descend(left, to, spare, to, lefts);
    this.descend(right, to + 4 * lefts, spare + 4 * lefts, to + 4 * lefts, count - lefts);
  }

  private part(split: Link, from: Address, to: Address, count: number, rightWays: number): number {
    const { kernels, at, words } = this;
    const { splits, cuts, ways } = this.trees;
    const question = splits[SPLIT_WORDS * split];
    const feature = question >> 1;
    if (!this.fetched[feature]) this.fetch(feature);
    const column = at.cells + 8 * feature * this.capacity;
    if (question & 1) {
      const wordCount = (this.features[feature].levels + 15) >> 4;
      const first = cuts[split] | 0;
      const copy = (at.ways >> 2) + 1;
      if (count >= wordCount) for (let word = 0; word < wordCount; word++) words[copy + word] = ways[first + word];
      // A few rows need only the words of their own levels.
      else
        for (let index = 0; index < count; index++) {
          const word = words[(column + words[(from >> 2) + index]) >> 2] >> 4;
          if (word >= 0) words[copy + word] = ways[first + word];
        }
      return kernels.partLevels(from, to, count, column, at.ways + 4, rightWays);
    }
    if (rightWays === 1 << RIGHT) return kernels.partAbove(from, to, count, column, cuts[split]);
    return kernels.partAboveOrMissing(from, to, count, column, rightWays === 1 << MISSING ? Infinity : cuts[split]);
  }

  /** A column is read when a split first asks for it. */
  private fetch(feature: number): void {
    const { blocks, levels } = this.features[feature];
    const cells = gather(blocks, this.rows, this.cells.subarray(feature * this.capacity));
    const first = cells.byteOffset / 4;
    for (let place = 0; levels && place < this.rows.length; place++)
      this.words[first + 2 * place] = cells[place] >= 0 ? cells[place] : -1;
    this.fetched[feature] = 1;
  }
}
