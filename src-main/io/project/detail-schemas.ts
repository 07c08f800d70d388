// What each learner has to tell about its fit, as a project file holds it.
import { z } from 'zod';
import type { Regression } from '$shared/linear';
import { METRICS, type Metric } from '$shared/metrics';
import type { FitDetails } from '$shared/results';

/** Unlike `z.number`, it lets NaN and the infinities pass. */
export const number = z.custom<number>((value) => typeof value === 'number');
export const numbers = z.array(number);
export const pair = z.tuple([number, number]);
export const text = z.string();
export const estimate = z.object({ value: number, standardError: number });
export const metric = z.enum(Object.keys(METRICS) as Metric[]);
export const measures = z.partialRecord(metric, estimate.extend({ interval: pair.optional() }).optional());

const gappy = z.array(number.nullable());

const regression: z.ZodType<Regression> = z.object({
  terms: z.array(
    z.object({
      name: text,
      against: text.optional(),
      step: number,
      flag: z.enum(['collinear', 'separating']).optional(),
    }),
  ),
  equations: z.array(
    z.object({ class: number, estimates: gappy, standardErrors: gappy.optional(), pValues: gappy.optional() }),
  ),
  reference: number,
  critical: number,
  sampled: number,
  residuals: z.object({ fitted: numbers, residual: numbers, normal: numbers, weighted: z.boolean() }).optional(),
  binned: z
    .array(
      z.object({
        class: number,
        bins: z.array(z.object({ fitted: number, residual: number, bound: number, rows: number })),
      }),
    )
    .optional(),
});

const tuning = z.object({
  setting: text,
  loss: text,
  logScale: z.boolean().optional(),
  series: z.array(z.object({ label: text, points: z.array(z.object({ at: number, loss: estimate })) })),
  chosen: z.object({ series: number, at: number }),
  note: text.optional(),
});

const penaltyPath = z.object({
  penalties: numbers,
  chosen: number,
  coefficients: regression,
  scores: z.array(
    z.object({ kept: numbers, terms: number, lines: z.array(z.object({ name: text, values: numbers })) }),
  ),
});

const discriminants = z.object({
  axes: z.array(z.object({ share: number, terms: z.array(z.object({ name: text, weight: number })) })),
  classes: numbers,
  scores: z.array(numbers),
  means: z.array(z.object({ class: number, scores: numbers })),
});

const machine = z.object({
  classes: pair.optional(),
  histogram: z.object({ from: number, binWidth: number, counts: z.array(numbers) }),
  margin: number,
  calibration: z
    .object({
      sigmoid: z.object({ slope: number, offset: number }),
      groups: z.array(z.object({ decision: number, share: number, rows: number })),
      error: number,
    })
    .optional(),
  weights: z.array(z.object({ name: text, value: number })).optional(),
});

const svm = z.object({
  machines: z.array(machine),
  machineCount: number,
  logged: z.boolean(),
  support: z.array(z.object({ group: number, on: number, beyond: number, unused: number })),
});

const pruning = z.object({
  measure: z.enum(['error', 'cost', 'squared', 'absolute', 'huber']),
  steps: z.array(z.object({ leaves: number, cp: number, learningError: number, cvError: estimate.optional() })),
  chosen: number,
});

const curve = z.object({
  loss: text,
  unit: z.enum(['step', 'tree', 'member']),
  steps: numbers,
  learning: numbers.optional(),
  validation: numbers.optional(),
  outOfBag: numbers.optional(),
  chosen: number.optional(),
  planned: number.optional(),
});

const slice = z.object({ at: number, rows: numbers, curve: z.array(z.object({ x: number, y: number })) });
const loess = z.object({
  logged: z.boolean(),
  targets: numbers,
  views: z.array(z.object({ dates: z.boolean(), cells: gappy, by: number.optional(), slices: z.array(slice) })),
});

const combination = z.object({
  members: z.array(z.object({ departures: text, label: text, weight: number })),
  outOfFold: z.object({ folds: number, metrics: z.array(measures), likeness: z.array(gappy) }).optional(),
});

export const details: z.ZodType<FitDetails> = z
  .object({
    notices: z.array(text),
    fittedRows: number,
    tuning,
    penaltyPath,
    regression,
    discriminants,
    svm,
    importance: numbers,
    pruning,
    curve,
    improvement: z.object({ loss: text, steps: numbers, each: numbers, total: numbers, byPredictor: numbers }),
    outOfBag: z.object({ metric: z.enum(['error', 'rmse']), value: number, rows: number, sampled: z.boolean() }),
    loess,
    combination,
    permutation: z.object({ byPredictor: z.array(estimate), rows: number }),
  })
  .partial()
  .extend({ facts: z.array(z.object({ label: text, value: number })) });
