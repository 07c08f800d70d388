import { counted } from '$shared/format';
import { sharesOf, sumOf } from '$shared/numbers';
import type { FitDetails } from '$shared/results';
import type { SettingValues } from '$shared/settings';
import { sharedArray } from '../../memory';
import { deriveSeed, Random } from '../../random';
import { defineTask, inLanes, partOf, type AnyTask, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { cellAt, toBlocks } from '../../table/table';
import { targetMeanTask } from '../../table/target';
import { Sampler, type Sampling } from '../../validation/resample';
import { noteRows } from '../budget';
import { bytesToLoad, copyBytes, copyOfSample, inMemory } from '../budget/copy';
import { planDrawing, rowsMet, RUNS, type Drawing } from '../budget/draw';
import { narrowed, rowsWithin, type Need } from '../budget/need';
import type { Fit, FitRequest, Learner } from '../learner';

export interface Member {
  learner: Learner<SettingValues>;
  settings: SettingValues;
}

/** A row that is drawn twice gets twice its weight, so that a member's own validation cannot meet it on both sides. */
const sampleTask = defineTask(
  'bagging.sample',
  (
    input: Pick<Dataset, 'rows' | 'weights'> & { sampling: Sampling; seed: number },
  ): Pick<Dataset, 'rows' | 'weights'> => {
    const { rows, weights, sampling, seed } = input;
    const { places, counts } = new Sampler(rows.length, null, sampling).draw(new Random(seed, 'sample'));
    const drawn = sharedArray('i32', places.length);
    places.forEach((place, i) => (drawn[i] = rows[place]));
    if (!sampling.replace) return { rows: drawn, weights };
    const repeated = new Float64Array(rows.at(-1)! + 1);
    drawn.forEach((row, i) => (repeated[row] = counts[places[i]] * (weights ? cellAt(weights, row) : 1)));
    return { rows: drawn, weights: toBlocks(repeated) };
  },
);

export const MEMBER_TASKS: AnyTask[] = [sampleTask, targetMeanTask];

export function meanImportance(details: Pick<FitDetails, 'importance'>[], says?: number[]): number[] | undefined {
  const sums = details[0].importance?.map((_, feature) =>
    details.reduce((sum, { importance }, member) => sum + (says?.[member] ?? 1) * (importance?.[feature] ?? 0), 0),
  );
  return sums && sharesOf(sums);
}

/** `count` finished members, and one being fitted on each of so many threads, all on `rows` rows. */
function committeeNeed(data: Dataset, { learner, settings }: Member, count: number): Need {
  const need = learner.need(data, settings);
  return (rows, threads) => threads * need(rows, 1) + count * rows * (learner.keeps?.(data, settings) ?? 0);
}

/** Drawing a member's rows takes a count and a weight for each of all the rows. */
export function membersNeed(data: Dataset, member: Member, count: number, size: number): Need {
  const need = committeeNeed(data, member, count);
  const loaded = bytesToLoad(data);
  return (rows, threads) => loaded + 24 * threads * rows + need(Math.min(rows, size), threads);
}

interface Bagged {
  count: number;
  sampling: Sampling;
  votes: boolean;
}

/** Where the members get their rows from, and how many of them are fitted at once. */
interface Supply {
  run: Run;
  lanes: number;
  dataOf(member: number, seed: number): Promise<Dataset>;
  /** Set where the rows do not fit in memory. */
  drawing?: Drawing;
}

async function resampling(whole: Dataset, sampling: Sampling, run: Run): Promise<Supply> {
  const data = bytesToLoad(whole) ? await inMemory(whole, run) : whole;
  const { rows, weights } = data;
  return {
    run,
    // No more at once than there are threads, since each holds working memory.
    lanes: run.threads,
    dataOf: async (_, seed) => ({ ...data, ...(await run.spawn(sampleTask, { rows, weights, sampling, seed })) }),
  };
}

/** One member after another, each on a fresh sample from the disk. */
async function pasting(
  { data, seed }: FitRequest<unknown>,
  member: Member,
  { count, sampling }: Bagged,
  memory: number,
  run: Run,
): Promise<Supply> {
  const [own, all] = [member.learner.need(data, member.settings), committeeNeed(data, member, count)];
  const rowBytes = copyBytes(data);
  // A member's copy of its rows may outlive it by one member.
  const need: Need = (rows, threads) => own(rows, threads) + all(rows, 0) + 2 * rows * rowBytes;
  const size = rowsWithin(need, sampling.size, memory);
  const drawing = await planDrawing(data, size, RUNS, seed, run);
  return {
    run: narrowed(run, need, size, memory),
    lanes: 1,
    dataOf: async (place) => (await copyOfSample(data, drawing, place, run)).data,
    drawing,
  };
}

function describe(details: FitDetails, drawing: Drawing | undefined, count: number): FitDetails {
  if (!drawing) return details;
  const how = `each member on a fresh sample of ${counted(sumOf(drawing.quotas), 'row')}.`;
  return noteRows(details, rowsMet(drawing, count), sumOf(drawing.counts), how);
}

/** Fits any learner to each of `count` samples. */
export async function bagMembers(request: FitRequest<unknown>, member: Member, bagged: Bagged, run: Run): Promise<Fit> {
  const { data, seed, purpose, memory } = request;
  const { rows, target, weights, classes } = data;
  const { learner, settings } = member;
  const { count, sampling, votes } = bagged;
  const supply = await (memory ? pasting(request, member, bagged, memory, run) : resampling(data, sampling, run));
  const memberRun = partOf(supply.run, 1 / count);
  const fits = await inLanes(count, supply.lanes, async (place) => {
    const own = deriveSeed(seed, 'member', place);
    const { predictor, details } = await learner.fit(
      { data: await supply.dataOf(place, own), settings, seed: own, purpose },
      memberRun,
    );
    return { predictor, importance: details.importance };
  });
  const members = fits.map(({ predictor }) => predictor);
  const { costs } = members[0];
  return {
    predictor: {
      form: 'committee',
      rule: votes ? 'vote' : 'average',
      members,
      says: members.map(() => 1),
      ...(classes > 0 && { prior: await run.spawn(targetMeanTask, { target, weights, classes, rows }) }),
      // Votes have heeded the costs already.
      ...(costs && !votes && { costs }),
    },
    details: describe(
      { facts: [{ label: 'Members', value: count }], importance: meanImportance(fits) },
      supply.drawing,
      count,
    ),
  };
}
