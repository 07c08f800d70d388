import { z } from 'zod';
import type { ColumnInfo } from '$shared/table';
import { termCount, type Coding, type Preparation } from '../../../engine/prepare/preparation';
import { count, f64 } from './form';

const term = z.int().min(-1);

export const preparationSchema: z.ZodType<Preparation> = z.object({
  codings: z.array(
    z.discriminatedUnion('kind', [
      z.object({
        kind: z.literal('number'),
        feature: count,
        log: z.object({ least: z.number(), shift: z.number() }).optional(),
        fill: z.number().nullable(),
        flagged: z.boolean(),
      }),
      z.object({
        kind: z.literal('levels'),
        feature: count,
        terms: count,
        termOf: z.array(term),
        pooled: term,
        missing: term,
      }),
    ]),
  ),
  centres: f64,
  scales: f64,
  loadings: f64.optional(),
  width: count,
});

function fits(coding: Coding, column: ColumnInfo | undefined): boolean {
  if (!column) return false;
  if (coding.kind === 'number') return !coding.log || coding.log.least + coding.log.shift > 0;
  const { termOf, terms } = coding;
  return column.levels.length > 0 && termOf.length === column.levels.length + 1 && termOf.every((own) => own < terms);
}

export function flawInPreparation(
  { codings, centres, scales, loadings, width }: Preparation,
  columns: ColumnInfo[],
): string | null {
  if (!codings.every((coding) => fits(coding, columns[coding.feature])))
    return 'its preparation does not fit its columns';
  const terms = codings.reduce((sum, coding) => sum + termCount(coding), 0);
  const sized =
    centres.length === terms &&
    scales.length === terms &&
    (loadings ? loadings.length === width * terms : width === terms);
  const finite = [centres, scales, loadings ?? []].every((numbers) => numbers.every(Number.isFinite));
  return sized && finite && scales.every((scale) => scale > 0) ? null : 'its preparation is incomplete';
}
