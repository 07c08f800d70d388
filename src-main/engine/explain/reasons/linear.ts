import { termCountOf, writeTerms } from '../../model/expansion';
import type { Linear } from '../../model/linear';
import { predict } from '../../model/predict';
import type { SupportVectorMachine } from '../../model/svm';
import { termCount } from '../../prepare/preparation';
import { ranges, type TaskContext } from '../../run';
import type { Feature } from '../../table/dataset';
import type { Scored } from './scored';

const BATCH_ROWS = 256;

/** A machine with a linear kernel, for a number or two classes, is a linear model. */
function fromMachine({ basis, outputs, classes, preparation, ...rest }: SupportVectorMachine): Linear | null {
  if (basis.kernel !== 'linear' || outputs > 2 || (outputs === 2 && classes.length < 2)) return null;
  const [[intercept], [slope], [offset]] = [rest.intercepts, rest.slopes, rest.offsets];
  return {
    form: 'linear',
    preparation,
    outputs,
    link: outputs === 2 ? 'logistic' : 'identity',
    intercepts: Float64Array.of(slope * intercept + offset),
    coefficients: basis.weights.map((weight) => slope * weight),
  };
}

/** The same model in terms that each come from one column or two. Null where there is none. */
export function overColumns(predictor: Linear | SupportVectorMachine): Linear | null {
  const model = predictor.form === 'svm' ? fromMachine(predictor) : predictor;
  if (!model) return null;
  const { loadings, width, centres } = model.preparation;
  if (!loadings) return model;
  if (termCountOf(model) > width) return null;
  const terms = centres.length;
  const coefficients = new Float64Array(model.intercepts.length * terms);
  model.coefficients.forEach((coefficient, at) => {
    const [to, from] = [Math.floor(at / width) * terms, (at % width) * terms];
    for (let term = 0; term < terms; term++) coefficients[to + term] += coefficient * loadings[from + term];
  });
  return { ...model, preparation: { ...model.preparation, loadings: undefined, width: terms }, coefficients };
}

/** Hands over the terms of some rows at a time, term after term. */
function inBatches(
  model: Linear,
  features: Feature[],
  rows: Int32Array,
  context: TaskContext | undefined,
  use: (values: Float64Array, first: number, count: number) => void,
): void {
  const values = new Float64Array(termCountOf(model) * Math.min(BATCH_ROWS, rows.length));
  for (const [start, end] of ranges(rows.length, rows.length / BATCH_ROWS)) {
    writeTerms(model, features, rows.subarray(start, end), values);
    use(values, start, end - start);
    context?.advance(0);
  }
}

export function termMeans(model: Linear, features: Feature[], rows: Int32Array, context?: TaskContext): Float64Array {
  const means = new Float64Array(termCountOf(model));
  inBatches(model, features, rows, context, (values, _, count) => {
    for (let term = 0; term < means.length; term++)
      for (let at = term * count; at < (term + 1) * count; at++) means[term] += values[at];
  });
  return means.map((sum) => sum / rows.length);
}

/** A term's departure from its mean goes to its column. That of a product is shared between its two, as Shapley's rule says. */
export function scoredLinear(
  model: Linear,
  means: Float64Array,
  features: Feature[],
  rows: Int32Array,
  context?: TaskContext,
): Scored {
  const { link, intercepts, coefficients, preparation, expansion } = model;
  const [width, terms, columns] = [intercepts.length, means.length, features.length];
  const prepared = preparation.codings.flatMap((coding) => Array<number>(termCount(coding)).fill(coding.feature));
  const powers = expansion?.polynomials.flatMap(({ column, shifts }) => shifts.slice(1).map(() => prepared[column]));
  const owners = [...prepared, ...(powers ?? [])];

  function contributions(gains: Float64Array): Float64Array {
    const out = new Float64Array(rows.length * columns);
    inBatches(model, features, rows, context, (values, first, count) => {
      for (let term = 0; term < terms; term++) {
        for (let place = 0, row = first; place < count; place++, row++) {
          let slope = 0;
          for (let k = 0; k < width; k++) slope += gains[row * width + k] * coefficients[k * terms + term];
          const departure = values[term * count + place] - means[term];
          if (term < owners.length) {
            out[row * columns + owners[term]] += slope * departure;
            continue;
          }
          const one = expansion!.products[2 * (term - owners.length)];
          const other = expansion!.products[2 * (term - owners.length) + 1];
          const lead = values[one * count + place] * means[other] - values[other * count + place] * means[one];
          out[row * columns + owners[one]] += (slope * (departure + lead)) / 2;
          out[row * columns + owners[other]] += (slope * (departure - lead)) / 2;
        }
      }
    });
    return out;
  }

  return {
    link,
    bases: intercepts.map((intercept, k) =>
      means.reduce((sum, mean, term) => sum + mean * coefficients[k * terms + term], intercept),
    ),
    scores: predict({ ...model, link: 'identity', outputs: width }, features, rows, undefined, context),
    contributions,
  };
}
