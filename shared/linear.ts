import { formatFixed } from './format';

/** A line of the coefficient table. */
export interface TermInfo {
  name: string;
  /** For a level: the level that it is compared with. */
  against?: string;
  /** A change in the term that makes its coefficient comparable with others: a standard deviation, or 1 for a level. */
  step: number;
  flag?: 'collinear' | 'separating';
}

/** One score's coefficients, by term, in the columns' own units. A term that was left out has null. */
export interface Equation {
  /** The class whose log-odds against the reference class it gives; 0 for regression. */
  class: number;
  estimates: (number | null)[];
  /** Absent where a penalty would make them mislead. */
  standardErrors?: (number | null)[];
  pValues?: (number | null)[];
}

/** Rows of like fitted probability: their mean probability, their mean residual, and two standard errors of it. */
export interface ResidualBin {
  fitted: number;
  residual: number;
  bound: number;
  rows: number;
}

/** What least squares or logistic regression has to show. */
export interface Regression {
  /** The intercept comes first. */
  terms: TermInfo[];
  equations: Equation[];
  /** The class that the others are compared with. */
  reference: number;
  /** The standard errors from an estimate to each end of its 95% interval. */
  critical: number;
  /** The learning rows that the residuals are of. */
  sampled: number;
  /** For numbers, lowest residual first, each with the value that a normal distribution would put in its place. */
  residuals?: { fitted: number[]; residual: number[]; normal: number[]; weighted: boolean };
  /** For classes. */
  binned?: { class: number; bins: ResidualBin[] }[];
}

/** The directions that part the classes best, scaled to a standard deviation of 1 within a class. */
export interface Discriminants {
  /** By discriminant: its share of the variance between classes, and its weightiest terms. */
  axes: { share: number; terms: { name: string; weight: number }[] }[];
  /** A sample of the learning rows: the class of each, and by discriminant their scores. */
  classes: number[];
  scores: number[][];
  /** Each class's mean, by discriminant. */
  means: { class: number; scores: number[] }[];
}

/** A term's line in one equation. A figure is null where the term was left out, or the model has no standard errors. */
export interface Coefficient extends TermInfo {
  place: number;
  estimate: number | null;
  standardError: number | null;
  /** The ends of the 95% interval. */
  low: number | null;
  high: number | null;
  /** The estimate over its standard error: t, or z for classes. */
  statistic: number | null;
  pValue: number | null;
}

export function coefficientsOf({ terms, critical }: Regression, equation: Equation): Coefficient[] {
  return terms.map((term, place) => {
    const estimate = equation.estimates[place];
    const standardError = equation.standardErrors?.[place] ?? null;
    const known = estimate !== null && standardError !== null;
    return {
      ...term,
      place,
      estimate,
      standardError,
      low: known ? estimate - critical * standardError : null,
      high: known ? estimate + critical * standardError : null,
      statistic: known && standardError > 0 ? estimate / standardError : null,
      pValue: equation.pValues?.[place] ?? null,
    };
  });
}

/** Every equation as one table of unrounded numbers, with its header. `classes` is empty for regression. */
export function coefficientRows(regression: Regression, classes: string[]): (string | number | null | undefined)[][] {
  const odds = classes.length > 0;
  const header = [
    'Term',
    'Compared with',
    'Estimate',
    'Standard error',
    '95% low',
    '95% high',
    odds ? 'z' : 't',
    'p',
    'Note',
  ];
  const rows = regression.equations.flatMap((equation) =>
    coefficientsOf(regression, equation).map(
      ({ name, against, estimate, standardError, low, high, statistic, pValue, flag }) => {
        const cells = [name, against, estimate, standardError, low, high, statistic, pValue, flag];
        const ratios = [estimate, low, high].map((value) => (value === null ? null : Math.exp(value)));
        return odds ? [classes[equation.class], classes[regression.reference], ...cells, ...ratios] : cells;
      },
    ),
  );
  return [
    odds ? ['Class', 'Reference class', ...header, 'Odds ratio', 'Odds ratio low', 'Odds ratio high'] : header,
    ...rows,
  ];
}

export const formatP = (p: number | null): string => (p === null ? '–' : p < 1e-4 ? '< 0.0001' : formatFixed(p, 4));
