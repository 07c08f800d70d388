import { counted, formatNumber } from '$shared/format';
import { coefficientsOf, formatP, type Regression } from '$shared/linear';
import { cut, layOut } from './terminal';

const MOST_LINES = 60;

/** `classes` is empty for regression. */
export const coefficientRecords = (regression: Regression, classes: string[]): object[] =>
  regression.equations.flatMap((equation) =>
    coefficientsOf(regression, equation).map(({ name, against, flag, estimate, standardError, low, high, pValue }) => ({
      class: classes.at(equation.class),
      referenceClass: classes.at(regression.reference),
      term: name,
      against,
      flag,
      estimate,
      standardError,
      low,
      high,
      pValue,
    })),
  );

export function coefficientLines(regression: Regression, classes: string[]): string[] {
  const { terms, equations, reference } = regression;
  const count = terms.length * equations.length;
  if (count > MOST_LINES) return ['', `The ${counted(count, 'coefficient')} are listed in the output of --json.`];
  return equations.flatMap((equation) => {
    const rows = coefficientsOf(regression, equation).map(({ name, estimate, standardError, low, high, pValue }) => [
      `  ${cut(name, 36)}`,
      ...[estimate, standardError, low, high].map((value) => formatNumber(value ?? NaN)),
      formatP(pValue),
    ]);
    const table = [['', 'Estimate', 'Std. error', '95% low', '95% high', 'p'], ...rows];
    const title =
      classes.length > 0
        ? `Log-odds of "${classes[equation.class]}" against "${classes[reference]}":`
        : 'Coefficients:';
    return [
      '',
      title,
      ...(equation.standardErrors
        ? layOut(table, 'lrrrrr')
        : layOut(
            table.map((row) => row.slice(0, 2)),
            'lr',
          )),
    ];
  });
}
