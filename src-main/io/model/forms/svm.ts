import { z } from 'zod';
import type { SupportVectorMachine } from '../../../engine/model/svm';
import { count, f64, i32, typed, type Form } from './form';
import { flawInPreparation, preparationSchema } from './preparation';

const allFinite = (numbers: Float32Array | Float64Array, length: number): boolean =>
  numbers.length === length && numbers.every(Number.isFinite);

function basisFits({ basis, preparation: { width } }: SupportVectorMachine, machines: number): boolean {
  if (basis.kernel === 'linear') return allFinite(basis.weights, machines * width);
  const { vectors, ends, members, coefficients } = basis;
  const count = Math.floor(vectors.length / (width + 1));
  return (
    allFinite(vectors, count * (width + 1)) &&
    allFinite(coefficients, members.length) &&
    members.every((member) => member >= 0 && member < count) &&
    ends.length === machines &&
    ends.every((end, machine) => end >= (machine && ends[machine - 1]) && end <= members.length)
  );
}

export const supportVectorMachine: Form<SupportVectorMachine> = {
  fields: {
    outputs: count,
    preparation: preparationSchema,
    classes: z.array(count),
    basis: z.discriminatedUnion('kernel', [
      z.object({ kernel: z.literal('linear'), weights: f64 }),
      z.object({
        kernel: z.literal('radial'),
        gamma: z.number().positive(),
        vectors: typed<Float32Array>(Float32Array),
        ends: i32,
        members: i32,
        coefficients: f64,
      }),
    ]),
    intercepts: f64,
    slopes: f64,
    offsets: f64,
  },
  flaw(model, { columns, outputs }) {
    const { classes, intercepts, slopes, offsets } = model;
    const inOrder = classes.every((code, place) => code < (classes[place + 1] ?? outputs));
    if (!inOrder || (classes.length === 0 && outputs > 1)) return 'its machines do not fit its target';
    const machines = classes.length ? (classes.length * (classes.length - 1)) / 2 : 1;
    const whole =
      [intercepts, slopes, offsets].every((numbers) => allFinite(numbers, machines)) && basisFits(model, machines);
    return whole ? flawInPreparation(model.preparation, columns) : 'its machines are incomplete';
  },
};
