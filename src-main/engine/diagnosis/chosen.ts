import type { RowChoice } from '$shared/diagnosis';
import { defineTask } from '../run';
import type { Column } from '../table/table';
import { groupsOf } from './groups';
import { distinctRows, Entries, type Evidence } from './entries';
import { ranksOf, totalsOf } from './ranks';

export interface Chosen {
  rows: Int32Array;
  /** For each of them: the actual and the predicted value, the probability or residual, and the split. */
  columns: Float64Array[];
}

/** By entry: what the chosen ones are ordered by, greatest first; NaN for the rest. */
function keysOf(entries: Entries, choice: RowChoice, column?: Column): Float64Array {
  const between = (values: Float64Array, from: number, to: number): Float64Array =>
    values.map((value) => (value >= from && value <= to ? value : NaN));
  switch (choice.kind) {
    case 'cell':
    case 'point': {
      const predicted = entries.predicted();
      return (entries.evidence.classes ? entries.confidence() : predicted).map((key, entry) =>
        entries.actual[entry] === choice.actual && predicted[entry] === choice.predicted ? key : NaN,
      );
    }
    case 'probability':
      return between(entries.probabilities(choice.positive), choice.from, choice.to);
    case 'prediction':
      return between(entries.predicted(), choice.from, choice.to);
    case 'residual':
      return between(entries.residuals(), choice.from, choice.to);
    case 'error':
      return between(entries.residuals().map(Math.abs), choice.from, Infinity);
    case 'subgroup': {
      const { groupOf } = groupsOf(column!, distinctRows(entries.rows));
      return entries.losses().map((loss, entry) => (groupOf[entries.rows[entry]] === choice.group ? loss : NaN));
    }
  }
}

/** The places of the keys that are not NaN, greatest first, by a counting sort on their ranks. */
function descending(keys: Float64Array): Int32Array {
  const ranks = ranksOf(keys);
  const next = totalsOf(ranks, () => 1);
  let count = 0;
  for (let rank = next.length - 1; rank >= 0; rank--) [next[rank], count] = [count, count + next[rank]];
  const order = new Int32Array(count);
  ranks.places.forEach((rank, entry) => {
    if (rank >= 0) order[next[rank]++] = entry;
  });
  return order;
}

/** `column` is the one that a choice of subgroup names. */
export function chosenRows(evidence: Evidence, choice: RowChoice, column?: Column): Chosen {
  const entries = new Entries(evidence);
  const order = descending(keysOf(entries, choice, column));
  const measure = (): Float64Array => {
    if (evidence.classes === 0) return entries.residuals();
    return choice.kind === 'probability' ? entries.probabilities(choice.positive) : entries.confidence();
  };
  return {
    rows: order.map((entry) => entries.rows[entry]),
    columns: [entries.actual, entries.predicted(), measure(), entries.splits()].map((values) =>
      new Float64Array(order.length).map((_, place) => values[order[place]]),
    ),
  };
}

export const chosenTask = defineTask('chosenRows', (input: Evidence & { choice: RowChoice; column?: Column }) =>
  chosenRows(input, input.choice, input.column),
);
