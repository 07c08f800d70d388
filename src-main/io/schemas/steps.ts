import { z } from 'zod';

const column = z.string();
const names = z.array(z.string());

export const formulaStep = z.strictObject({ kind: z.literal('formula'), name: z.string(), formula: z.string() });
export const filterStep = z.strictObject({ kind: z.literal('filter'), formula: z.string() });
export const mergeStep = z.strictObject({
  kind: z.literal('merge'),
  column,
  groups: z.array(z.strictObject({ into: z.string(), levels: names })),
});

/** The steps that change columns, which are all that a model keeps. */
export const columnStep = z.discriminatedUnion('kind', [
  formulaStep,
  mergeStep,
  z.strictObject({ kind: z.literal('order'), column, levels: names }),
  z.strictObject({ kind: z.literal('missing'), column, values: names }),
]);

export const anyStep = z.union([
  columnStep,
  filterStep,
  z.strictObject({ kind: z.literal('deduplicate'), except: names }),
]);
