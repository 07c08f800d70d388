import type { Subgroup } from '$shared/diagnosis';
import { placeOf } from '../table/sort';
import { gather, type Column } from '../table/table';
import { bandEnds, ranksOf, totalsOf, type Ranks } from './ranks';

/** Beyond this many, the rarest levels make one group. */
const MOST_LEVELS = 20;
/** A column with no more values than this has a group for each. */
const FEW_VALUES = 12;
/** From this many rows, numbers and dates are cut into tenths rather than fifths. */
const MANY_ROWS = 5000;

interface Parting {
  groups: Subgroup[];
  /** By distinct value. */
  groupOf: Int32Array;
}

function byLevel({ distinct }: Ranks, counts: Float64Array, { levels, type }: Column): Parting {
  const commonest = [...distinct.keys()].sort((a, b) => counts[b] - counts[a]);
  const named = commonest.length > MOST_LEVELS ? commonest.slice(0, MOST_LEVELS - 1) : commonest;
  if (type === 'ordinal') named.sort((a, b) => a - b);
  const groupOf = new Int32Array(distinct.length).fill(named.length);
  named.forEach((place, group) => (groupOf[place] = group));
  const groups = named.map((place): Subgroup => ({ kind: 'level', name: levels[distinct[place]], rows: 0 }));
  if (named.length < distinct.length) groups.push({ kind: 'others', levels: distinct.length - named.length, rows: 0 });
  return { groups, groupOf };
}

function byBand(ranks: Ranks): Parting {
  const { distinct, places } = ranks;
  const ends = distinct.length <= FEW_VALUES ? [...distinct] : bandEnds(ranks, places.length < MANY_ROWS ? 5 : 10);
  const groups = ends.map((to, band): Subgroup => {
    const from = distinct[band === 0 ? 0 : placeOf(ends[band - 1], distinct) + 1];
    return { kind: 'band', from, to, rows: 0 };
  });
  return { groups, groupOf: Int32Array.from(distinct, (value) => placeOf(value, ends)) };
}

/** Parts `rows`, which are distinct and ascending, by a column. `groupOf` is by table row. */
export function groupsOf(column: Column, rows: Int32Array): { groups: Subgroup[]; groupOf: Uint8Array } {
  const ranks = ranksOf(gather(column.blocks, rows));
  const counts = totalsOf(ranks, () => 1);
  const parting = column.type === 'numeric' || column.type === 'date' ? byBand(ranks) : byLevel(ranks, counts, column);
  const { groups } = parting;
  if (ranks.places.includes(-1)) groups.push({ kind: 'missing', rows: 0 });
  const groupOf = new Uint8Array(rows.at(-1)! + 1);
  ranks.places.forEach((place, index) => {
    const group = place < 0 ? groups.length - 1 : parting.groupOf[place];
    groupOf[rows[index]] = group;
    groups[group].rows++;
  });
  return { groups, groupOf };
}
