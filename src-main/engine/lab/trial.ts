import type { Dots, Outcome, Picture, Trial } from '$shared/lab/lab';
import type { Predictor } from '../model/model';
import { deriveSeed, Random } from '../random';
import { defineTask } from '../run';
import { gather } from '../table/table';
import { decompose, meanFit } from './decompose';
import { Fitter, placesOf, predictAt } from './fit';
import type { Drawn, Population } from './population';
import { resampled, type Pool } from './resampling';
import { curveBetween, simulated } from './simulation';

const DRAWN_FITS = 20;
const PREVIEW_MILLISECONDS = 300;

export const dotsOf = ({ x, y }: Record<keyof Dots, Float64Array>): Dots => ({ x: [...x], y: [...y] });

export const pictureOf = (x: Float64Array, fits: Float64Array[], dots: Dots, truth?: Float64Array): Picture => ({
  x: [...x],
  ...(truth && { truth: [...truth] }),
  fits: fits.slice(0, DRAWN_FITS).map((fit) => [...fit]),
  mean: [...meanFit(fits)],
  dots,
});

/** A repeat's sample depends only on the seed and the size, so every complexity is tried on the same samples. */
export const drawSample = (population: Population, rows: number, seed: number, repeat: number): Drawn =>
  population.draw(rows, new Random(seed, 'lab sample', repeat));

/** What each fit predicts at the judged rows. It stops early, though not before two fits, at the `deadline`. */
async function repeatFits(
  { family, value, rows, repeats, seed }: Trial,
  population: Population,
  fitter: Fitter,
  deadline: number,
  fitted?: (predictor: Predictor) => void,
): Promise<Float64Array[]> {
  const fits: Float64Array[] = [];
  for (let repeat = 0; repeat < repeats && (repeat < 2 || Date.now() < deadline); repeat++) {
    const { data } = drawSample(population, rows, seed, repeat);
    const predictor = await fitter.fitFamily(family, value, data, deriveSeed(seed, 'lab fit', repeat));
    fits.push(predictAt(predictor, population.judged));
    fitted?.(predictor);
    fitter.advance(1 / repeats);
  }
  return fits;
}

/** Many columns have no axis, so the judged rows are lined up by their mean prediction. */
function rankedPicture(fits: Float64Array[], actual: Float64Array): Picture {
  const mean = meanFit(fits);
  const order = [...mean.keys()].sort((a, b) => mean[a] - mean[b]);
  const ranked = (values: Float64Array): Float64Array => Float64Array.from(order, (place) => values[place]);
  const x = mean.map((_, place) => place + 1);
  return pictureOf(x, fits.map(ranked), dotsOf({ x, y: ranked(actual) }));
}

function curveAlong({ features, rows }: Pool): Float64Array {
  const cells = gather(features[0].blocks, rows);
  return curveBetween(Math.min(...cells), Math.max(...cells));
}

/** A trial on the table needs its `pool`. */
export async function runTrial(trial: Trial, fitter: Fitter, pool?: Pool, deadline = Infinity): Promise<Outcome> {
  const { source, rows, seed } = trial;
  const firstDots = (population: Population): Dots => dotsOf(drawSample(population, rows, seed, 0));
  if (source.kind === 'simulated') {
    const population = simulated(source);
    const { x, actual } = population;
    const fits = await repeatFits(trial, population, fitter, deadline);
    const picture = pictureOf(x, fits, firstDots(population), actual);
    return { ...decompose(fits, actual), picture, repeats: fits.length };
  }

  const population = resampled(pool!);
  const { actual, weights } = population;
  const x = source.column === null ? null : curveAlong(pool!);
  const curves: Float64Array[] = [];
  const fits = await repeatFits(trial, population, fitter, deadline, (predictor) => {
    if (x) curves.push(predictAt(predictor, placesOf(x)));
  });
  return {
    ...decompose(fits, actual, weights),
    picture: x ? pictureOf(x, curves, firstDots(population)) : rankedPicture(fits, actual),
    repeats: fits.length,
    table: { pool: pool!.rows.length, judged: actual.length },
  };
}

export const trialTask = defineTask(
  'lab.trial',
  ({ trial, pool, preview }: { trial: Trial; pool?: Pool; preview: boolean }, context) =>
    runTrial(trial, new Fitter(context), pool, preview ? Date.now() + PREVIEW_MILLISECONDS : Infinity),
);
