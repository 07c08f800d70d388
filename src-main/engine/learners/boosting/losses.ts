import type { Predictor } from '../../model/model';

export type Loss = 'squared' | 'logistic' | 'softmax';

interface LossSpec {
  kernel: `${Loss}Loss`;
  link: Predictor['link'];
  /** What the learning curve shows, made from the mean of `ofGradient` and the unit of the target. */
  label: string;
  shown(mean: number, unit: number): number;
  /** A row's loss, from its gradient (for many classes, that of its own class). */
  ofGradient(gradient: number): number;
  /** The scores before the first step, from the mean or the classes' shares. */
  start(mean: number[]): number[];
}

/** A class without rows starts this unlikely, since the logarithm of zero is not a number to add to. */
const logShare = (share: number): number => Math.log(Math.max(share, 1e-9));

const logLoss = {
  label: 'Log loss',
  shown: (mean: number): number => mean,
  ofGradient: (gradient: number): number => -Math.log(Math.max(1e-7, 1 - Math.abs(gradient))),
};

export const LOSSES: Record<Loss, LossSpec> = {
  squared: {
    kernel: 'squaredLoss',
    link: 'identity',
    label: 'RMSE',
    shown: (mean, unit) => unit * Math.sqrt(mean),
    ofGradient: (gradient) => gradient * gradient,
    start: (mean) => mean,
  },
  logistic: {
    ...logLoss,
    kernel: 'logisticLoss',
    link: 'logistic',
    start: ([no, yes]) => [logShare(yes) - logShare(no)],
  },
  softmax: { ...logLoss, kernel: 'softmaxLoss', link: 'softmax', start: (shares) => shares.map(logShare) },
};

export const lossFor = (classes: number): Loss => (classes === 0 ? 'squared' : classes === 2 ? 'logistic' : 'softmax');
