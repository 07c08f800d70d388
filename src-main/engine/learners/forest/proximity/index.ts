import { PROXIMITY_TREES, SAMPLED_ROWS, type Outliers, type RowMap } from '$shared/forest';
import { ranges, type Run } from '../../../run';
import type { Dataset } from '../../../table/dataset';
import type { Trees } from '../../../trees/tree';
import { sampleTask, type Subsample } from '../sample';
import { treesOf, type Members } from '../walk';
import { leavesOf, leavesTask, type Leaves } from './leaves';
import { nearestTask } from './nearest';
import { closenessTask, outlierScores } from './outliers';
import { scalingTask } from './scaling';

const LISTED_OUTLIERS = 100;
/** Scoring outliers visits each pair of rows in each leaf, so where leaves are large the sample is made smaller. */
const MOST_PAIRS = 4e9;

/** A sample's rows would seldom meet in leaves grown on many more, so a node with this few of them counts as a leaf. */
const SAMPLED_LEAF_ROWS = 8;
/**
 * For the map, so does a node with this share of the rows. Otherwise a few large, pure leaves take both axes, and all
 * rows that are hard to predict fall on one spot.
 */
const MAP_LEAF_SHARE = 1 / 10;

export const PROXIMITY_TASKS = [leavesTask, scalingTask, closenessTask, nearestTask];

export const membersOf = (groves: Trees[]): Members => treesOf(groves).slice(0, PROXIMITY_TREES);

interface Subject {
  members: Members;
  data: Dataset;
  seed: number;
}

async function sampleLeaves(
  { members, data, seed }: Subject,
  most: number,
  run: Run,
): Promise<{ sample: Subsample; leaves: Leaves; pairs: number }> {
  const sample = await run.spawn(sampleTask, { data, most, seed });
  return {
    sample,
    ...(await leavesOf(members, data.features, sample.rows, most < data.rows.length ? SAMPLED_LEAF_ROWS : 1, run)),
  };
}

export async function rowMap({ members, data, seed }: Subject, run: Run): Promise<RowMap> {
  const sample = await run.spawn(sampleTask, { data, most: SAMPLED_ROWS.map, seed });
  const leafRows = Math.ceil(MAP_LEAF_SHARE * sample.rows.length);
  const { leaves } = await leavesOf(members, data.features, sample.rows, leafRows, run);
  const [x, y] = await run.spawn(scalingTask, { leaves });
  return {
    points: Array.from(sample.rows, (row, item) => ({
      row,
      target: sample.target[item],
      x: x.coordinates[item],
      y: y.coordinates[item],
    })),
    shares: [x.share, y.share],
  };
}

export async function outliers(subject: Subject, run: Run): Promise<Outliers> {
  const first = await sampleLeaves(subject, SAMPLED_ROWS.outliers, run);
  const affordable = Math.floor(first.leaves.rows * Math.sqrt(MOST_PAIRS / first.pairs));
  const { sample, leaves } = affordable < first.leaves.rows ? await sampleLeaves(subject, affordable, run) : first;
  const parts = await Promise.all(
    ranges(leaves.rows, 4 * run.threads).map((items) => run.spawn(closenessTask, { leaves, sample, items })),
  );
  const scores = outlierScores(
    parts.flatMap((part) => [...part]),
    sample,
  );
  const scored = Array.from(sample.rows, (row, item) => ({ row, target: sample.target[item], score: scores[item] }));
  return { scored: scored.length, rows: scored.sort((a, b) => b.score - a.score).slice(0, LISTED_OUTLIERS) };
}
