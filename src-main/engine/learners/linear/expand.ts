import { InputError } from '$shared/errors';
import { linear, MOST_TERMS, tooManyTerms } from '$shared/learners/linear';
import type { SettingsOf } from '$shared/settings';
import type { ColumnInfo } from '$shared/table';
import { degreesOf, pairsOf } from '$shared/terms';
import { dot } from '../../algebra/vectors';
import type { Expansion, Polynomial } from '../../model/expansion';
import { encode } from '../../prepare/encode';
import { termsOf, type Preparation, type Term } from '../../prepare/preparation';
import { defineTask, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { spacedRows } from '../../table/sample';

/** The polynomials need only be nearly orthogonal over a larger table, since any basis gives the same fit. */
const MOST_CELLS = 2e7;

/** Stieltjes's recurrence, as in R's `poly`. A column with few values stops at the degree that passes through them all. */
function polynomialOf(column: number, cells: Float64Array, wanted: number): Polynomial {
  const distinct = new Set<number>();
  for (let row = 0; row < cells.length && distinct.size <= wanted; row++) distinct.add(cells[row]);
  const polynomial: Polynomial = { column, shifts: [], norms: [] };
  let before = new Float64Array(cells.length);
  let current = new Float64Array(cells.length).fill(1);
  for (let degree = 1, last = 0; degree < Math.min(wanted + 1, distinct.size); degree++) {
    const shift = cells.reduce((sum, cell, row) => sum + cell * current[row] ** 2, 0) / cells.length;
    for (let row = 0; row < cells.length; row++) before[row] = (cells[row] - shift) * current[row] - last * before[row];
    last = Math.sqrt(dot(before, before) / cells.length);
    if (!(last > 0)) break;
    for (let row = 0; row < cells.length; row++) before[row] /= last;
    [before, current] = [current, before];
    polynomial.shifts.push(shift);
    polynomial.norms.push(last);
  }
  return polynomial;
}

export const polynomialsTask = defineTask(
  'linear.polynomials',
  (
    { data, preparation, degrees }: { data: Dataset; preparation: Preparation; degrees: number[] },
    context,
  ): Polynomial[] => {
    const rows = spacedRows(data.rows, Math.floor(MOST_CELLS / preparation.width));
    const cells = encode(
      preparation,
      data.features,
      rows,
      new Float64Array(rows.length * preparation.width),
      'byColumn',
    );
    return degrees
      .map((degree, column) => {
        context.advance(0);
        return polynomialOf(
          column,
          cells.subarray(column * rows.length, (column + 1) * rows.length),
          degree > 1 ? degree : 0,
        );
      })
      .filter(({ shifts }) => shifts.length > 1);
  },
);

/** Each term of one column times each of the other's. Marks of missing cells take no part. */
function productsOf(terms: Term[], pairs: number[][] | 'all'): number[] {
  const groups = new Map<number, number[]>();
  terms.forEach(({ feature, kind }, term) => {
    const key = feature < 0 ? ~term : feature;
    if (kind !== 'missing') groups.set(key, [...(groups.get(key) ?? []), term]);
  });
  const keys = [...groups.keys()];
  const named =
    pairs === 'all' ? keys.flatMap((first, place) => keys.slice(place + 1).map((second) => [first, second])) : pairs;
  return named.flatMap((pair) => {
    const [firsts, seconds] = pair.map((key) => groups.get(key) ?? []);
    return seconds.flatMap((second) => firsts.flatMap((first) => [first, second]));
  });
}

/** The powers and products that the settings ask for, if any. */
export async function expand(
  data: Dataset,
  preparation: Preparation,
  columns: ColumnInfo[],
  { degree, powers, interactions }: SettingsOf<typeof linear>,
  run: Run,
): Promise<Expansion | undefined> {
  const terms = termsOf(preparation, columns);
  const own = degreesOf(linear.settings.powers.label, powers, columns);
  const degrees = terms.map(({ feature, kind }) =>
    kind === 'number' || kind === 'component' ? (own.get(feature) ?? degree) : 1,
  );
  const pairs = interactions === 'all' ? 'all' : pairsOf(linear.settings.interactions.label, interactions, columns);
  const products = Int32Array.from(productsOf(terms, pairs));
  const count = degrees.reduce((sum, each) => sum + each, products.length / 2);
  if (count > MOST_TERMS) throw new InputError(tooManyTerms(count));
  if (count === terms.length) return undefined;
  const curved = degrees.some((each) => each > 1);
  return { polynomials: curved ? await run.spawn(polynomialsTask, { data, preparation, degrees }) : [], products };
}
