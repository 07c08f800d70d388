// How many rows a study can take on within the memory of a job.
import type { Design } from '$shared/analysis';
import { InputError } from '$shared/errors';
import { counted, formatFixed } from '$shared/format';
import { splitCount, splitsPerDeal } from '$shared/schemes';

/** What splits, figures and curves take each time that a row is judged, and then for each number predicted of it. */
const ROW_BYTES = 100;
const OUTPUT_BYTES = 24;
/** Fits go on meanwhile, and may take all of a job's memory. */
const JUDGING_SHARE = 0.25;
/** Some of what a fit has used is not freed at once. */
const AFTER_FIT_SHARE = 0.75;
/** The list of rows lies in the memory that a table on disk leaves unused. */
const LIST_SHARE = 0.8;

const REMEDY = 'Raise the memory budget';

/**
 * The most rows whose predictions can be held and judged, given how often the design predicts each. Without a design,
 * one model is judged once its fit has ended.
 */
export function judgedRows(memory: number, outputs: number, design?: Pick<Design, 'scheme' | 'folds'>): number {
  const rowBytes = ROW_BYTES + OUTPUT_BYTES * outputs;
  if (!design) return Math.floor((AFTER_FIT_SHARE * memory) / rowBytes);
  const { scheme } = design;
  const folds = splitCount(scheme, design.folds);
  const heldOut = (folds / splitsPerDeal({ scheme, folds })) * (scheme.kind === 'random' ? scheme.share : 1);
  return Math.floor((JUDGING_SHARE * memory) / (rowBytes * (1 + heldOut)));
}

export function checkListable(rows: number, memory: number, which: string): void {
  const most = Math.floor((LIST_SHARE * memory) / Int32Array.BYTES_PER_ELEMENT);
  if (rows <= most) return;
  throw new InputError(
    `There are ${counted(rows, 'row')} in ${which}, and the memory budget allows ${formatFixed(most, 0)}. ${REMEDY}.`,
  );
}

export const sampleNotice = (what: string, sample: number, rows: number): string =>
  `${what} an even sample of ${formatFixed(sample, 0)} of the ${counted(rows, 'row')}, to stay within memory. ${REMEDY} to use more.`;
