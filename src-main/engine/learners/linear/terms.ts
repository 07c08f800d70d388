import type { ColumnInfo } from '$shared/table';
import type { Basis, Polynomial } from '../../model/expansion';
import { termsOf } from '../../prepare/preparation';

/** A term as the fit sees it, and how it reads in the columns' own units. The intercept is term 0. */
export interface Reading {
  name: string;
  /** Those that it is made of. A principal component has -1. */
  features: number[];
  /** It is the sum of these multiples of terms in their own units. The last is its own. */
  parts: [term: number, factor: number][];
  /** Turns its coefficient into the effect of a standard deviation of a number, or of having a level. */
  unit: number;
}

/** The plain powers of a polynomial of a higher degree have huge coefficients that cancel, and tell nothing. */
const HIGHEST_PLAIN_DEGREE = 5;
const DAY = 86_400_000;

/** Each of its polynomials from the second up, as multiples of 1, x, x² and so on, where the column is `offset + slope` x. */
function plainPowers({ shifts, norms }: Polynomial, offset: number, slope: number): number[][] {
  const made = [[], [1]];
  shifts.forEach((shift, k) => {
    const [before, current] = made.slice(-2);
    made.push(
      [...current, 0].map(
        (factor, power) =>
          ((offset - shift) * factor + slope * (current[power - 1] ?? 0) - (norms[k - 1] ?? 0) * (before[power] ?? 0)) /
          norms[k],
      ),
    );
  });
  return made.slice(3);
}

export function readingsOf({ preparation, expansion }: Basis, columns: ColumnInfo[]): Reading[] {
  const { centres, scales } = preparation;
  const readings: Reading[] = [{ name: 'Intercept', features: [], parts: [[0, 1]], unit: 0 }];
  const lines = termsOf(preparation, columns).map(({ name, feature, kind }, column) => {
    const isDate = kind === 'number' && columns[feature].type === 'date' && name === columns[feature].name;
    const [offset, slope] =
      kind === 'component' ? [0, 1] : [-centres[column] / scales[column], (isDate ? DAY : 1) / scales[column]];
    const unit = kind === 'level' || kind === 'missing' ? slope : 1;
    readings.push({
      name: isDate ? `${name} (days)` : name,
      features: [feature],
      parts: [
        [0, offset],
        [column + 1, slope],
      ],
      unit,
    });
    return { offset, slope };
  });

  for (const polynomial of expansion?.polynomials ?? []) {
    const { column, shifts } = polynomial;
    const { name, features } = readings[column + 1];
    const plain = shifts.length <= HIGHEST_PLAIN_DEGREE;
    const places = [0, column + 1];
    plainPowers(polynomial, lines[column].offset, lines[column].slope).forEach((factors, k) => {
      places.push(readings.length);
      readings.push({
        name: plain ? `${name}${'²³⁴⁵'[k]}` : `${name}: orthogonal degree ${k + 2}`,
        features,
        parts: plain ? factors.map((factor, power) => [places[power], factor]) : [[readings.length, 1]],
        unit: 1,
      });
    });
  }

  const products = expansion?.products ?? [];
  for (let pair = 0; pair < products.length; pair += 2) {
    const [a, b] = [products[pair], products[pair + 1]];
    const [first, second] = [readings[a + 1], readings[b + 1]];
    readings.push({
      name: `${first.name} × ${second.name}`,
      features: [...first.features, ...second.features],
      parts: [
        [0, lines[a].offset * lines[b].offset],
        [a + 1, lines[a].slope * lines[b].offset],
        [b + 1, lines[a].offset * lines[b].slope],
        [readings.length, lines[a].slope * lines[b].slope],
      ],
      unit: first.unit * second.unit,
    });
  }
  return readings;
}
