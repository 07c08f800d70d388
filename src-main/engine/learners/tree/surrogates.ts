import type { Side } from '$shared/tree-view';
import { LEFT, MISSING, RIGHT } from '../../trees/tree';
import { TIE } from './criteria';
import type { Growth } from './grow';
import type { Weights } from './loss';
import { levelQuestion, type LevelWay, type Question, type Surrogate } from './nodes';
import type { Region, Span, Workspace } from './workspace';

const MOST_SURROGATES = 5;
/** A surrogate threshold has to send this many rows each way. */
const FEWEST_ROWS = 2;

interface Match {
  question: Question;
  agreeing: number;
  /** For categories, the rows that it sends the wrong way. */
  wrong?: number;
}

/** The rows of a node that have answered its question. */
interface Answers {
  /** Their number, how many went right, and the weight of those on each side. */
  rows: number;
  rightRows: number;
  left: number;
  right: number;
}

export function answersIn(
  sides: Uint8Array,
  weights: Weights,
  entries: Int32Array,
  start: number,
  end: number,
): Answers {
  let rows = 0;
  let rightRows = 0;
  let left = 0;
  let right = 0;
  for (let i = start; i < end; i++) {
    const side = sides[entries[i] >> 1];
    const weight = weights ? weights[entries[i] >> 1] : 1;
    rows += +(side !== MISSING);
    rightRows += side & RIGHT;
    left += +(side === LEFT) * weight;
    right += (side & RIGHT) * weight;
  }
  return { rows, rightRows, left, right };
}

const without = (all: Answers, some: Answers): Answers => ({
  rows: all.rows - some.rows,
  rightRows: all.rightRows - some.rightRows,
  left: all.left - some.left,
  right: all.right - some.right,
});

/** Whether one weight is more than another by more than rounding. */
export const outweighs = (one: number, other: number): boolean => one - other > TIE * (one + other);

/** `answers` leaves out the rows that lack this column. Null unless more than `bar` of their weight agrees. */
function matchThreshold(
  workspace: Workspace,
  weights: Weights,
  span: Span,
  nodeRows: number,
  { rows, left, right }: Answers,
  bar: number,
): Match | null {
  const { sides } = workspace;
  const { entries } = span;
  let agreeing = bar;
  let last = -1;
  let lowSide = LEFT;
  for (let descending = 0; descending < 2; descending++) {
    const end = descending ? span.missingStart : span.aboveStart;
    let needed = agreeing * (1 + TIE);
    let taken = 0;
    // The weight of the rows taken so far that go left, less that of those that go right.
    let lead = 0;
    for (let i = descending ? span.aboveStart : span.start; i < end; i++) {
      const side = sides[entries[i] >> 1];
      const vote = +(side === LEFT) - (side & RIGHT);
      taken += vote & 1;
      lead += weights ? vote * weights[entries[i] >> 1] : vote;
      const ifSentLeft = right + lead;
      const ifSentRight = left - lead;
      if ((ifSentLeft < needed && ifSentRight < needed) || (i + 1 < end && !(entries[i + 1] & 1))) continue;
      if (Math.min(taken, rows - taken) < FEWEST_ROWS) continue;
      agreeing = Math.max(ifSentLeft, ifSentRight);
      // A tie goes to the lower threshold, which a descending stretch reaches later.
      needed = agreeing * (descending ? 1 - TIE : 1 + TIE);
      lowSide = +(ifSentRight > ifSentLeft) ^ descending;
      last = i;
    }
  }
  return last < 0 ? null : { question: workspace.thresholdAfter(span, nodeRows, last, lowSide as Side), agreeing };
}

/** Each level goes the way that most of its weight went. */
function matchLevels(workspace: Workspace, weights: Weights, span: Span, answers: Answers, bar: number): Match | null {
  const { column } = span;
  const present: LevelWay[] = [];
  const onTie = outweighs(answers.left, answers.right) ? LEFT : RIGHT;
  let agreeing = 0;
  let wrong = 0;
  const assign = (level: number, { rows, rightRows, left, right }: Answers): void => {
    if (rows === 0) return;
    const way = outweighs(left, right) ? LEFT : outweighs(right, left) ? RIGHT : onTie;
    present.push({ level, rows, way });
    wrong += way === LEFT ? rightRows : rows - rightRows;
    agreeing += Math.max(left, right);
  };
  let unlisted = answers;
  workspace.eachRun(span, (level, start, end) => {
    const own = answersIn(workspace.sides, weights, span.entries, start, end);
    assign(level, own);
    unlisted = without(unlisted, own);
  });
  assign(workspace.columns[column].commonest, unlisted);
  if (!outweighs(agreeing, bar)) return null;
  return { question: levelQuestion(column, workspace.data.features[column].levels, present), agreeing, wrong };
}

/**
 * The questions on other columns that best mimic the one whose answers are in `workspace.sides`, best first. A row that
 * lacks the other column counts against it, and one that does no better than the majority side is of no use.
 */
export function findSurrogates(
  workspace: Workspace,
  { weights, fewestWrong }: Pick<Growth, 'weights' | 'fewestWrong'>,
  { members, spans }: Region,
  column: number,
): Surrogate[] {
  const { sides } = workspace;
  const all = answersIn(sides, weights, members, 0, members.length);
  const { left, right } = all;
  const majority = Math.max(left, right);
  const matches: Match[] = [];
  for (const span of spans) {
    if (span.column === column) continue;
    const answers = without(all, answersIn(sides, weights, span.entries, span.missingStart, span.end));
    const bar = matches[MOST_SURROGATES - 1]?.agreeing ?? majority;
    const match = workspace.data.features[span.column].levels
      ? matchLevels(workspace, weights, span, answers, bar)
      : matchThreshold(workspace, weights, span, members.length, answers, bar);
    workspace.spend(span.end - span.start);
    if (!match || (match.wrong ?? Infinity) < fewestWrong) continue;
    matches.splice(matches.findLastIndex((other) => !outweighs(match.agreeing, other.agreeing)) + 1, 0, match);
    matches.splice(MOST_SURROGATES);
  }
  return matches.map(({ question, agreeing }) => ({
    question,
    agreement: agreeing / (left + right),
    adjusted: (agreeing - majority) / (left + right - majority),
  }));
}
