import { z } from 'zod';
import type { Committee, Exponential, Model, Predictor } from '../../../engine/model/model';
import type { Form, Surroundings } from './form';
import { knn } from './knn';
import { linear } from './linear';
import { loess } from './loess';
import { supportVectorMachine } from './svm';
import { treeSum } from './trees';

const inner: z.ZodType<Predictor> = z.lazy(() => predictorSchema);

const committee: Form<Committee> = {
  fields: {
    rule: z.enum(['average', 'vote', 'median']),
    members: z.array(inner).min(1),
    says: z.array(z.number().positive()),
    prior: z.array(z.number().min(0)).optional(),
  },
  flaw({ rule, members, says, prior }, { outputs, flawWithin }) {
    if (says.length !== members.length) return 'its members and their weights do not pair up';
    if ((rule === 'median' && outputs > 1) || (prior && prior.length !== outputs))
      return 'its rule does not fit its target';
    return members.map(flawWithin).find(Boolean) ?? null;
  },
};

const exponential: Form<Exponential> = {
  fields: { inner, low: z.number(), high: z.number(), factor: z.number().positive(), shift: z.number() },
  flaw: (predictor, { outputs, flawWithin }) =>
    outputs > 1 ? 'it takes the logarithm of classes' : flawWithin(predictor.inner),
};

const FORMS: { [P in Predictor as P['form']]: Form<P> } = {
  trees: treeSum,
  committee,
  exponential,
  svm: supportVectorMachine,
  knn,
  linear,
  loess,
};

const costs = z.array(z.array(z.number().min(0))).optional();

const [first, ...others] = Object.entries(FORMS).map(([form, { fields }]) =>
  z.object({ form: z.literal(form), ...(fields as z.ZodRawShape), costs }),
);

export const predictorSchema = z.discriminatedUnion('form', [first, ...others]) as z.ZodType as z.ZodType<Predictor>;

/** What is wrong with a model that has the right shape; null for a sound one. */
export function flawIn({ task, target, columns, predictor }: Model): string | null {
  const outputs = task === 'classification' ? target.levels.length : 1;
  const surroundings: Surroundings = {
    columns,
    outputs,
    flawWithin(part) {
      if (part.costs && [part.costs, ...part.costs].some(({ length }) => length !== outputs))
        return 'its costs do not fit its classes';
      if ('outputs' in part && part.outputs !== outputs) return 'its answers do not fit its target';
      return (FORMS[part.form] as Form<Predictor>).flaw(part, surroundings);
    },
  };
  return surroundings.flawWithin(predictor);
}
