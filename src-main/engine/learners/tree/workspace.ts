import type { Side, ThresholdQuestion } from '$shared/tree-view';
import type { Dataset } from '../../table/dataset';
import { cellAt } from '../../table/table';
import { MISSING } from '../../trees/tree';
import { thresholdBetween, wayOf, type Question, type WayCounts } from './nodes';
import type { SortedColumn } from './sorted-column';

/** A node's part of one sorted column: where each of the three stretches starts, and where the last one ends. */
export interface Span {
  column: number;
  entries: Int32Array;
  start: number;
  aboveStart: number;
  missingStart: number;
  end: number;
}

/** The rows of a node. */
export interface Region {
  /** An entry for each row, in table order. */
  members: Int32Array;
  /** The columns that still vary. */
  spans: Span[];
}

/** Entries handled between two calls of `breathe`: a few milliseconds' worth. */
const BREATH = 1 << 19;

/** One tree's own copy of the sorted columns. Splitting a node reorders its part in place, so nothing is sorted again. */
export class Workspace {
  /** By place: the way that each row goes at the node in hand. */
  readonly sides: Uint8Array;
  readonly whole: Region;
  private readonly spare: Int32Array;
  private spared = 0;
  private effort = 0;

  constructor(
    readonly data: Dataset,
    readonly columns: SortedColumn[],
    private readonly breathe: () => void,
  ) {
    const count = data.rows.length;
    this.sides = new Uint8Array(count);
    this.spare = new Int32Array(count + 1);
    const spans = columns.map(({ entries, aboveStart, missingStart }, column) => {
      this.spend(entries.length);
      return { column, entries: new Int32Array(entries), start: 0, aboveStart, missingStart, end: entries.length };
    });
    const members = new Int32Array(count);
    for (let place = 0; place < count; place++) members[place] = place << 1;
    this.whole = { members, spans: spans.filter((span) => this.varies(span, count)) };
  }

  /** Accounts for work on so many entries, which keeps a long fit answerable. */
  spend(entries: number): void {
    if ((this.effort += entries + 16) < BREATH) return;
    this.effort = 0;
    this.breathe();
  }

  valueAt({ column, entries }: Span, position: number): number {
    return cellAt(this.data.features[column].blocks, this.data.rows[entries[position] >> 1]);
  }

  /** The threshold that parts the entry at `last`, and those further out, from the rest of a node of `rows` rows. */
  thresholdAfter(span: Span, rows: number, last: number, lowSide: Side): ThresholdQuestion {
    const { column, start, aboveStart, missingStart, end } = span;
    const below = last < aboveStart;
    const outer = this.valueAt(span, last);
    let inner = this.columns[column].commonest;
    if (last + 1 < (below ? aboveStart : missingStart)) inner = this.valueAt(span, last + 1);
    else if (end - start === rows) inner = this.valueAt(span, (below ? missingStart : aboveStart) - 1);
    return thresholdBetween(column, below ? [outer, inner] : [inner, outer], lowSide);
  }

  /** Calls `visit` for each value that the span lists, with the entries that have it. */
  eachRun(span: Span, visit: (value: number, start: number, end: number) => void): void {
    const { entries, missingStart } = span;
    for (let start = span.start, end = start; start < missingStart; start = end) {
      do end++;
      while (end < missingStart && !(entries[end] & 1));
      visit(this.valueAt(span, start), start, end);
    }
  }

  /** Writes each member's answer to `sides`. The order of the entries gives it, with hardly a cell being read. */
  ask(question: Question, { members, spans }: Region): WayCounts {
    const span = spans.find(({ column }) => column === question.column)!;
    const usual = wayOf(question, this.columns[span.column].commonest);
    const counts: WayCounts = [0, 0, 0];
    counts[usual] = this.mark(members, 0, members.length, usual);
    const send = (way: number, start: number, end: number): void => {
      if (way === usual) return;
      counts[way] += this.mark(span.entries, start, end, way);
      counts[usual] -= end - start;
    };
    const sendOuterPart = (start: number, end: number): void => {
      let low = start;
      while (low < end) {
        const middle = (low + end) >>> 1;
        if (wayOf(question, this.valueAt(span, middle)) === usual) end = middle;
        else low = middle + 1;
      }
      send(usual ^ 1, start, low);
    };
    if ('ways' in question) this.eachRun(span, (level, start, end) => send(question.ways[level], start, end));
    else {
      sendOuterPart(span.start, span.aboveStart);
      sendOuterPart(span.aboveStart, span.missingStart);
    }
    send(MISSING, span.missingStart, span.end);
    return counts;
  }

  /** Parts a node's members by `sides`. */
  divideMembers(members: Int32Array): [Int32Array, Int32Array] {
    const middle = this.sift(members, 0, members.length, 0);
    this.restore(members, middle);
    return [members.subarray(0, middle), members.subarray(middle)];
  }

  /** Parts a node's columns by `sides`, between children of the given sizes. */
  divideSpans(spans: Span[], leftRows: number, rightRows: number): [Span[], Span[]] {
    const lefts: Span[] = [];
    const rights: Span[] = [];
    for (const { column, entries, start, aboveStart, missingStart, end } of spans) {
      const above = this.sift(entries, start, aboveStart, start);
      const missing = this.sift(entries, aboveStart, missingStart, above);
      const middle = this.sift(entries, missingStart, end, missing);
      this.restore(entries, middle);
      const left = { column, entries, start, aboveStart: above, missingStart: missing, end: middle };
      const right = {
        column,
        entries,
        start: middle,
        aboveStart: middle + aboveStart - above,
        missingStart: middle + missingStart - missing,
        end,
      };
      if (this.varies(left, leftRows)) lefts.push(left);
      if (this.varies(right, rightRows)) rights.push(right);
      this.spend(end - start);
    }
    return [lefts, rights];
  }

  private mark(entries: Int32Array, start: number, end: number, way: number): number {
    const { sides } = this;
    for (let i = start; i < end; i++) sides[entries[i] >> 1] = way;
    return end - start;
  }

  private varies(span: Span, rows: number): boolean {
    const { start, missingStart, end } = span;
    if (start === missingStart) return false;
    return end - start < rows || this.valueAt(span, start) !== this.valueAt(span, missingStart - 1);
  }

  /**
   * Moves a stretch's left-going entries down to `kept` and sets the others aside; returns the new `kept`. A change of
   * value is owed to each side until it next receives an entry. Sides are unpredictable, so there is no branch on them.
   */
  private sift(entries: Int32Array, start: number, end: number, kept: number): number {
    const { sides, spare } = this;
    let spared = this.spared;
    let owedLeft = 1;
    let owedRight = 1;
    for (let i = start; i < end; i++) {
      const entry = entries[i];
      const right = sides[entry >> 1];
      const left = right ^ 1;
      entries[kept] = entry | owedLeft;
      spare[spared] = entry | owedRight;
      owedLeft = (owedLeft | entry) & right;
      owedRight = (owedRight | entry) & left;
      kept = (kept + left) | 0;
      spared = (spared + right) | 0;
    }
    this.spared = spared;
    return kept;
  }

  private restore(entries: Int32Array, start: number): void {
    const { spare, spared } = this;
    if (spared > 128) entries.set(spare.subarray(0, spared), start);
    else for (let i = 0; i < spared; i++) entries[start + i] = spare[i];
    this.spared = 0;
  }
}
