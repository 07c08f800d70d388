import type { ClassCurves, Curves, ResidualCurves } from '$shared/diagnosis';
import { defineTask } from '../run';
import { placeOf } from '../table/sort';
import { scatterOf } from '../validation/figures/numbers';
import { Entries, type Evidence } from './entries';
import { accumulate, bandEnds, ranksOf, thinned, totalsOf } from './ranks';
import { bandsOf, meanInterval, shareInterval } from './tally';

/** No point that is dropped from a curve is further than this share of an axis from one that is kept. */
const STEP = 0.01;
/** Precision and lift change fastest among the first rows picked, so a point is also kept when those grow this much. */
const GROWTH = 1.4;
const BANDS = 10;
/** Calibration's bands divide the least of these ranges that holds every probability, for the sake of rare classes. */
const CEILINGS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1];
/** A band of fewer rows has an interval too wide to tell anything. */
const LEAST_ROWS = 10;
const SAMPLE = 400;
const BINS = { least: 8, most: 40 };
/** The share of the residuals on each side that the histogram leaves out, lest a wild one squeeze the rest. */
const OUTSKIRTS = 0.005;

/** Equal bands of probability, each joined to the next until it has `least` entries. */
function calibrationEnds(probabilities: Float64Array, highest: number, least: number): number[] {
  const ceiling = CEILINGS[placeOf(highest, CEILINGS)];
  const ends = Array.from({ length: BANDS }, (_, band) => (ceiling * (band + 1)) / BANDS);
  const counts = ends.map(() => 0);
  for (const probability of probabilities) counts[placeOf(probability, ends)]++;
  for (let band = 1; band < BANDS; band++) if (counts[band - 1] < least) counts[band] += counts[band - 1];
  return ends.filter((_, band) => counts[band] >= least || band === BANDS - 1);
}

export function classCurves(entries: Entries, positive: number, leastRows = LEAST_ROWS): ClassCurves {
  const { actual, weights } = entries;
  const probabilities = entries.probabilities(positive);
  const members = actual.map((code) => +(code === positive));
  const ranks = ranksOf(probabilities);
  const thresholds = ranks.distinct.toReversed();
  const recall = totalsOf(ranks, (entry) => weights[entry] * members[entry]).reverse();
  const falseAlarms = totalsOf(ranks, (entry) => weights[entry] * (1 - members[entry])).reverse();
  const [inside, outside] = [accumulate(recall), accumulate(falseAlarms)];
  const isFar = (from: number, to: number): boolean =>
    recall[to] - recall[from] > STEP || falseAlarms[to] - falseAlarms[from] > STEP || to > GROWTH * from;
  const kept = inside > 0 && outside > 0 ? thinned(thresholds.length, isFar) : [];
  const ends = calibrationEnds(probabilities, thresholds[0], leastRows * entries.repeats);
  return {
    kind: 'class',
    share: inside / (inside + outside),
    thresholds: kept.map((place) => thresholds[place]),
    recall: kept.map((place) => recall[place]),
    falseAlarms: kept.map((place) => falseAlarms[place]),
    calibration: bandsOf(entries, probabilities, members, ends, shareInterval),
  };
}

/** The distinct values, and the share of the weight at or under each. */
function distributionOf(values: Float64Array, weights: Float64Array): [values: Float64Array, shares: Float64Array] {
  const ranks = ranksOf(values);
  const shares = totalsOf(ranks, (entry) => weights[entry]);
  accumulate(shares);
  return [ranks.distinct, shares];
}

function histogramOf(residuals: Float64Array, { weights, repeats }: Entries): ResidualCurves['histogram'] {
  const [values, reached] = distributionOf(residuals, weights);
  const [first, last] = [OUTSKIRTS, 1 - OUTSKIRTS].map((share) => values[placeOf(share, reached)]);
  const [low, high] = first < last ? [first, last] : [first - 0.5, last + 0.5];
  const bins = Math.min(BINS.most, Math.max(BINS.least, Math.round(2 * Math.cbrt(residuals.length / repeats))));
  const edges = [...Array.from({ length: bins }, (_, bin) => low + ((high - low) * bin) / bins), high];
  const ends = edges.slice(1);
  const shares = ends.map(() => 0);
  values.forEach((value, place) => {
    if (value >= low && value <= high) shares[placeOf(value, ends)] += reached[place] - (reached[place - 1] ?? 0);
  });
  return { edges, shares };
}

export function residualCurves(entries: Entries): ResidualCurves {
  const [predicted, residuals] = [entries.predicted(), entries.residuals()];
  const [sizes, shares] = distributionOf(residuals.map(Math.abs), entries.weights);
  const kept = thinned(sizes.length, (from, to) => shares[to] - shares[from] > STEP / 2);
  const bands = Math.min(BANDS, Math.ceil(predicted.length / entries.repeats / LEAST_ROWS));
  return {
    kind: 'residual',
    bands: bandsOf(entries, predicted, residuals, bandEnds(ranksOf(predicted), bands), meanInterval),
    sample: scatterOf(entries.actual, predicted, SAMPLE),
    histogram: histogramOf(residuals, entries),
    within: { sizes: kept.map((place) => sizes[place]), shares: kept.map((place) => shares[place]) },
  };
}

export const curvesTask = defineTask('curves', (input: Evidence & { positives: number[] }): Curves[] => {
  const entries = new Entries(input);
  return input.positives.map((positive) => (input.classes ? classCurves(entries, positive) : residualCurves(entries)));
});
