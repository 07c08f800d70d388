import { PAIRED_COLUMNS, type Interaction, type Interactions } from '$shared/effects';
import type { Predictor } from '../../model/model';
import { defineTask, type TaskContext } from '../../run';
import type { Inquiry } from './dependence';
import { scorerOf, weightedMean, within } from './sample';
import type { Varied } from './steps';

const ROWS = { least: 10, wanted: 30, most: 150 };
const FEWEST_COLUMNS = 3;
/** A deviation under this share of the predictions' size is rounding. */
const ROUNDING = 1e-9;

/** On any other scale, a link would make every pair of columns seem to interact. */
function additiveScale(predictor: Predictor): { scored: Predictor; scale: Interactions['scale'] } {
  if (predictor.form === 'exponential') return { scored: predictor.inner, scale: 'logarithm' };
  const link = predictor.form === 'trees' || predictor.form === 'linear' ? predictor.link : 'identity';
  return { scored: predictor, scale: link === 'identity' ? 'prediction' : link === 'log' ? 'logarithm' : 'log-odds' };
}

const logOf = (answer: number): number => Math.log(Math.max(answer, Number.MIN_VALUE));

/** Friedman and Popescu's (2008) statistic for each pair of the leading columns, with the dependence taken at the rows' own cells. */
export function interactions(inquiry: Inquiry, context?: TaskContext): Interactions {
  const { predictor, sample, positive, affordable } = inquiry;
  const { outputs, weights } = sample;
  // Each column, and each pair, takes the square of the rows in predictions.
  const count = within(Math.sqrt((2 * affordable) / ROWS.wanted ** 2), FEWEST_COLUMNS, PAIRED_COLUMNS);
  const leading = inquiry.varied.slice(0, count);
  const sets = (leading.length * (leading.length + 1)) / 2;
  const rows = Math.min(weights.length, within(Math.sqrt(affordable / sets), ROWS.least, ROWS.most));
  const { scored, scale } = additiveScale(predictor);
  const score = scorerOf(sample, rows, rows, context);

  function valueAt(answers: Float64Array, row: number): number {
    const answer = answers[row * outputs + positive];
    if (scale === 'prediction' || scored !== predictor) return answer;
    if (scale === 'logarithm') return logOf(answer);
    let sum = 0;
    for (let k = 0; k < outputs; k++) sum += logOf(answers[row * outputs + k]);
    return logOf(answer) - sum / outputs;
  }
  const mean = (of: (row: number) => number): number => weightedMean(of, rows, weights);
  function dependenceOn(...set: Varied[]): number[] {
    const settings = set.map(({ feature }) => ({ feature, cells: sample.columns[feature].cells.subarray(0, rows) }));
    const answers = score(scored, settings);
    return Array.from({ length: rows }, (_, at) => mean((row) => valueAt(answers, at * rows + row)));
  }
  function deviation(of: (row: number) => number): number {
    const centre = mean(of);
    return Math.sqrt(mean((row) => (of(row) - centre) ** 2));
  }

  const plain = score(scored, []);
  const overall = deviation((row) => valueAt(plain, row));
  const noise = ROUNDING * mean((row) => Math.abs(valueAt(plain, row)));
  const alone = leading.map((column) => dependenceOn(column));
  const pairs = leading.flatMap((second, b) =>
    leading.slice(0, b).map((first, a): Interaction => {
      const joint = dependenceOn(first, second);
      const extra = deviation((row) => joint[row] - alone[a][row] - alone[b][row]);
      const shareOf = (whole: number): number => (extra > noise && whole > noise ? extra / whole : 0);
      return {
        columns: [first.column.name, second.column.name],
        strength: shareOf(overall),
        h: shareOf(deviation((row) => joint[row])),
      };
    }),
  );
  return { pairs: pairs.sort((a, b) => b.strength - a.strength), columns: leading.length, rows, scale };
}

export const interactionsTask = defineTask('interactions', interactions);
