import { z } from 'zod';
import { termCountOf, type Expansion } from '../../../engine/model/expansion';
import type { Linear } from '../../../engine/model/linear';
import { count, f64, i32, type Form } from './form';
import { flawInPreparation, preparationSchema } from './preparation';

const polynomial = z.object({
  column: count,
  shifts: z.array(z.number()).min(2),
  norms: z.array(z.number().positive()),
});

const fits = ({ polynomials, products }: Expansion, width: number): boolean =>
  polynomials.every(({ column, shifts, norms }) => column < width && shifts.length === norms.length) &&
  products.length % 2 === 0 &&
  products.every((column) => column >= 0 && column < width);

export const linear: Form<Linear> = {
  fields: {
    preparation: preparationSchema,
    expansion: z.object({ polynomials: z.array(polynomial), products: i32 }).optional(),
    outputs: count,
    link: z.enum(['identity', 'logistic', 'softmax']),
    intercepts: f64,
    coefficients: f64,
  },
  flaw(model, { columns }) {
    const { preparation, expansion, outputs, link, intercepts, coefficients } = model;
    if (link === 'logistic' ? intercepts.length !== 1 || outputs !== 2 : intercepts.length !== outputs)
      return 'its scores do not fit its target';
    if (expansion && !fits(expansion, preparation.width)) return 'its powers or interactions do not fit its columns';
    const finite = intercepts.every(Number.isFinite) && coefficients.every(Number.isFinite);
    if (!finite || coefficients.length !== intercepts.length * termCountOf(model)) return 'a term has no coefficient';
    return flawInPreparation(preparation, columns);
  },
};
