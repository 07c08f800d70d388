// What a model file lacks for the fit to be taken up again: one line of JSON, and then its arrays.
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import type { Predicted } from '../../engine/validation/evaluate';
import { writeWhole } from '../files';
import { f64, i32 } from '../model/forms/form';
import { pack, unpack } from '../model/packing';

export const modelPath = (saved: string): string => `${saved}.model`;
export const fitPath = (saved: string): string => `${saved}.fit`;

export interface FitRest {
  /** The fit's own, which a threshold or the project's costs take the place of in the model file. */
  costs?: number[][];
  /** Where it was fitted on one sample. */
  rows?: Int32Array;
  /** The held-out predictions, by split. */
  folds?: Predicted[];
}

const costs = z.array(z.array(z.number())).optional();
const fitRest: z.ZodType<FitRest> = z.object({
  costs,
  rows: i32.optional(),
  folds: z.array(z.object({ rows: i32, predictions: f64, costs })).optional(),
});

export function saveFitRest(path: string, rest: FitRest): Promise<void> {
  const { json, arrays } = pack(rest);
  return writeWhole(path, [`${json}\n`, ...arrays]);
}

export async function loadFitRest(path: string): Promise<FitRest> {
  const bytes = await readFile(path);
  const end = bytes.indexOf('\n');
  return fitRest.parse(unpack(JSON.parse(bytes.toString('utf8', 0, end)), bytes.subarray(end + 1)));
}
