import type { Side } from '$shared/tree-view';
import { LEFT, RIGHT } from '../../trees/tree';
import { levelQuestion, type LevelWay, type Question, type Surrogate, type WayCounts } from './nodes';
import type { Region, Span, Workspace } from './workspace';

const MOST_SURROGATES = 5;
/** A surrogate threshold has to send this many rows each way. */
const FEWEST_ROWS = 2;

interface Match {
  question: Question;
  agreeing: number;
}

function countWays(sides: Uint8Array, entries: Int32Array, start: number, end: number): WayCounts {
  const counts: WayCounts = [0, 0, 0];
  for (let i = start; i < end; i++) counts[sides[entries[i] >> 1]]++;
  return counts;
}

/** `left` and `right` count the rows that have both values. Null unless more than `bar` rows agree. */
function matchThreshold(
  workspace: Workspace,
  span: Span,
  rows: number,
  left: number,
  right: number,
  bar: number,
): Match | null {
  const { sides } = workspace;
  const { entries } = span;
  let agreeing = bar;
  let last = -1;
  let lowSide = LEFT;
  for (let descending = 0; descending < 2; descending++) {
    const end = descending ? span.missingStart : span.aboveStart;
    let needed = agreeing + 1;
    let takenLeft = 0;
    let takenRight = 0;
    for (let i = descending ? span.aboveStart : span.start; i < end; i++) {
      const side = sides[entries[i] >> 1];
      takenLeft += +(side === LEFT);
      takenRight += side & RIGHT;
      const ifSentLeft = takenLeft + right - takenRight;
      const ifSentRight = takenRight + left - takenLeft;
      if ((ifSentLeft < needed && ifSentRight < needed) || (i + 1 < end && !(entries[i + 1] & 1))) continue;
      const taken = takenLeft + takenRight;
      if (Math.min(taken, left + right - taken) < FEWEST_ROWS) continue;
      agreeing = Math.max(ifSentLeft, ifSentRight);
      // A tie goes to the lower threshold, which a descending stretch reaches later.
      needed = agreeing + 1 - descending;
      lowSide = +(ifSentRight > ifSentLeft) ^ descending;
      last = i;
    }
  }
  return last < 0 ? null : { question: workspace.thresholdAfter(span, rows, last, lowSide as Side), agreeing };
}

/** Each level goes the way that most of its rows went. */
function matchLevels(workspace: Workspace, span: Span, left: number, right: number, bar: number): Match | null {
  const { column } = span;
  const present: LevelWay[] = [];
  const onTie = left > right ? LEFT : RIGHT;
  let agreeing = 0;
  const assign = (level: number, lefts: number, rights: number): void => {
    if (lefts + rights === 0) return;
    present.push({ level, rows: lefts + rights, way: lefts === rights ? onTie : lefts > rights ? LEFT : RIGHT });
    agreeing += Math.max(lefts, rights);
  };
  workspace.eachRun(span, (level, start, end) => {
    const [lefts, rights] = countWays(workspace.sides, span.entries, start, end);
    assign(level, lefts, rights);
    left -= lefts;
    right -= rights;
  });
  assign(workspace.columns[column].commonest, left, right);
  if (agreeing <= bar) return null;
  return { question: levelQuestion(column, workspace.data.features[column].levels, present), agreeing };
}

/**
 * The questions on other columns that best mimic the one whose answers are in `workspace.sides`, best first. A row that
 * lacks the other column counts against it, and one that does no better than the majority side is of no use.
 */
export function findSurrogates(
  workspace: Workspace,
  region: Region,
  column: number,
  [left, right]: WayCounts,
): Surrogate[] {
  const majority = Math.max(left, right);
  const matches: Match[] = [];
  for (const span of region.spans) {
    if (span.column === column) continue;
    const gaps = countWays(workspace.sides, span.entries, span.missingStart, span.end);
    const bar = matches[MOST_SURROGATES - 1]?.agreeing ?? majority;
    const match = workspace.data.features[span.column].levels
      ? matchLevels(workspace, span, left - gaps[LEFT], right - gaps[RIGHT], bar)
      : matchThreshold(workspace, span, region.members.length, left - gaps[LEFT], right - gaps[RIGHT], bar);
    workspace.spend(span.end - span.start);
    if (!match) continue;
    matches.push(match);
    matches.sort((a, b) => b.agreeing - a.agreeing).splice(MOST_SURROGATES);
  }
  return matches.map(({ question, agreeing }) => ({
    question,
    agreement: agreeing / (left + right),
    adjusted: (agreeing - majority) / (left + right - majority),
  }));
}
