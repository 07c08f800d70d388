// What the user can choose, checked alike whether it comes from the window or from a project file.
import { z } from 'zod';
import { DESIGN_LIMITS } from '$shared/analysis';
import { COSTS } from '$shared/decisions';
import { formatFixed, formatPercent } from '$shared/format';
import { parseSetting } from '$shared/settings';
import { anyStep } from './steps';

export function wholeNumber(name: string, { min, max }: { min: number; max: number }): z.ZodNumber {
  const error = `${name} must be a whole number from ${formatFixed(min, 0)} to ${formatFixed(max, 0)}.`;
  return z.int({ error }).min(min).max(max);
}

function share(name: string, { min, max }: { min: number; max: number }): z.ZodNumber {
  const error = `${name} must be from ${formatPercent(min, 0)} to ${formatPercent(max, 0)}.`;
  return z.number({ error }).min(min).max(max);
}

export const path = z.string().min(1, 'That is not a file on this computer.');

export const importOptions = z
  .strictObject({
    encoding: z.string(),
    separator: z.string().min(1, 'The separator cannot be empty.'),
    decimal: z.enum(['.', ',']),
    skipLines: wholeNumber('The number of lines to skip', { min: 0, max: 1_000_000 }),
    header: z.boolean(),
    sheet: z.string(),
    dateOrder: z.enum(['day-first', 'month-first']),
    columns: z.array(
      z.strictObject({
        name: z.string(),
        type: z.enum(['numeric', 'categorical', 'ordinal', 'date', 'text']),
        order: z.array(z.string()).optional(),
        keep: z.array(z.string()).optional(),
      }),
    ),
    steps: z.array(anyStep),
  })
  .partial();

const repeats = wholeNumber('The number of repeats', DESIGN_LIMITS.repeats);
export const scheme = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('folds') }),
  z.object({ kind: z.literal(['repeated', 'halves']), repeats }),
  z.object({ kind: z.literal('random'), repeats, share: share('The held-out share', DESIGN_LIMITS.heldOutShare) }),
  z.object({ kind: z.literal(['groups', 'time']), column: z.string() }),
]);

export const designChange = z.strictObject({
  target: z.string().exactOptional(),
  task: z.enum(['classification', 'regression']).nullable().exactOptional(),
  roles: z
    .array(z.strictObject({ name: z.string(), role: z.enum(['predictor', 'weight', 'ignored']) }))
    .exactOptional(),
  test: z
    .discriminatedUnion('kind', [
      z.object({
        kind: z.literal('share'),
        share: share('The test share', DESIGN_LIMITS.testShare),
      }),
      z.object({ kind: z.literal('file'), path, sheet: z.string().exactOptional() }),
      z.object({ kind: z.literal('none') }),
    ])
    .exactOptional(),
  scheme: scheme.exactOptional(),
  folds: wholeNumber('The number of folds', DESIGN_LIMITS.folds).exactOptional(),
  seed: wholeNumber('The seed', DESIGN_LIMITS.seed).exactOptional(),
  costs: z
    .string()
    .transform((text) => String(parseSetting(COSTS.label, COSTS, text)))
    .exactOptional(),
});

const thresholdError = 'The threshold must be a number from 0 to 1.';
export const threshold = z.union(
  [z.number({ error: thresholdError }).min(0).max(1), z.literal('auto')],
  thresholdError,
);

// Values are judged by the learner's own description, which also words the message.
export const settings = z.record(z.string(), z.union([z.number(), z.nan(), z.string()]));

const at = z.array(z.strictObject({ column: z.string(), side: z.literal([0, 1]), level: z.string().exactOptional() }));
const forcedQuestion = z.strictObject({
  column: z.string(),
  threshold: z.union([z.number(), z.string()], 'The threshold must be a number.').exactOptional(),
  levels: z.array(z.string()).exactOptional(),
});
const edit = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('prune'), at }),
  z.strictObject({ kind: z.literal('grow'), at }),
  z.strictObject({ kind: z.literal('split'), at, question: forcedQuestion.exactOptional() }),
]);
export const shape = z.strictObject({ cp: z.number().min(0).max(1), edits: z.array(edit) });
