import { LEFT, RIGHT } from '../../trees/tree';
import { Scan, TIE, type Criterion } from './criteria';
import { levelQuestion, type Candidate } from './nodes';
import { bestSubset, type Group } from './subsets';
import type { Region, Span, Workspace } from './workspace';

/** Finds the best question at a node. Ties go to the first column, and within it to the lowest threshold. */
export class SplitSearch {
  private readonly scan: Scan;
  private readonly nodeSums: Float64Array;
  private nodeRows = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly criterion: Criterion,
    minLeaf: number,
  ) {
    this.scan = new Scan(criterion.width, minLeaf);
    this.nodeSums = new Float64Array(criterion.width);
  }

  /** Null if no question gains more than `floor`. */
  best({ members, spans }: Region, floor: number): Candidate | null {
    this.criterion.enter(members);
    this.criterion.tally(members, 0, members.length, this.nodeSums.fill(0), 1);
    this.nodeRows = members.length;
    let best: Candidate | null = null;
    for (const span of spans) {
      best = this.bestOn(span, best ? best.gain * (1 + TIE) : floor) ?? best;
      this.workspace.spend(span.end - span.start);
    }
    return best;
  }

  /** Rows without a value take no part, so a column's gain shrinks with its gaps. */
  private bestOn(span: Span, bar: number): Candidate | null {
    const { scan, nodeSums } = this;
    scan.rows = this.nodeRows - (span.end - span.missingStart);
    if (scan.rows < 2 * scan.minLeaf || span.missingStart - span.start < scan.minLeaf) return null;
    for (let k = 0; k < nodeSums.length; k++) scan.whole[k] = nodeSums[k];
    this.criterion.tally(span.entries, span.missingStart, span.end, scan.whole, -1);
    const { levels } = this.workspace.data.features[span.column];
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
    const { scan, criterion, workspace } = this;
    const groups: Group[] = [];
    const commonest = { level: workspace.columns[span.column].commonest, rows: scan.rows, sums: scan.whole.slice() };
    workspace.eachRun(span, (level, start, end) => {
      const sums = new Float64Array(criterion.width);
      criterion.tally(span.entries, start, end, sums, 1);
      groups.push({ level, rows: end - start, sums });
      commonest.rows -= end - start;
      for (let k = 0; k < sums.length; k++) commonest.sums[k] -= sums[k];
    });
    if (commonest.rows > 0) groups.push(commonest);
    workspace.spend(64 * groups.length * criterion.width);

    const { gain, chosen } = bestSubset(groups, criterion, scan);
    if (gain <= bar) return null;
    const present = groups.map(({ level, rows }, index) => ({ level, rows, way: chosen[index] ? LEFT : RIGHT }));
    return { question: levelQuestion(span.column, levels, present), gain };
  }
}
