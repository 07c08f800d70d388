import { sumOf } from '$shared/numbers';
import { sequence, sharedArray } from '../../memory';
import { deriveSeed } from '../../random';
import { defineTask, type Run, type TaskContext } from '../../run';
import type { Dataset } from '../../table/dataset';
import { BLOCK_ROWS, cellAt, gather, packBlock, type Block } from '../../table/table';

/** A dataset's rows without their predictors. */
export type Labels = Omit<Dataset, 'features'>;

/** A sample that is drawn again and again comes in this many runs of rows: few reads, yet all parts of a sorted table. */
export const RUNS = 2048;
/** Rare classes may together take this share of a sample, beyond their due. */
const RARE_SHARE = 0.1;
const AMPLE_ROWS = 1000;

/** How a series of samples is drawn. A numeric target is one class. */
export interface Drawing {
  seed: number;
  runs: number;
  /** By class: its rows in the data, and in each sample. */
  counts: number[];
  quotas: number[];
  /** By class: what a drawn row counts for. Absent unless a rare class gets more than its due. */
  factors?: number[];
}

/** Visits the classes of the rows, a stretch at a time. */
function eachStretch(
  data: Labels,
  context: TaskContext,
  visit: (rows: Int32Array, classes: Float64Array) => void,
): void {
  const classes = new Float64Array(Math.min(BLOCK_ROWS, data.rows.length));
  for (let first = 0; first < data.rows.length; first += BLOCK_ROWS) {
    const rows = data.rows.subarray(first, first + BLOCK_ROWS);
    visit(rows, data.classes ? gather(data.target, rows, classes) : classes);
    context.advance(0);
  }
}

export const countTask = defineTask('budget.count', (data: Labels, context): number[] => {
  const counts = new Int32Array(data.classes || 1);
  eachStretch(data, context, (rows, classes) => {
    for (let i = 0; i < rows.length; i++) counts[classes[i]]++;
  });
  return [...counts];
});

export function labelsOf({ target, weights, grouping, classes, classNames, rows }: Labels): Labels {
  return { target, weights, grouping, classes, classNames, rows };
}

/** Samples of at most `size` rows, unless there are more classes than that. */
export async function planDrawing(data: Labels, size: number, runs: number, seed: number, run: Run): Promise<Drawing> {
  const counts = await run.spawn(countTask, labelsOf(data));
  const rows = data.rows.length;
  const least = Math.max(1, Math.min(AMPLE_ROWS, Math.floor((RARE_SHARE * size) / counts.length)));
  const isRare = (count: number): boolean => count * size < least * rows;
  const rare = counts.filter(isRare);
  const share = (size - sumOf(rare.map((count) => Math.min(count, least)))) / (rows - sumOf(rare));
  const quotas = counts.map((count) => Math.min(count, isRare(count) ? least : Math.max(1, Math.floor(share * count))));
  const factors = counts.map((count, code) => (count * size) / rows / (quotas[code] || 1));
  return { seed, runs, counts, quotas, ...(sumOf(rare) > 0 && { factors }) };
}

/** Cuts a class's rows into even stretches, and tells how many of each a sample takes. */
function eachRun(
  { counts, quotas, runs }: Drawing,
  code: number,
  visit: (first: number, length: number, taken: number, place: number) => void,
): void {
  const stretches = Math.min(runs, quotas[code]);
  const cut = (total: number, stretch: number): number => Math.floor((total * stretch) / stretches);
  for (let stretch = 0; stretch < stretches; stretch++) {
    const taken = cut(quotas[code], stretch + 1) - cut(quotas[code], stretch);
    // In proportion to what is taken from it, so that all rows have the same chance.
    const [first, end] = [stretch, stretch + 1].map((own) =>
      Math.floor((cut(quotas[code], own) * counts[code]) / quotas[code]),
    );
    visit(first, end - first, taken, stretch);
  }
}

/** The different rows in the first so many samples. */
export function rowsMet(drawing: Drawing, rounds: number): number {
  let met = 0;
  for (const code of drawing.counts.keys())
    eachRun(drawing, code, (_, length, taken) => (met += Math.min(length, rounds * taken)));
  return met;
}

/** Which of a class's rows a round takes, ascending. Each run follows on from the last round's, so no row comes twice before all have come once. */
function ranksIn(drawing: Drawing, code: number, round: number): Int32Array {
  const ranks = new Int32Array(drawing.quotas[code]);
  let listed = 0;
  eachRun(drawing, code, (first, length, taken, place) => {
    // The same for every class, whose runs then mostly lie together on the disk.
    const chance = deriveSeed(drawing.seed, 'run', place) / 2 ** 32;
    const start = (Math.floor(chance * length) + round * taken) % length;
    for (let rank = 0; rank < start + taken - length; rank++) ranks[listed++] = first + rank;
    for (let rank = start; rank < Math.min(length, start + taken); rank++) ranks[listed++] = first + rank;
  });
  return ranks;
}

/** The table rows of one sample, ascending. */
export function drawRows(data: Labels, drawing: Drawing, round: number, context: TaskContext): Int32Array {
  const ranks = drawing.counts.map((_, code) => ranksIn(drawing, code, round));
  const [seen, taken] = [new Int32Array(ranks.length), new Int32Array(ranks.length)];
  const wanted = Int32Array.from(ranks, (own) => own[0] ?? -1);
  const drawn = sharedArray('i32', sumOf(drawing.quotas));
  let listed = 0;
  eachStretch(data, context, (rows, classes) => {
    for (let i = 0; i < rows.length; i++) {
      const code = classes[i] | 0;
      if (seen[code]++ !== wanted[code]) continue;
      drawn[listed++] = rows[i];
      wanted[code] = ranks[code][++taken[code]] ?? -1;
    }
  });
  return drawn;
}

/** The cells of some rows as a column of their own. `adjust` may change each block's cells. */
export function copyColumn(
  blocks: Block[] | undefined,
  rows: Int32Array,
  adjust?: (cells: Float64Array, block: number) => void,
): Block[] {
  const room = new Float64Array(Math.min(BLOCK_ROWS, rows.length));
  return Array.from({ length: Math.ceil(rows.length / BLOCK_ROWS) }, (_, block) => {
    const own = rows.subarray(block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS);
    const cells = (blocks ? gather(blocks, own, room) : room.fill(1)).subarray(0, own.length);
    adjust?.(cells, block);
    return packBlock(cells);
  });
}

export interface Drawn {
  /** Of the table. */
  rows: Int32Array;
  /** A copy in memory, whose rows are the places in that list. */
  labels: Labels;
}

export function labelled(data: Labels, { factors }: Drawing, rows: Int32Array): Drawn {
  const { classes, classNames, grouping } = data;
  const labels: Labels = { target: copyColumn(data.target, rows), classes, classNames, rows: sequence(rows.length) };
  if (grouping) labels.grouping = { by: grouping.by, keys: copyColumn(grouping.keys, rows) };
  if (data.weights || factors) {
    labels.weights = copyColumn(data.weights, rows, (weights, block) => {
      for (let i = 0; factors && i < weights.length; i++)
        weights[i] *= factors[cellAt(labels.target, block * BLOCK_ROWS + i)];
    });
  }
  return { rows, labels };
}

export const drawTask = defineTask(
  'budget.draw',
  ({ data, drawing, round }: { data: Labels; drawing: Drawing; round: number }, context): Drawn =>
    labelled(data, drawing, drawRows(data, drawing, round, context)),
);
