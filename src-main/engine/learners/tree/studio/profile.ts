import type { Bar, CandidateSplit, ColumnProfile, Competition } from '$shared/studio';
import { sharedArray } from '../../../memory';
import { blockAt, gather } from '../../../table/table';
import { thresholdTrials } from '../candidates';
import { TIE } from '../criteria';
import { viewQuestion } from '../describe';
import { growthOf, measureOf } from '../method';
import type { Candidate, Question } from '../nodes';
import { SplitSearch } from '../split-search';
import { barsOf } from './bars';
import { siteOf, type Ground } from './site';

const MOST_COMPETITORS = 20;
const OUTLINE_STRETCHES = 200;
/** The numbers of one candidate in a table of them. */
const WIDTH = 7;

function bestQuestions(ground: Ground, members: Int32Array, only?: number): Candidate[] {
  const { criterion, loss, minLeaf } = growthOf(ground.data, ground.settings);
  const { workspace, region } = siteOf(ground, members, only);
  const floor = TIE * loss.leafOf(members).risk;
  return new SplitSearch(workspace, criterion, minLeaf)
    .competitors(region, MOST_COMPETITORS)
    .filter(({ gain }) => gain > floor);
}

export function competitionAt(ground: Ground, members: Int32Array): Competition {
  const competitors = bestQuestions(ground, members).map(({ question, gain }) => ({
    question: viewQuestion(question),
    gain,
  }));
  const asked = new Set(competitors.map(({ question }) => question.column));
  return {
    competitors,
    columns: ground.columns.map((own, column) => (asked.has(column) ? own : { ...own, levels: [] })),
  };
}

/** Categories by their mean or their share of the commonest class, with those that the best question sends left first. */
function inCandidateOrder(bars: Bar[], classes: number, best: Question | undefined): Bar[] {
  const totals = Array.from({ length: classes }, (_, code) => bars.reduce((sum, { target }) => sum + target[code], 0));
  const commonest = totals.indexOf(Math.max(...totals));
  const score = ({ target, rows }: Bar): number => (classes ? target[commonest] / rows : target[0]);
  const way = ({ from }: Bar): number => (best && 'ways' in best ? best.ways[from] : 0);
  const rising = bars.toSorted((a, b) => score(a) - score(b));
  const direction = rising.length > 0 && way(rising[0]) > way(rising[rising.length - 1]) ? -1 : 1;
  return rising.sort((a, b) => way(a) - way(b) || direction * (score(a) - score(b)));
}

/** The same ground, but with a column of categories turned into their places among `bars`, counted from a half. */
function withRanks(ground: Ground, column: number, bars: Bar[]): Ground {
  const { data } = ground;
  const ranks = new Map(bars.map(({ from }, rank) => [from, rank + 0.5]));
  const blocks = data.features[column].blocks.map((_, index, all) =>
    Float32Array.from(blockAt(all, index), (cell) => ranks.get(cell) ?? NaN),
  );
  return { ...ground, data: { ...data, features: data.features.with(column, { levels: 0, blocks }) } };
}

/** In shared memory, so that pages can be read from it without its being copied. */
function candidateTable(ground: Ground, members: Int32Array, column: number): Float64Array {
  const growth = growthOf(ground.data, ground.settings);
  const { workspace, region } = siteOf(ground, members, column);
  const trials = thresholdTrials(workspace, region, growth, column).filter(
    ({ left, right }) => Math.min(left.rows, right.rows) >= growth.minLeaf,
  );
  const table = sharedArray('f64', WIDTH * trials.length);
  trials.forEach(({ question, left, right, loss, gain }, place) =>
    table.set(
      [question.threshold, left.rows, right.rows, left.prediction, right.prediction, loss, gain],
      WIDTH * place,
    ),
  );
  return table;
}

export function candidatesBetween(table: Float64Array, start: number, end: number): CandidateSplit[] {
  const candidates: CandidateSplit[] = [];
  for (let at = WIDTH * start; at < Math.min(table.length, WIDTH * end); at += WIDTH) {
    const [threshold, leftRows, rightRows, left, right, loss, gain] = table.subarray(at, at + WIDTH);
    candidates.push({ threshold, rows: [leftRows, rightRows], predictions: [left, right], loss, gain });
  }
  return candidates;
}

/** Ties go to the first, as they do in the search. */
const mostGain = (candidates: CandidateSplit[]): CandidateSplit =>
  candidates.reduce((best, candidate) => (candidate.gain > best.gain * (1 + TIE) ? candidate : best));

/** Enough candidates for a chart: both ends and the best of each stretch, and so all where there are few. */
function outlineOf(candidates: CandidateSplit[]): CandidateSplit[] {
  const length = Math.ceil(candidates.length / OUTLINE_STRETCHES);
  const kept = new Set<CandidateSplit>();
  for (let start = 0; start < candidates.length; start += length) {
    const stretch = candidates.slice(start, start + length);
    for (const candidate of [stretch[0], mostGain(stretch), stretch[stretch.length - 1]]) kept.add(candidate);
  }
  return [...kept];
}

/** `asked` is the node's own question, if it has one. */
export function profileOf(
  ground: Ground,
  members: Int32Array,
  column: number,
  asked?: Question,
): { profile: ColumnProfile; table: Float64Array } {
  const { data } = ground;
  const info = ground.columns[column];
  const rows = members.map((entry) => data.rows[entry >> 1]);
  const best = bestQuestions(ground, members, column).at(0)?.question;
  const drawn = asked?.column === column ? asked : best;
  const threshold = drawn && 'threshold' in drawn ? drawn.threshold : undefined;
  const unordered = data.features[column].levels > 0;
  let bars = barsOf(data, rows, gather(data.features[column].blocks, rows), info.levels.length > 0, threshold);
  if (unordered) bars = inCandidateOrder(bars, data.classes, best);

  const table = candidateTable(unordered ? withRanks(ground, column, bars) : ground, members, column);
  const all = candidatesBetween(table, 0, Infinity);
  return {
    table,
    profile: {
      column: info,
      measure: measureOf(data, ground.settings),
      bars,
      missing: bars.reduce((left, bar) => left - bar.rows, rows.length),
      best: best ? viewQuestion(best) : null,
      candidates: {
        count: all.length,
        best: all.length > 0 ? all.indexOf(mostGain(all)) : -1,
        outline: outlineOf(all),
      },
    },
  };
}
