import { z } from 'zod';
import { DESIGN_LIMITS } from '$shared/analysis';
import { COSTS } from '$shared/decisions';
import { InputError } from '$shared/errors';
import { formatFixed, formatPercent } from '$shared/format';
import { LONGEST_ROUND_SECONDS } from '$shared/importance';
import { LEARNER_KINDS } from '$shared/learners';
import type { MainCalls } from '$shared/protocol';
import { REPORT_FORMATS, reportChoices } from '$shared/report';
import { parseSetting } from '$shared/settings';
import { LEAST_MEMORY } from '$shared/resources';
import { REASON_COUNTS } from '$shared/scoring';
import { SEARCH_SECONDS } from '$shared/search';
import { CANDIDATE_PAGE } from '$shared/studio';
import { anyStep, filterStep, formulaStep } from '../io/step-schema';
import { LAB_ARGUMENTS } from './lab';

/** Keeps a page of the grid within what one message should carry. */
const PAGE_CELLS = 200_000;

function wholeNumber(name: string, { min, max }: { min: number; max: number }): z.ZodNumber {
  const error = `${name} must be a whole number from ${formatFixed(min, 0)} to ${formatFixed(max, 0)}.`;
  return z.int({ error }).min(min).max(max);
}

function share(name: string, { min, max }: { min: number; max: number }): z.ZodNumber {
  const error = `${name} must be from ${formatPercent(min, 0)} to ${formatPercent(max, 0)}.`;
  return z.number({ error }).min(min).max(max);
}

const id = z.string();
const path = z.string().min(1, 'That is not a file on this computer.');
const place = z.int().min(0);

const importOptions = z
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
const scheme = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('folds') }),
  z.object({ kind: z.literal(['repeated', 'halves']), repeats }),
  z.object({ kind: z.literal('random'), repeats, share: share('The held-out share', DESIGN_LIMITS.heldOutShare) }),
  z.object({ kind: z.literal(['groups', 'time']), column: z.string() }),
]);

const designChange = z.strictObject({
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
const threshold = z.union([z.number({ error: thresholdError }).min(0).max(1), z.literal('auto')], thresholdError);

const gridRange = z
  .strictObject({ rowStart: place, rowEnd: place, columnStart: place, columnEnd: place })
  .refine(
    (range) => range.rowStart <= range.rowEnd && range.columnStart <= range.columnEnd,
    'The range runs backwards.',
  )
  .refine(
    (range) => (range.rowEnd - range.rowStart) * (range.columnEnd - range.columnStart) <= PAGE_CELLS,
    'That is too many cells for one page.',
  );

// Values are judged by the learner's own description, which also words the message.
const settings = z.record(z.string(), z.union([z.number(), z.nan(), z.string()]));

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
const shape = z.strictObject({ cp: z.number().min(0).max(1), edits: z.array(edit) });
const node = z.strictObject({ shape: shape.nullable(), path: z.string().regex(/^[01]*$/) });

const judgedSet = z.enum(['cv', 'test']);
const between = { from: z.number(), to: z.number() };
const rowChoice = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.enum(['cell', 'point']), actual: z.number(), predicted: z.number() }),
  z.strictObject({ kind: z.literal('probability'), positive: place, ...between }),
  z.strictObject({ kind: z.enum(['prediction', 'residual']), ...between }),
  z.strictObject({ kind: z.literal('error'), from: z.number() }),
  z.strictObject({ kind: z.literal('subgroup'), column: z.string(), group: place }),
]);

const varied = z.array(z.string()).min(1).max(2);
const reasonsView = z.strictObject({ output: place, scale: z.enum(['prediction', 'score']), thorough: z.boolean() });

const modelReference = z.union([z.strictObject({ id }), z.strictObject({ path })]);
const tableSource = z.strictObject({ path, options: importOptions });
const outputs = z.strictObject({
  probabilities: z.boolean(),
  intervals: z.boolean(),
  reasons: wholeNumber('The number of reasons', REASON_COUNTS),
});

const ARGUMENTS: { [Name in keyof MainCalls]: z.ZodType<Parameters<MainCalls[Name]>> } = {
  state: z.tuple([]),
  openFile: z.tuple([path]),
  projectPlace: z.tuple([z.string()]),
  undo: z.tuple([]),
  redo: z.tuple([]),
  openPasted: z.tuple([z.string()]),
  openSample: z.tuple([id]),
  returnToWaiting: z.tuple([]),
  setImportOptions: z.tuple([importOptions]),
  page: z.tuple([gridRange]),
  tryFormula: z.tuple([z.union([formulaStep, filterStep]), place]),
  setDesign: z.tuple([designChange]),
  checkHealth: z.tuple([]),
  setPositive: z.tuple([z.string()]),
  addModel: z.tuple([z.enum(LEARNER_KINDS)]),
  copyModel: z.tuple([id]),
  changeModel: z.tuple([id, z.strictObject({ name: z.string(), settings, set: settings }).partial()]),
  setThreshold: z.tuple([id, threshold.nullable()]),
  removeModel: z.tuple([id]),
  run: z.tuple([z.array(id).optional()]),
  sweep: z.tuple([z.array(id).min(1, 'Choose a model to sweep.'), z.string(), z.string()]),
  useSweptValue: z.tuple([id, z.string(), z.union([z.number(), z.string()])]),
  findBest: z.tuple([wholeNumber('The seconds to search for', SEARCH_SECONDS)]),
  endJob: z.tuple([id]),
  tree: z.tuple([id]),
  memberTree: z.tuple([id, place]),
  grownTree: z.tuple([id]),
  editedTree: z.tuple([id, shape]),
  competition: z.tuple([id, node]),
  profile: z.tuple([id, node, place]),
  candidates: z
    .tuple([id, node, place, place, place])
    .refine(([, , , start, end]) => end - start <= CANDIDATE_PAGE, 'That is too many candidates for one page.'),
  nodePage: z.tuple([id, node, gridRange]),
  setDraft: z.tuple([id, shape.nullable()]),
  moveDraft: z.tuple([id, z.literal([-1, 1])]),
  keepTree: z.tuple([id, shape]),
  stability: z.tuple([id, place]),
  curves: z.tuple([z.array(id).min(1), z.strictObject({ set: judgedSet, positive: place })]),
  subgroups: z.tuple([z.array(id).min(1), judgedSet, z.string()]),
  chosenRows: z.tuple([id, judgedSet, rowChoice, gridRange]),
  importance: z.tuple([
    id,
    z.strictObject({ loss: z.enum(['squared', 'plain']), ofClass: place.nullable() }),
    z.number().min(0).max(LONGEST_ROUND_SECONDS),
  ]),
  worstRows: z.tuple([id]),
  openRow: z.tuple([id, place]),
  whatIf: z.tuple([
    z.array(id).min(1),
    place,
    z.array(z.strictObject({ column: z.string(), value: z.union([z.number(), z.string(), z.null()]) })),
  ]),
  endWhatIf: z.tuple([]),
  dependence: z.tuple([id, varied, place]),
  interactions: z.tuple([id, z.array(z.string()).min(2), place]),
  fitted: z.tuple([z.array(id).min(1), varied, place.nullable()]),
  rowReasons: z.tuple([id, place, reasonsView.extend({ output: place.nullable() })]),
  reasonsSummary: z.tuple([id, reasonsView]),
  treePath: z.tuple([id, place, place, place]),
  measurePermutation: z.tuple([id]),
  proximities: z.tuple([id]),
  neighbours: z.tuple([id, place]),
  matchFile: z.tuple([modelReference, tableSource.nullable()]),
  score: z.tuple([modelReference, tableSource, path, outputs]),
  saveModel: z.tuple([id, path]),
  ...LAB_ARGUMENTS,
  storage: z.tuple([]),
  setLimits: z.tuple([z.strictObject({ memory: z.int().min(LEAST_MEMORY).nullish(), cache: z.boolean().optional() })]),
  clearCache: z.tuple([]),
  addView: z.tuple([
    z.strictObject({ view: id, title: z.string(), modelIds: z.array(id), data: z.string(), holdsRows: z.boolean() }),
  ]),
  command: z.tuple([id.nullable()]),
  testSheets: z.tuple([]),
  removeView: z.tuple([id]),
  setReport: z.tuple([reportChoices.partial()]),
  reportData: z.tuple([]),
  saveReport: z.tuple([z.string(), z.enum(REPORT_FORMATS)]),
  reportToPrint: z.tuple([]),
};

/** The same calls, each refusing arguments that are not as the protocol says. */
export function withCheckedArguments(calls: MainCalls): MainCalls {
  const checked = Object.entries(ARGUMENTS).map(([name, schema]) => {
    const call = calls[name as keyof MainCalls] as (...args: unknown[]) => unknown;
    const check = (...args: unknown[]): unknown => {
      const parsed = schema.safeParse(args);
      if (!parsed.success) throw new InputError(parsed.error.issues[0].message);
      return call(...parsed.data);
    };
    return [name, check];
  });
  // With no prototype, a message cannot call `constructor` or the like.
  return Object.assign(Object.create(null) as MainCalls, Object.fromEntries(checked) as unknown);
}
