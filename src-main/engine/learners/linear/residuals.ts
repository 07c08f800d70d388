import type { Regression, ResidualBin } from '$shared/linear';
import { normalQuantile } from '$shared/distributions';
import type { Linear } from '../../model/linear';
import { predict } from '../../model/predict';
import { defineTask } from '../../run';
import { spacedRows } from '../../table/sample';
import { gather } from '../../table/table';
import type { Problem } from './problem';

/** As many points as a chart can show, and as many rows as make bins steady. */
const MOST_POINTS = 3000;
const MOST_BINNED = 20_000;
const MOST_BINS = 30;
/** The least variance of a bin's count at which two standard errors cover about 95%. */
const LEAST_VARIANCE = 4;

const ascending = (values: ArrayLike<number>): number[] =>
  Array.from(values, (_, place) => place).sort((a, b) => values[a] - values[b]);

/** As Gelman and Hill's, but with bins of equal variance rather than equal size, which a rare class would leave empty. */
function binned(chances: Float64Array, hits: Float64Array, weights: Float64Array): ResidualBin[] {
  const variance = chances.reduce((sum, chance) => sum + chance * (1 - chance), 0);
  const count = Math.max(1, Math.min(MOST_BINS, Math.floor(variance / LEAST_VARIANCE)));
  const bins = Array.from({ length: count }, () => ({ rows: 0, weight: 0, fitted: 0, hits: 0, variance: 0 }));
  let reached = 0;
  for (const row of ascending(chances)) {
    const [chance, weight] = [chances[row], weights[row]];
    const bin = bins[Math.min(count - 1, Math.floor((count * reached) / (variance || 1)))];
    reached += chance * (1 - chance);
    bin.rows++;
    bin.weight += weight;
    bin.fitted += weight * chance;
    bin.hits += weight * hits[row];
    bin.variance += weight * weight * chance * (1 - chance);
  }
  return bins.map(({ rows, weight, fitted, hits, variance }) => ({
    fitted: fitted / weight,
    residual: (hits - fitted) / weight,
    bound: (2 * Math.sqrt(variance)) / weight,
    rows,
  }));
}

export const residualsTask = defineTask(
  'linear.residuals',
  (
    { problem, model }: { problem: Problem; model: Linear },
    context,
  ): Pick<Regression, 'sampled' | 'residuals' | 'binned'> => {
    const { data, response } = problem;
    const rows = spacedRows(data.rows, data.classes ? MOST_BINNED : MOST_POINTS);
    const fitted = predict(model, data.features, rows, undefined, context);
    const target = gather(data.target, rows);
    const weights = data.weights
      ? gather(data.weights, rows).map((weight) => weight / response.meanWeight)
      : target.map(() => 1);
    if (data.classes) {
      const shown = response.present.slice(response.present.length > 2 ? 0 : 1);
      const binsOf = (code: number): ResidualBin[] =>
        binned(
          target.map((_, row) => fitted[row * data.classes + code]),
          target.map((own) => +(own === code)),
          weights,
        );
      return { sampled: rows.length, binned: shown.map((code) => ({ class: code, bins: binsOf(code) })) };
    }
    const misses = target.map((actual, row) => Math.sqrt(weights[row]) * (actual - fitted[row]));
    const order = ascending(misses);
    const residuals = {
      fitted: order.map((row) => fitted[row]),
      residual: order.map((row) => misses[row]),
      normal: order.map((_, rank) => normalQuantile((rank + 0.5) / order.length)),
      weighted: Boolean(data.weights),
    };
    return { sampled: rows.length, residuals };
  },
);
