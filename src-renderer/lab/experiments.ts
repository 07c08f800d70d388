import { formatNumber, formatPercent } from '$shared/format';
import type { ErrorCurves, Experiment, ExperimentName, Experiments } from '$shared/lab/lab';
import { surfaceChart } from '../charts/surface';
import type { Figure } from '../diagnosis/figure';
import { errorFigure, fitsFigure, heightsAround, type Drawn, type Rulers } from './charts';

export const EXPERIMENTS: Record<ExperimentName, { title: string; summary: string; lesson: string }> = {
  fitting: {
    title: 'Under- and overfitting',
    summary: 'Polynomials too stiff, about right and too supple.',
    lesson:
      'Three polynomials are fitted to the same 30 noisy samples of a wave. The straight lines agree with each other, and all miss the wave: that is bias, or underfitting. The curves of degree 15 are right on average, but each chases its own noise: that is variance, or overfitting. The error on a model’s own sample falls with every degree, so only new rows can tell where to stop.',
  },
  diagonal: {
    title: 'One tree against 100 bagged trees',
    summary: 'On a diagonal boundary.',
    lesson:
      'The true boundary between the two classes is the diagonal. A tree asks about one column at a time, so it can only build a coarse staircase, and is sure of itself on both sides. Each of 100 trees, grown on a resample of the same 200 rows, puts its steps elsewhere. Their average has finer steps, lies nearer the diagonal, and is paler where the trees disagree.',
  },
  dots: {
    title: 'Connect the dots, and average',
    summary: 'Over half and quarter samples.',
    lesson:
      'Connecting the dots copies all their noise. Doing it on a random half of them, again and again, and averaging, gives a smoother curve; quarters give a smoother one still, which starts to round off the peaks. Two nearest neighbours, weighed by distance, stand for connecting the dots here. On all the rows that is exact; in a subsample the line sags where both neighbours lie on one side.',
  },
  residuals: {
    title: 'Boosting, step by step',
    summary: 'Each small tree is fitted to the residuals.',
    lesson:
      'Boosting starts from the mean. At each step it fits a tree of two leaves to the residuals, which are what the model still gets wrong, and adds half of that tree. Move the slider: the first steps find the shape of the wave, and the residuals lose their pattern. The late steps have only noise to fit, and change little.',
  },
  subsampling: {
    title: 'Subsampling in boosting',
    summary: 'Each tree sees only some of the rows.',
    lesson:
      'The same boosting is run with every tree grown on all 300 rows, on a fresh random half, and on a tenth. Trees that see different rows do not all chase the same noise, so a half usually ends with a lower error than all the rows. With a tenth, each tree has only 30 rows to go by, which is too few, and the error rises again. The rows follow Friedman’s test function of ten columns, five of which are irrelevant.',
  },
};

const short = (value: number): string => formatNumber(value, 2);

const rulersFor = (values: number[], title = 'y'): Rulers => ({
  x: { title: 'x' },
  y: { title, range: heightsAround(values) },
});

const curvesFigure = ({ at, series }: ErrorCurves, setting: string, scale: 'near' | 'whole'): Drawn =>
  errorFigure({ setting, ends: [at[0], at[at.length - 1]], at, series, scale });

function fitting({ degrees, errors }: Experiments['fitting']): Figure[] {
  const verdicts = ['Underfitting', 'About right', 'Overfitting'];
  return [
    ...degrees.map(({ degree, picture, systematic, variance, mse }, place) => ({
      title: `${verdicts[place]}: degree ${degree}`,
      reading: `Each faint line is a fit to another sample. MSE ${short(mse)}: bias² ${short(systematic)}, variance ${short(variance)}.`,
      ...fitsFigure(picture, rulersFor(picture.dots.y)),
    })),
    {
      title: 'Error against degree',
      reading: `The mean of ${errors.samples} samples. The gap between the two lines is how much a model flatters itself.`,
      ...curvesFigure(errors, 'Degree', 'whole'),
    },
  ];
}

function diagonal({ dots, centres, samples, maps }: Experiments['diagonal']): Figure[] {
  const names = ['Under the diagonal', 'Over it'];
  return maps.map(({ label, shares, error }) => ({
    title: label,
    reading: `The colour is the predicted class, and the line its boundary. Over ${samples} samples, ${formatPercent(error)} of the square gets the wrong class.`,
    drawing: (theme) =>
      surfaceChart(
        {
          x: { title: 'x₁' },
          y: { title: 'x₂' },
          xs: centres,
          ys: centres,
          values: shares.map((share) => +(share > 0.5)),
          paint: { kind: 'classes', names, chances: shares.map((share) => Math.max(share, 1 - share)) },
          points: { xs: dots.x, ys: dots.y, values: dots.classes },
        },
        theme,
      ),
    rows: () => [
      ['x₁', 'x₂', 'Probability of being over the diagonal'],
      ...shares.map((share, cell) => [
        centres[cell % centres.length],
        centres[Math.floor(cell / centres.length)],
        share,
      ]),
    ],
  }));
}

const dots = ({ members, averages }: Experiments['dots']): Figure[] =>
  averages.map(({ share, picture, mse }) => {
    const whole = share === 1;
    return {
      title: whole ? 'All the dots' : `${members} ${share === 0.5 ? 'half' : 'quarter'} samples`,
      reading: `${whole ? 'The line passes through every dot. Its' : 'Each faint line connects one subsample. Their average’s'} squared error against the true function is ${short(mse)}.`,
      ...fitsFigure(picture, rulersFor(picture.dots.y), whole ? 'Fit' : 'Average'),
    };
  });

function residuals({ x, truth, dots, stages }: Experiments['residuals'], step: number): Figure[] {
  const [before, after] = [stages[step - 1], stages[step]];
  const minus = (values: number[], others: number[]): number[] => values.map((value, place) => value - others[place]);
  const errorOf = (values: number[], others: number[]): string =>
    short(minus(values, others).reduce((sum, miss) => sum + miss ** 2, 0) / values.length);
  const left = { x: dots.x, y: minus(dots.y, before.fitted) };
  return [
    {
      title: `The tree of step ${step}`,
      reading: `The dots are the residuals before this step, whose mean square is ${errorOf(dots.y, before.fitted)}. The line is what the step adds.`,
      ...fitsFigure(
        { x, fits: [], mean: minus(after.curve, before.curve), dots: left },
        rulersFor(minus(dots.y, stages[0].fitted), 'Residual'),
        'Added',
      ),
    },
    {
      title: `The model after step ${step}`,
      reading: `The faint line is the model before this step. The squared error is now ${errorOf(dots.y, after.fitted)} on the dots, and ${errorOf(truth, after.curve)} against the true function.`,
      ...fitsFigure({ x, truth, fits: [before.curve], mean: after.curve, dots }, rulersFor(dots.y), 'Model'),
    },
  ];
}

function subsampling(curves: Experiments['subsampling']): Figure[] {
  const lowest = curves.series.map(({ label, errors }) => `${short(Math.min(...errors))} with ${label.toLowerCase()}`);
  return [
    {
      title: 'Error against the number of trees',
      reading: `Against the true function, as the mean of ${curves.samples} samples. The lowest is ${lowest.join(', ')}.`,
      ...curvesFigure(curves, 'Trees', 'near'),
    },
  ];
}

/** Only boosting's has a `step`. */
export function figuresOf({ name, result }: Experiment, step: number): Figure[] {
  switch (name) {
    case 'fitting':
      return fitting(result);
    case 'diagonal':
      return diagonal(result);
    case 'dots':
      return dots(result);
    case 'residuals':
      return residuals(result, step);
    case 'subsampling':
      return subsampling(result);
  }
}
