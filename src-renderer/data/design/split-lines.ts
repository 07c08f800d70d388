import { counted } from '$shared/format';
import type { Study } from '$shared/results';
import { splitsPerDeal } from '$shared/schemes';

/** A stretch of the learning rows, as shares of them. */
interface Stretch {
  start: number;
  width: number;
}

export interface SplitLine {
  label: string;
  /** The rows and their counts, in words. */
  title: string;
  /** The share of the rows, from the left, that the split uses at all. */
  reach: number;
  heldOut: Stretch[];
  startsDeal: boolean;
}

/** A deal after the first falls anywhere in the rows, which is drawn as this many scattered pieces. */
const PIECES = 12;

/** Looks random, and is the same each time. */
const scatter = (seed: number): number => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;

/** The stretch once in each piece, turned round by an amount that all of a deal's splits share, so that they still tile it. */
function scattered({ start, width }: Stretch, deal: number): Stretch[] {
  return Array.from({ length: PIECES }, (_, piece) => {
    const from = (start + scatter(1 + deal * PIECES + piece)) % 1;
    return [
      { start: (piece + from) / PIECES, width: Math.min(width, 1 - from) / PIECES },
      { start: piece / PIECES, width: (from + width - 1) / PIECES },
    ];
  })
    .flat()
    .filter((stretch) => stretch.width > 0);
}

export function labelOf(study: Study, split: number): string {
  const perDeal = splitsPerDeal(study);
  const [deal, place] = [Math.floor(split / perDeal) + 1, (split % perDeal) + 1];
  const { kind } = study.scheme;
  if (kind === 'repeated' || kind === 'halves')
    return `Repeat ${deal}, ${kind === 'halves' ? 'half' : 'fold'} ${place}`;
  return `${kind === 'random' || kind === 'time' ? 'Split' : 'Fold'} ${split + 1}`;
}

export function lineOf(study: Study, split: number): SplitLine {
  const { scheme, splitRows, learningRows } = study;
  const [deal, place] = [Math.floor(split / splitRows.length), split % splitRows.length];
  const { kept, heldOut } = splitRows[place];
  const before = scheme.kind === 'time' ? kept : splitRows.slice(0, place).reduce((sum, own) => sum + own.heldOut, 0);
  const stretch = { start: before / learningRows, width: heldOut / learningRows };
  return {
    label: labelOf(study, split),
    title: `Learns from ${counted(kept, 'row')}, and is judged on ${counted(heldOut, 'row')}`,
    reach: (kept + heldOut) / learningRows,
    heldOut: deal > 0 || scheme.kind === 'random' ? scattered(stretch, deal) : [stretch],
    startsDeal: deal > 0 && place === 0 && splitRows.length > 1,
  };
}
