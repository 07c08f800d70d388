import { counted, formatNumber } from '$shared/format';
import { FAMILIES } from '$shared/lab/families';
import type { Decomposition, Outcome, Part, Trial } from '$shared/lab/lab';
import type { Rulers } from './charts';

export type CurvePoint = Decomposition & { at: number };

/** All that is drawn of a trial. */
export interface TrialView {
  trial: Trial;
  /** What is sampled, in words. */
  subject: string;
  rulers: Rulers;
  outcome: Outcome;
  byValue: CurvePoint[];
  byRows: CurvePoint[];
}

export const modelName = ({ family, value }: Trial): string =>
  `${FAMILIES[family].label}, ${FAMILIES[family].setting.toLowerCase()} ${value}`;

export const partLabels = ({ source }: Trial): Record<Part, string> => ({
  mse: 'MSE',
  systematic: source.kind === 'table' ? 'Bias² and noise' : 'Bias²',
  variance: 'Variance',
});

export function fitsReading({ trial, outcome: { picture, repeats, table } }: TrialView): string {
  const { source, rows } = trial;
  const fits = `Each faint line is a fit to another sample of ${counted(rows, 'row')}; ${picture.fits.length} of ${repeats} are drawn. Their spread is the variance`;
  const dots = (words: string): string => (picture.dots.x.length > 0 ? ` The dots are ${words}.` : '');
  if (source.kind === 'simulated')
    return `${fits}, and the gap between their mean and the true function is the bias.${dots('the first sample')}`;
  return source.column === null
    ? `${fits}. Along the bottom, the ${counted(table!.judged, 'judged row')} are lined up by their mean prediction.${dots('their actual values')}`
    : `${fits}.${dots('the first sample')}`;
}

/** What the figures are measured against, and what they cannot tell. */
export function groundsOf({ trial: { source }, outcome: { table } }: TrialView): string {
  if (source.kind === 'simulated')
    return `Measured against the true function, across the whole range of x. On new rows the noise would add ${formatNumber(source.noise ** 2)} to the MSE, whatever the model.`;
  return (
    'The true function of real data is unknown, so bias cannot be told from noise, and only their sum is shown. ' +
    `Samples are drawn with replacement from ${counted(table!.pool, 'learning row')}, and judged on ${formatNumber(table!.judged)} others. No test row is used.` +
    (source.column === null ? '' : ' Up to 1% of the rows at each end of the predictor are left out.')
  );
}

export function lowestOf(points: CurvePoint[]): CurvePoint | undefined {
  return points.toSorted((a, b) => a.mse - b.mse).at(0);
}
