import type { Experiment, ExperimentName, Experiments, Simulation } from '$shared/lab/lab';
import type { Recipe } from '$shared/learners';
import { sumOf } from '$shared/numbers';
import { deriveSeed, Random } from '../random';
import { defineTask } from '../run';
import { residuals, subsampling } from './boosting-experiments';
import { meanFit, squaredError } from './decompose';
import { Fitter, placesOf, predictAt, sampleOf } from './fit';
import { evenly, simulated, uniform } from './simulation';
import { dotsOf, drawSample, pictureOf, runTrial } from './trial';

const NOISY_WAVE: Simulation = { kind: 'simulated', truth: 'wave', noise: 0.4, spacing: 'even' };

async function fitting(fitter: Fitter, seed: number): Promise<Experiments['fitting']> {
  const [rows, samples] = [30, 30];
  const degrees: Experiments['fitting']['degrees'] = [];
  for (const degree of [1, 3, 15]) {
    const trial = { source: NOISY_WAVE, family: 'polynomial', value: degree, rows, repeats: samples, seed } as const;
    degrees.push({ ...(await runTrial(trial, fitter)), degree });
  }

  const population = simulated(NOISY_WAVE);
  const at = Array.from({ length: 16 }, (_, degree) => degree);
  const own = at.map(() => 0);
  // A new row's error is that against the truth, plus its noise.
  const fresh = at.map(() => NOISY_WAVE.noise ** 2);
  for (let repeat = 0; repeat < samples; repeat++) {
    const { data, y } = drawSample(population, rows, seed, repeat);
    for (const degree of at) {
      const predictor = await fitter.fitFamily('polynomial', degree, data, seed);
      own[degree] += squaredError(predictAt(predictor, data), y) / samples;
      fresh[degree] += squaredError(predictAt(predictor, population.judged), population.actual) / samples;
    }
  }
  const series = [
    { label: 'On new rows', errors: fresh },
    { label: 'On its own sample', errors: own },
  ];
  return { degrees, errors: { at, series, samples } };
}

async function diagonal(fitter: Fitter, seed: number): Promise<Experiments['diagonal']> {
  const [rows, samples, side] = [200, 20, 60];
  const centres = evenly(side, 0.5 / side, 1 - 0.5 / side);
  const across = Float64Array.from({ length: side ** 2 }, (_, cell) => centres[cell % side]);
  const up = across.map((_, cell) => centres[Math.floor(cell / side)]);
  const grid = placesOf(across, up);
  /** A cell on the diagonal is half of each class, so either answer is half wrong. */
  const wrong = (share: number, cell: number): number =>
    up[cell] === across[cell] ? 0.5 : +(share > 0.5 !== up[cell] > across[cell]);

  const drawn = Array.from({ length: samples }, (_, repeat) => {
    const random = new Random(seed, 'lab sample', repeat);
    const [x, y] = [uniform(rows, random), uniform(rows, random)];
    return { x, y, classes: x.map((own, row) => +(y[row] > own)) };
  });
  const contenders: [string, Recipe][] = [
    ['One tree', { kind: 'tree', settings: { prune: 'none', minSplit: 2, minLeaf: 1 } }],
    ['100 bagged trees', { kind: 'bagging', settings: { trees: 100 } }],
  ];
  const maps: Experiments['diagonal']['maps'] = [];
  for (const [label, recipe] of contenders) {
    const fits: Float64Array[] = [];
    for (const [repeat, { x, y, classes }] of drawn.entries()) {
      const data = sampleOf(placesOf(x, y), classes, 2);
      const both = predictAt(await fitter.fit(recipe, data, deriveSeed(seed, 'lab fit', repeat)), grid);
      fits.push(across.map((_, cell) => both[2 * cell + 1]));
    }
    const error = sumOf(meanFit(fits.map((shares) => shares.map(wrong)))) / side ** 2;
    maps.push({ label, shares: [...fits[0]], error });
  }
  return { dots: { ...dotsOf(drawn[0]), classes: [...drawn[0].classes] }, centres: [...centres], samples, maps };
}

/** Two neighbours, weighed by distance, give the straight line between them wherever they lie on either side. */
export const JOINING_DOTS: Recipe = { kind: 'knn', settings: { k: 2, votes: 'distance', scale: 'false' } };

async function dots(fitter: Fitter, seed: number): Promise<Experiments['dots']> {
  const members = 100;
  const population = simulated(NOISY_WAVE);
  const { x, judged, actual } = population;
  const sample = drawSample(population, 51, seed, 0);
  const nested = Object.fromEntries(Object.entries(JOINING_DOTS.settings).map(([key, value]) => [`knn.${key}`, value]));
  const averages: Experiments['dots']['averages'] = [];
  for (const share of [1, 0.5, 0.25]) {
    const settings = { ...nested, learner: 'knn', trees: members, sampling: 'fraction', fraction: share };
    const predictor = await fitter.fit(share === 1 ? JOINING_DOTS : { kind: 'bagging', settings }, sample.data, seed);
    const fits = (predictor.form === 'committee' ? predictor.members : [predictor]).map((own) =>
      predictAt(own, judged),
    );
    const picture = pictureOf(x, fits, dotsOf(sample), actual);
    averages.push({ share, picture, mse: squaredError(meanFit(fits), actual) });
  }
  return { members, averages };
}

const EXPERIMENTS = { fitting, diagonal, dots, residuals, subsampling };

export const experimentTask = defineTask(
  'lab.experiment',
  async ({ name, seed }: { name: ExperimentName; seed: number }, context) =>
    ({ name, result: await EXPERIMENTS[name](new Fitter(context), seed) }) as Experiment,
);
