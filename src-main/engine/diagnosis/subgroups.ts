import type { Bounded, SubgroupErrors } from '$shared/diagnosis';
import { quantile } from '$shared/distributions';
import { defineTask } from '../run';
import { cellAt, type Block, type Column } from '../table/table';
import { designEffects } from './clusters';
import { groupsOf } from './groups';
import { distinctRows, Entries, type Evidence } from './entries';
import { shareInterval, TAIL, Tally } from './tally';

/** The chance of naming any group when none is worse. */
const FALSE_ALARMS = 0.05;
/** Of the square of a normal error: its standard deviation over its mean. */
const NORMAL_SPREAD = Math.SQRT2;

type Interval = (tally: Tally, tail: number) => Bounded;

/** By table row: its mean loss over the splits that held it out, so that it counts once. */
function lossesByRow(entries: Entries, length: number): Float64Array {
  const [sums, counts] = [new Float64Array(length), new Int32Array(length)];
  entries.losses().forEach((loss, entry) => {
    sums[entries.rows[entry]] += loss;
    counts[entries.rows[entry]]++;
  });
  return sums.map((sum, row) => sum / counts[row]);
}

/**
 * Squared errors are skewed, so their mean's interval is made on a log scale. A small group that has missed the rare
 * large errors looks steadier than it is, so none is taken to be steadier than the groups are on average.
 */
function squaresInterval(groups: Tally[]): Interval {
  const relativeError = ({ mean, standardError }: Tally): number => (mean > 0 ? standardError / mean : 0);
  const variances = new Tally();
  for (const group of groups) variances.add(relativeError(group) ** 2 * group.rows, group.rows);
  const spread = Math.max(NORMAL_SPREAD, Math.sqrt(variances.mean));
  return (tally, tail) => {
    const { mean, rows } = tally;
    const reach = quantile(1 - tail, rows + 1) * Math.max(relativeError(tally), spread / Math.sqrt(rows));
    return { value: mean, low: mean * Math.exp(-reach), high: mean * Math.exp(reach) };
  };
}

/** Whether the interval of the difference, made from the two intervals as by Newcombe (1998), lies above zero. */
const isAbove = (group: Bounded, rest: Bounded): boolean =>
  group.value - rest.value > Math.hypot(group.value - group.low, rest.high - rest.value);

/** `clusters` tells, by table row, which rows the validation keeps together, if it does. */
export function subgroupErrors(evidence: Evidence, column: Column, clusters?: Block[]): SubgroupErrors {
  const entries = new Entries(evidence);
  const rows = distinctRows(entries.rows);
  const { groups, groupOf } = groupsOf(column, rows);
  const losses = lossesByRow(entries, groupOf.length);
  const effects = clusters && designEffects(clusters, rows, losses, groupOf, groups.length);
  const inside = groups.map((_, group) => new Tally(effects?.[group].inside));
  const outside = groups.map((_, group) => new Tally(effects?.[group].outside));
  for (const row of rows) {
    const weight = evidence.weights ? cellAt(evidence.weights, row) : 1;
    for (let group = 0; group < groups.length; group++)
      (group === groupOf[row] ? inside : outside)[group].add(losses[row], weight);
  }

  const interval: Interval = evidence.classes ? shareInterval : squaresInterval(inside);
  const asError = evidence.classes ? (share: number): number => share : Math.sqrt;
  // Bonferroni's correction: the more groups are looked at, the more each has to stand out.
  const tail = FALSE_ALARMS / groups.length;
  const worse = [...groups.keys()]
    .filter((group) => groups.length > 1 && isAbove(interval(inside[group], tail), interval(outside[group], tail)))
    .sort((a, b) => inside[b].mean - inside[a].mean);
  return {
    groups,
    errors: inside.map((tally) => {
      const { value, low, high } = interval(tally, TAIL);
      return { value: asError(value), low: asError(low), high: asError(high) };
    }),
    worse: worse.map((group) => ({ group, rest: asError(outside[group].mean) })),
  };
}

export const subgroupsTask = defineTask('subgroups', (input: Evidence & { column: Column; clusters?: Block[] }) =>
  subgroupErrors(input, input.column, input.clusters),
);
