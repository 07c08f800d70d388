import { LEAST_CHANCE } from '../../../engine/model/coupling';
import { LARGEST, termCountOf, type Basis, type Polynomial } from '../../../engine/model/expansion';
import type { Linear } from '../../../engine/model/linear';
import type { SupportVectorMachine } from '../../../engine/model/svm';
import { termCount, type Coding, type Preparation } from '../../../engine/prepare/preparation';
import { call, lazily, operand, sum, within, type Definitions } from './expressions';
import type { Features } from './features';
import type { Expression, LinearScorer } from './form';

/** A term is made only if it has a coefficient, so a column that a penalty has dropped is not asked for. */
type Term = () => Expression;

/** Stands for the intercept of a class that had no rows. */
const IMPOSSIBLE = -1e30;

function uncentred(coding: Coding, term: number, cell: Expression): Expression {
  if (coding.kind === 'levels') {
    const numbers = coding.termOf.slice(0, -1).flatMap((own, code) => (own === term ? code : []));
    if (numbers.length === 0) return coding.termOf.at(-1) === term ? call('isMissing', cell) : operand(0);
    return call('ifMissing', { kind: 'among', of: cell, numbers }, +(coding.termOf.at(-1) === term));
  }
  const { fill, log } = coding;
  if (term > 0 || fill === null) return call('isMissing', cell);
  return call('ifMissing', log ? call('log', sum([call('max', cell, log.least), log.shift])) : cell, fill);
}

function standardised(term: Expression, centre: number, scale: number): Expression {
  const centred = centre === 0 ? term : call('subtract', term, centre);
  return scale === 1 ? centred : call('divide', centred, scale);
}

const preparedTerms = ({ codings, centres, scales }: Preparation, features: Features): Term[] =>
  codings
    .flatMap((coding) => Array.from({ length: termCount(coding) }, (_, own) => ({ coding, own })))
    .map(({ coding, own }, term) =>
      lazily(() => standardised(uncentred(coding, own, features(coding.feature)), centres[term], scales[term])),
    );

function powersOf({ shifts, norms }: Polynomial, column: Term, definitions: Definitions): Term[] {
  const cell = lazily(() => definitions.define('base of powers', column()));
  const powers = [() => operand(1), () => standardised(cell(), shifts[0], norms[0])];
  for (let k = 1; k < shifts.length; k++) {
    const next = (): Expression => {
      const raised = call('multiply', call('subtract', cell(), shifts[k]), powers[k]());
      return call('divide', call('subtract', raised, call('multiply', norms[k - 1], powers[k - 1]())), norms[k]);
    };
    powers.push(lazily(() => definitions.define(`power ${k + 1}`, within(next(), -LARGEST, LARGEST))));
  }
  return powers.slice(2);
}

function termsOf({ preparation, expansion }: Basis, features: Features, definitions: Definitions): Term[] {
  const { loadings, width } = preparation;
  const prepared = preparedTerms(preparation, features);
  const component = (k: number): Expression =>
    sum(prepared.map((term, place) => call('multiply', term(), loadings![k * prepared.length + place])));
  const columns = loadings
    ? Array.from({ length: width }, (_, k) => lazily(() => definitions.define(`component ${k + 1}`, component(k))))
    : prepared;
  if (!expansion) return columns;
  const { polynomials, products } = expansion;
  const product = (pair: number): Expression =>
    call('multiply', columns[products[2 * pair]](), columns[products[2 * pair + 1]]());
  return [
    ...columns,
    ...polynomials.flatMap((polynomial) => powersOf(polynomial, columns[polynomial.column], definitions)),
    ...Array.from({ length: products.length / 2 }, (_, pair) => () => product(pair)),
  ];
}

export function linearScorer(
  model: Omit<Linear, 'outputs'>,
  features: Features,
  definitions: Definitions,
): LinearScorer {
  const count = termCountOf(model);
  const rows = Array.from(model.intercepts, (_, score) => model.coefficients.subarray(score * count));
  const terms = termsOf(model, features, definitions);
  const used = [...terms.keys()].filter((term) => rows.some((row) => row[term] !== 0));
  return {
    form: 'linear',
    terms: used.map((term) => terms[term]()),
    intercepts: Array.from(model.intercepts, (intercept) => Math.max(IMPOSSIBLE, intercept)),
    coefficients: rows.map((row) => used.map((term) => row[term])),
    link: model.link,
  };
}

/** One linear machine, for a number or for two classes, is a linear model. */
export function machineScorer(
  { preparation, classes, intercepts, slopes: [slope], offsets }: SupportVectorMachine,
  weights: Float64Array,
  features: Features,
  definitions: Definitions,
): LinearScorer {
  const linear = {
    form: 'linear',
    preparation,
    link: classes.length > 0 ? 'logistic' : 'identity',
    intercepts: Float64Array.of(slope * intercepts[0] + offsets[0]),
    coefficients: weights.map((weight) => slope * weight),
  } as const;
  const scorer = linearScorer(linear, features, definitions);
  return classes.length > 0 ? { ...scorer, bound: Math.log(1 / LEAST_CHANCE - 1) } : scorer;
}
