import type { ThresholdQuestion } from '$shared/tree-view';
import { LEFT, MISSING, RIGHT } from '../../trees/tree';
import type { Group } from './criteria';
import type { Method } from './method';
import { levelQuestion, thresholdBetween, wayOf, type Candidate, type Question, type Verdict } from './nodes';
import { SplitSearch } from './split-search';
import type { Region, Span, Workspace } from './workspace';

// Questions that the user asks about, rather than the best one. As in the search, rows that lack the column take no
// part. Unlike it, no side is too small. Nothing here reorders the region or touches `workspace.sides`.

export interface Half extends Verdict {
  rows: number;
}

/** What a question would make of a node. */
export interface Trial<Asked extends Question = Question> extends Candidate {
  question: Asked;
  left: Half;
  right: Half;
  /** The mean loss of the two sides' rows: for squared error the mean squared error, for classes the error rate. */
  loss: number;
}

/** The verdict on the first group, the first two, and so on. */
function runningHalves({ loss }: Method, members: Int32Array, span: Span, groups: Group[]): Half[] {
  const tally = loss.tally(members);
  let rows = 0;
  return groups.map((group) => {
    let entries = span.entries.subarray(group.start, group.end);
    if (entries.length === 0) {
      const listed = new Uint8Array((members[members.length - 1] >> 1) + 1);
      for (let i = span.start; i < span.end; i++) listed[span.entries[i] >> 1] = 1;
      entries = members.filter((entry) => !listed[entry >> 1]);
    }
    for (const entry of entries) tally.add(entry >> 1);
    const { weight, prediction, risk } = tally.verdict();
    return { rows: (rows += group.rows), weight, prediction, risk };
  });
}

function trialOf<Asked extends Question>(question: Asked, gain: number, left: Half, right: Half): Trial<Asked> {
  return {
    question,
    gain: Math.max(0, gain),
    left,
    right,
    loss: (left.risk + right.risk) / (left.weight + right.weight),
  };
}

/** Every threshold of a column of numbers, dates or ordered levels, ascending. None if it does not vary in the region. */
export function thresholdTrials(
  workspace: Workspace,
  region: Region,
  method: Method,
  column: number,
): Trial<ThresholdQuestion>[] {
  const span = region.spans.find((own) => own.column === column);
  if (!span) return [];
  const subset = new SplitSearch(workspace, method.criterion, 1).subsetOf(region.members, span);
  const order = [...subset.groups.keys()].sort((a, b) => subset.groups[a].value - subset.groups[b].value);
  const groups = order.map((index) => subset.groups[index]);
  const lefts = runningHalves(method, region.members, span, groups);
  const rights = runningHalves(method, region.members, span, groups.toReversed()).reverse();
  return order.slice(0, -1).map((index, cut) => {
    subset.toggle(index);
    workspace.spend(groups[cut].rows);
    const question = thresholdBetween(column, [groups[cut].value, groups[cut + 1].value], LEFT);
    return trialOf(question, subset.gain(), lefts[cut], rights[cut + 1]);
  });
}

/**
 * Judges any question; null if it sends no row to one side. The trial's own question is the one to split by: it has the
 * node's `gap` round the threshold, or lists just the levels that the node has. A level sent the MISSING way goes right.
 */
export function tryQuestion(workspace: Workspace, region: Region, method: Method, question: Question): Trial | null {
  const { column } = question;
  const span = region.spans.find((own) => own.column === column);
  if (!span) return null;
  const subset = new SplitSearch(workspace, method.criterion, 1).subsetOf(region.members, span);
  const sides: [Group[], Group[]] = [[], []];
  subset.groups.forEach((group, index) => {
    const way = wayOf(question, group.value);
    sides[way === MISSING ? RIGHT : way].push(group);
    if (way === LEFT) subset.toggle(index);
  });
  if (sides.some((groups) => groups.length === 0)) return null;
  const gain = subset.gain();
  const [left, right] = sides.map((groups) => runningHalves(method, region.members, span, groups).at(-1)!);
  if ('ways' in question) {
    const present = sides.flatMap((groups, way) => groups.map(({ value, rows }) => ({ level: value, rows, way })));
    return trialOf(levelQuestion(column, workspace.data.features[column].levels, present), gain, left, right);
  }
  const low = sides[question.lowSide].reduce((most, { value }) => Math.max(most, value), -Infinity);
  const high = sides[1 - question.lowSide].reduce((least, { value }) => Math.min(least, value), Infinity);
  return trialOf({ ...question, gap: [low, high] }, gain, left, right);
}
