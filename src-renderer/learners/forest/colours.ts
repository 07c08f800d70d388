import { formatNumber } from '$shared/format';
import type { Study } from '$shared/results';
import { classColour } from '../../styles/palette';

/** Rows in groups of one colour: the classes, or fifths of a numeric target from blue through grey to orange. */
export interface Groups {
  entries: { label: string; colour: string }[];
  of(target: number): number;
}

const halfway = (colour: string): string => `color-mix(in oklab, ${colour} 50%, var(--border-strong))`;
const RAMP = [classColour(0), halfway(classColour(0)), 'var(--mark)', halfway(classColour(5)), classColour(5)];

export function groupsOf(study: Study, targets: number[]): Groups {
  if (study.task === 'classification')
    return { entries: study.classes.map((label, code) => ({ label, colour: classColour(code) })), of: (code) => code };
  const sorted = targets.toSorted((a, b) => a - b);
  const tops = [...new Set(RAMP.map((_, fifth) => sorted[Math.ceil(((fifth + 1) * sorted.length) / RAMP.length) - 1]))];
  const last = tops.length - 1;
  return {
    entries: tops.map((top, group) => ({
      label: group > 0 && group === last ? `> ${formatNumber(tops[group - 1])}` : `≤ ${formatNumber(top)}`,
      colour: RAMP[Math.round((group * (RAMP.length - 1)) / (last || 1))],
    })),
    of: (target) => tops.findIndex((top, group) => target <= top || group === last),
  };
}

export const targetText = ({ task, classes }: Study, target: number): string =>
  task === 'classification' ? classes[target] : formatNumber(target);

/** As the grid numbers it. */
export const rowNumber = (row: number): string => formatNumber(row + 1);
