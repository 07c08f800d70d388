import { InputError } from '$shared/errors';
import type { boosting as spec } from '$shared/learners/boosting';
import type { SettingsOf } from '$shared/settings';
import type { Dataset } from '../../table/dataset';
import type { LossChoice } from './losses';
import type { Growth } from './plan';

export type Settings = SettingsOf<typeof spec>;

/** Huber's loss is squared for this share of the residuals, as Friedman (2001) suggests. */
const HUBER_SHARE = 0.9;

export const scoresOf = ({ classes }: Dataset): number => (classes > 2 ? classes : 1);

export function learningRateFor(data: Dataset, { learningRate }: Settings): number {
  if (learningRate !== 'auto') return learningRate;
  return data.classes > 2 || data.rows.length > 100_000 ? 0.1 : 0.05;
}

export function subsampleFor({ subsample, stopping }: Settings): number {
  if (subsample === 1 && stopping === 'oob')
    throw new InputError('Out-of-bag stopping needs rows that are left out: set subsample below 1.');
  return subsample !== 'auto' ? subsample : stopping === 'oob' ? 0.5 : 0.9;
}

export function columnsPerStep(columns: number, { columnShare, subsample }: Settings): number {
  if (columnShare !== 'auto') return Math.ceil(columnShare * columns);
  // A tree needs several columns at once to find their interactions.
  const wanted = subsample === 1 ? columns : Math.max(8, Math.min(0.6 * columns, 3.5 * Math.sqrt(columns)));
  return Math.min(columns, Math.ceil(wanted));
}

export function lossFor({ classes }: Dataset, { loss, quantile }: Settings): LossChoice {
  const name = classes > 2 ? 'multinomial' : classes > 0 ? 'logistic' : loss;
  return { name, share: name === 'huber' ? HUBER_SHARE : quantile };
}

export function growthFor(data: Dataset, learningRows: number, settings: Settings): Growth {
  return {
    subsample: subsampleFor(settings),
    minLeaf: settings.minLeaf === 'auto' ? Math.min(20, Math.ceil(learningRows / 30)) : settings.minLeaf,
    ridge: settings.ridge,
    directions: data.features.map(({ direction = 0 }) => direction),
    loss: lossFor(data, settings),
    weighted: data.weights !== undefined,
  };
}
