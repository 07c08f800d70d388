// Boosting of more rows than fit in memory. Each round loads a fresh sample, scores it with the trees so far, and adds some steps.
import { sharedArray } from '../../memory';
import type { TreeSum } from '../../model/model';
import { predictOnThreads } from '../../model/predict';
import { deriveSeed, scramble } from '../../random';
import { defineTask, type Run, type TaskContext } from '../../run';
import type { Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import { drawRows, labelled, labelsOf, type Drawing, type Drawn, type Labels } from '../budget/draw';
import { patience, type Boosted } from './booster';
import { boost, type Boosting } from './run';
import { scoresOf } from './settings';

const HELD_OUT_SHARE = 0.2;
/** Scoring a sample takes longer with every tree, so a round adds at least this share to the steps so far. */
const ROUND_GROWTH = 0.125;

/** The rows that rank at or under `limit` are never learned from. `rows` are those of them that the steps are judged on. */
interface HoldOut {
  grouping: Dataset['grouping'];
  limit: number;
  rows: Int32Array;
}

interface Source {
  data: Labels;
  drawing: Drawing;
}

const bits = new Float64Array(1);
const words = new Int32Array(bits.buffer);

/** The latest rows rank first; or else groups, or single rows, in a random order. */
function ranksOf(rows: Int32Array, grouping: Dataset['grouping'], seed: number): Float64Array {
  const keys = grouping ? gather(grouping.keys, rows) : Float64Array.from(rows);
  for (let i = 0; i < keys.length; i++) {
    bits[0] = keys[i] + 0;
    keys[i] = grouping?.by === 'time' ? -keys[i] : scramble(scramble(words[0] ^ seed) ^ words[1]);
  }
  return keys;
}

export const holdOutTask = defineTask('boosting.holdOut', ({ data, drawing }: Source, context): HoldOut => {
  const rows = drawRows(data, drawing, 0, context);
  const by = (grouping: Dataset['grouping']): HoldOut => {
    const ranks = ranksOf(rows, grouping, drawing.seed);
    const sorted = ranks.toSorted();
    const last = Math.min(Math.floor(HELD_OUT_SHARE * rows.length), sorted.indexOf(sorted.at(-1)!) - 1);
    // Rows that are all of one group or time have to be parted.
    if (last < 0) return by(undefined);
    return { grouping, limit: sorted[last], rows: rows.filter((_, place) => ranks[place] <= sorted[last]) };
  };
  return by(data.grouping);
});

/** At most as many rows as a sample has: the learning rows first, and those held out after them. */
function roundRows({ data, drawing }: Source, round: number, held: HoldOut, context: TaskContext): Int32Array {
  const drawn = drawRows(data, drawing, round, context);
  const ranks = ranksOf(drawn, held.grouping, drawing.seed);
  let count = 0;
  for (let i = 0; i < drawn.length; i++) if (ranks[i] > held.limit) drawn[count++] = drawn[i];
  if (count === 0) return roundRows({ data, drawing }, 0, held, context);
  const kept = Math.min(count, drawn.length - held.rows.length);
  const rows = sharedArray('i32', kept + held.rows.length);
  for (let i = 0; i < kept; i++) rows[i] = drawn[Math.floor((i * count) / kept)];
  rows.set(held.rows, kept);
  return rows;
}

export const roundTask = defineTask(
  'boosting.round',
  ({ round, held, ...source }: Source & { round: number; held?: HoldOut }, context): Drawn => {
    const { data, drawing } = source;
    const rows = held ? roundRows(source, round, held, context) : drawRows(data, drawing, round, context);
    return labelled({ ...data, grouping: undefined }, drawing, rows);
  },
);

/** As `boost`, in a `memory` that has room for one sample. A run that `validates` holds some rows out of every round. */
export async function boostInRounds(
  { data, settings, schedule, history, memory }: Omit<Boosting, 'learningRows'>,
  drawing: Drawing,
  validates: boolean,
  run: Run,
): Promise<Boosted[]> {
  const source = { data: labelsOf(data), drawing };
  const held = validates ? await run.spawn(holdOutTask, source) : undefined;
  const rounds: Boosted[] = [];
  for (let round = 0; !rounds.at(-1)?.ended; round++) {
    const { rows, labels } = await run.spawn(roundTask, { ...source, round, held });
    const groves = rounds.map(({ trees }) => trees);
    const base = Array<number>(scoresOf(data)).fill(0);
    const sum: TreeSum = { form: 'trees', base, scale: 1, leafWidth: 1, link: 'identity', groves };
    const taken = Math.max(0, history.length[0] - 1);
    const steps = Math.max(patience(schedule.learningRate), Math.ceil(ROUND_GROWTH * taken));
    const boosting: Boosting = {
      data: { ...data, rows, weights: labels.weights },
      labels,
      learningRows: rows.length - (held?.rows.length ?? 0),
      settings,
      schedule: { ...schedule, seed: deriveSeed(schedule.seed, 'round', round), pause: taken + steps },
      history,
      memory,
    };
    if (round > 0)
      boosting.resumed = { start: rounds[0].start, sums: await predictOnThreads(sum, data.features, rows, run) };
    rounds.push(await boost(boosting, run));
  }
  return rounds;
}
