import type { Experiments } from '$shared/lab/lab';
import type { Recipe } from '$shared/learners';
import type { SettingValues } from '$shared/settings';
import { treeSumsOf, type Predictor } from '../model/model';
import { Random } from '../random';
import { squaredError } from './decompose';
import { placesOf, predictAt, sampleOf, type Fitter, type Places } from './fit';
import { simulated, uniform, withNoise } from './simulation';
import { dotsOf, drawSample } from './trial';

const boosting = (settings: SettingValues): Recipe => ({
  kind: 'boosting',
  settings: { stopping: 'none', columnShare: 1, ...settings },
});

/** What a boosted model of squared loss predicts after each of some rising numbers of steps. */
export function staged(predictor: Predictor, places: Places, steps: number[]): Float64Array[] {
  const [sum] = treeSumsOf(predictor);
  const [grove] = sum.groves;
  let total = new Float64Array(places.rows.length).fill(sum.base[0]);
  return steps.map((step, stage) => {
    const roots = grove.roots.subarray(steps[stage - 1] ?? 0, step);
    const added = predictAt({ ...sum, base: [0], groves: [{ ...grove, roots }] }, places);
    return (total = total.map((before, place) => before + added[place]));
  });
}

export async function residuals(fitter: Fitter, seed: number): Promise<Experiments['residuals']> {
  const trees = 60;
  const population = simulated({ kind: 'simulated', truth: 'wave', noise: 0.25, spacing: 'random' });
  const sample = drawSample(population, 80, seed, 0);
  const recipe = boosting({ trees, leaves: 2, learningRate: 0.5, subsample: 1, minLeaf: 3 });
  const predictor = await fitter.fit(recipe, sample.data, seed);
  const steps = Array.from({ length: trees + 1 }, (_, step) => step);
  const [curves, fitted] = [population.judged, sample.data].map((places) => staged(predictor, places, steps));
  return {
    x: [...population.x],
    truth: [...population.actual],
    dots: dotsOf(sample),
    stages: steps.map((step) => ({ curve: [...curves[step]], fitted: [...fitted[step]] })),
  };
}

/** The first test function of Friedman (1991). Five more columns have no part in it. */
function friedman(rows: number, random: Random): { places: Places; truth: Float64Array } {
  const columns = Array.from({ length: 10 }, () => uniform(rows, random));
  const [a, b, c, d, e] = columns;
  const truth = a.map((_, i) => 10 * Math.sin(Math.PI * a[i] * b[i]) + 20 * (c[i] - 0.5) ** 2 + 10 * d[i] + 5 * e[i]);
  return { places: placesOf(...columns), truth };
}

export async function subsampling(fitter: Fitter, seed: number): Promise<Experiments['subsampling']> {
  const [samples, trees] = [5, 200];
  const shares = [1, 0.5, 0.1];
  const at = Array.from({ length: trees / 10 }, (_, stage) => 10 * (stage + 1));
  const judged = friedman(500, new Random(seed, 'lab judged'));
  const series = shares.map((share) => ({
    label: share === 1 ? 'All the rows' : `${100 * share}% of the rows`,
    errors: at.map(() => 0),
  }));
  for (let repeat = 0; repeat < samples; repeat++) {
    const random = new Random(seed, 'lab sample', repeat);
    const { places, truth } = friedman(300, random);
    const data = sampleOf(places, withNoise(truth, 2, random));
    for (const [place, subsample] of shares.entries()) {
      const recipe = boosting({ trees, subsample, leaves: 8, learningRate: 0.05, minLeaf: 3 });
      staged(await fitter.fit(recipe, data, random.below(2 ** 30)), judged.places, at).forEach(
        (fit, stage) => (series[place].errors[stage] += squaredError(fit, judged.truth) / samples),
      );
    }
    fitter.advance(1 / samples);
  }
  return { at, series, samples };
}
