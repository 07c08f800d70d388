// What was worked out from the data, as a project file holds it.
import { z } from 'zod';
import { LEARNER_KINDS } from '$shared/learners';
import type { ModelResult, Study } from '$shared/results';
import type { Search } from '$shared/search';
import { ROWS, settingOf, type Sweep } from '$shared/sweep/sweep';
import type { TableSummary } from '$shared/table';
import type { TreeView } from '$shared/tree-view';
import { scheme, settings } from '../schemas/choices';
import { anyStep, mergeStep } from '../schemas/steps';
import { details, estimate, measures, metric, number, numbers, pair, text } from './detail-schemas';

const texts = z.array(text);
const place = z.int().min(0);
const side = z.literal([0, 1]);
const columnType = z.enum(['numeric', 'categorical', 'ordinal', 'date', 'text']);
const notices = z.array(z.object({ message: text, column: text.optional(), offersMerge: z.boolean().optional() }));
const start = { skipLines: number, header: z.boolean() };

const columnSummary = z.object({
  name: text,
  type: columnType,
  missing: number,
  distinct: number,
  approximate: z.literal(true).optional(),
  identifier: z.boolean(),
  sources: texts.optional(),
  numbers: z
    .object({
      min: number,
      max: number,
      mean: number,
      deviation: number,
      quartiles: z.tuple([number, number, number]),
      whole: z.boolean(),
      binWidth: number,
      histogram: numbers,
    })
    .optional(),
  levels: z.array(z.object({ name: text, rows: number })).optional(),
});

export const summary: z.ZodType<TableSummary> = z.object({
  rows: place,
  columns: z.array(columnSummary),
  origin: z.object({
    format: z.enum(['text', 'xlsx', 'parquet', 'arff', 'idx']),
    workbook: z.object({ sheets: texts, sheet: text, ...start }).optional(),
  }),
  dialect: z.object({ encoding: text, separator: text, decimal: z.enum(['.', ',']), ...start }).optional(),
  notices,
  steps: z.array(z.object({ step: anyStep, uses: texts, outcome: text, error: text.optional() })).optional(),
  alike: z.array(mergeStep).optional(),
  fingerprint: text,
});

export const study: z.ZodType<Study> = z.object({
  target: text,
  task: z.enum(['classification', 'regression']),
  classes: texts,
  learnedClasses: place.optional(),
  positive: place.optional(),
  namedPositive: place.optional(),
  predictors: texts,
  levels: numbers,
  weight: text.optional(),
  costs: z.array(numbers).optional(),
  learningRows: place,
  testRows: place,
  scheme,
  folds: place,
  heldOutRatio: number,
  splitRows: z.array(z.object({ kept: number, heldOut: number })),
  units: number.optional(),
  notices,
});

const measured = z.object({ rows: number, metrics: measures, byClass: z.array(measures).optional() });
const figures = measured.extend({
  confusion: z.array(numbers).optional(),
  scatter: z.object({ actual: numbers, predicted: numbers }).optional(),
});
const heldOut = { cv: figures.nullable(), splits: z.array(measured.extend({ share: number })) };

const decision = z.object({
  costs: z.array(numbers).optional(),
  asked: z.union([number, z.literal('auto')]).optional(),
  threshold: number.optional(),
  counts: z.object({ totals: numbers, above: z.array(numbers) }).optional(),
});

const intervals = z.object({
  rule: z.object({
    level: number,
    spread: z.object({ at: numbers, sizes: numbers }),
    below: number,
    above: number,
    nonNegative: z.boolean(),
  }),
  test: z.object({ coverage: estimate, meanWidth: number }).nullable(),
});

export const result: z.ZodType<ModelResult> = z.object({
  settings,
  learning: figures,
  ...heldOut,
  test: figures.nullable(),
  fitSeconds: number,
  bytes: number,
  details,
  tuned: z.literal(true).optional(),
  members: z.object({ trees: number, perStep: number }).optional(),
  decision: decision.optional(),
  intervals: z.array(intervals).optional(),
});

const question = z.union([
  z.object({ column: place, threshold: number, gap: pair, lowSide: side }),
  z.object({ column: place, levels: z.tuple([numbers, numbers]) }),
]);
const nodeFigures = z.object({
  rows: number,
  prediction: number,
  risk: number,
  deviation: number.optional(),
  mix: z.array(pair).optional(),
  probabilities: z.array(number).optional(),
});
const split = z.object({
  children: z.tuple([place, place]),
  question,
  gain: number.optional(),
  missing: number,
  surrogates: z.array(z.object({ question, agreement: number })),
  majority: side,
  forced: z.boolean().optional(),
});

/** A walk up or down a tree whose links went round would never end. */
const isTree = ({ columns, nodes }: TreeView): boolean =>
  nodes.every(
    ({ parent, split }, node) =>
      (node === 0 ? parent === -1 : parent < node && nodes[parent]?.split?.children.includes(node)) &&
      (!split ||
        (split.children[0] !== split.children[1] &&
          split.children.every((child) => nodes[child]?.parent === node) &&
          [split, ...split.surrogates].every(({ question }) => question.column < columns.length))),
  );

export const tree: z.ZodType<TreeView> = z
  .object({
    columns: z.array(z.object({ name: text, type: columnType, levels: texts })),
    nodes: z
      .array(nodeFigures.extend({ parent: z.int(), split: split.optional(), test: nodeFigures.optional() }))
      .min(1),
    learnsMissing: z.boolean().optional(),
  })
  .refine(isTree);

const errors = z.object({ ...heldOut, value: number, spread: number });
const step = z.object({
  value: z.union([number, text]),
  settings,
  measured: z.object({ rows: number, training: errors, validation: errors }).optional(),
  skipped: text.optional(),
});

export const sweep: z.ZodType<Sweep> = z
  .object({ kind: z.enum(LEARNER_KINDS), over: text, metric, steps: z.array(step), own: step, note: text.nullable() })
  .refine(({ kind, over }) => over === ROWS || settingOf(kind, over)?.label);

export const search: z.ZodType<Search> = z.object({
  budget: number,
  seconds: number,
  doing: text.nullable(),
  learners: z.array(
    z.object({
      kind: z.enum(LEARNER_KINDS),
      fate: z.enum(['waiting', 'kept', 'behind', 'slow', 'unsuited', 'failed']),
      tried: number,
      dropped: number,
      reason: text.optional(),
    }),
  ),
  logTarget: z.boolean(),
  combined: z.boolean(),
});
