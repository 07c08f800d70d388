import { LEFT, RIGHT } from '../../trees/tree';
import { Scan, TIE, type Criterion, type Group } from './criteria';
import { levelQuestion, type Candidate } from './nodes';
import { chooseBest, Subset } from './subsets';
import type { Region, Span, Workspace } from './workspace';

/** Finds the best question at a node. Ties go to the first column, and within it to the lowest threshold. */
export class SplitSearch {
  private readonly scan: Scan;
  private nodeRows = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly criterion: Criterion,
    minLeaf: number,
  ) {
    this.scan = new Scan(minLeaf, (entries) => workspace.spend(entries));
  }

  /** Null if no question gains more than `floor`. */
  best({ members, spans }: Region, floor: number): Candidate | null {
    this.enter(members);
    let best: Candidate | null = null;
    for (const span of spans) best = this.bestOn(span, best ? best.gain * (1 + TIE) : floor) ?? best;
    return best;
  }

  /** The best question on each column that has one, best first, up to `count` of them. The first is that of `best`. */
  competitors({ members, spans }: Region, count: number): Candidate[] {
    this.enter(members);
    const candidates = spans.flatMap((span) => this.bestOn(span, 0) ?? []);
    return candidates
      .sort((a, b) => (b.gain * (1 + TIE) < a.gain ? -1 : +(a.gain * (1 + TIE) < b.gain)))
      .slice(0, count);
  }

  /** The node's rows that have a value in the span's column, by value, with none of them chosen yet. */
  subsetOf(members: Int32Array, span: Span): Subset {
    this.enter(members);
    this.scan.rows = this.nodeRows - (span.end - span.missingStart);
    this.criterion.open(span.entries, span.missingStart, span.end);
    return this.emptySubset(span);
  }

  private enter(members: Int32Array): void {
    this.criterion.enter(members);
    this.nodeRows = members.length;
  }

  /** Rows without a value take no part, so a column's gain shrinks with its gaps. */
  private bestOn(span: Span, bar: number): Candidate | null {
    const { scan, workspace } = this;
    workspace.spend(span.end - span.start);
    scan.rows = this.nodeRows - (span.end - span.missingStart);
    if (scan.rows < 2 * scan.minLeaf || span.missingStart - span.start < scan.minLeaf) return null;
    this.criterion.open(span.entries, span.missingStart, span.end);
    const { levels } = workspace.data.features[span.column];
    return levels ? this.bestLevels(span, levels, bar) : this.bestThreshold(span, bar);
  }

  private bestThreshold(span: Span, bar: number): Candidate | null {
    const { scan, criterion } = this;
    scan.bar = bar;
    scan.last = -1;
    criterion.scan(span.entries, span.start, span.aboveStart, scan, 1 + TIE);
    if (scan.last >= 0) scan.bar = scan.gain * (1 + TIE);
    // This stretch descends, so here a tie goes to the later cut.
    criterion.scan(span.entries, span.aboveStart, span.missingStart, scan, 1 - TIE);
    if (scan.last < 0) return null;
    return { question: this.workspace.thresholdAfter(span, this.nodeRows, scan.last, LEFT), gain: scan.gain };
  }

  private bestLevels(span: Span, levels: number, bar: number): Candidate | null {
    const subset = this.emptySubset(span);
    chooseBest(subset);
    const gain = subset.gain();
    if (!(gain > bar)) return null;
    const { groups, chosen } = subset;
    const present = groups.map(({ value, rows }, index) => ({ level: value, rows, way: chosen[index] ? LEFT : RIGHT }));
    return { question: levelQuestion(span.column, levels, present), gain };
  }

  private emptySubset(span: Span): Subset {
    const { scan, workspace } = this;
    const groups: Group[] = [];
    workspace.eachRun(span, (value, start, end) => groups.push({ value, rows: end - start, start, end }));
    const rows = scan.rows - (span.missingStart - span.start);
    if (rows > 0) groups.push({ value: workspace.columns[span.column].commonest, rows, start: 0, end: 0 });
    return new Subset(groups, this.criterion.parting(span.entries, groups, scan), scan);
  }
}
