import { z } from 'zod';
import { InputError } from '$shared/errors';
import { LONGEST_ROUND_SECONDS } from '$shared/importance';
import { LEARNER_KINDS } from '$shared/learners';
import type { MainCalls } from '$shared/protocol';
import { REPORT_FORMATS, reportChoices } from '$shared/report';
import { LEAST_MEMORY } from '$shared/resources';
import { REASON_COUNTS } from '$shared/scoring';
import { SEARCH_SECONDS } from '$shared/search';
import { CANDIDATE_PAGE } from '$shared/studio';
import { designChange, importOptions, path, settings, shape, threshold, wholeNumber } from '../../io/schemas/choices';
import { filterStep, formulaStep } from '../../io/schemas/steps';
import { EXPORT_ARGUMENTS } from './export';
import { LAB_ARGUMENTS } from './lab';

/** Keeps a page of the grid within what one message should carry. */
const PAGE_CELLS = 200_000;

const id = z.string();
const place = z.int().min(0);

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
  level: z.number().optional(),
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
  openProject: z.tuple([path]),
  saveProject: z.tuple([path.optional()]),
  embedData: z.tuple([z.boolean()]),
  locateData: z.tuple([path]),
  acceptChangedData: z.tuple([]),
  recoverProject: z.tuple([z.uuid()]),
  discardProject: z.tuple([z.uuid()]),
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
  ...EXPORT_ARGUMENTS,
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
