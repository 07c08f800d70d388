import type { TestSplit } from './analysis';
import type { Step } from './shaping';

export type FindingKind =
  'leak' | 'row-number' | 'duplicates' | 'missingness' | 'shift' | 'rare-classes' | 'identifier' | 'constant';

/** Gravest first. A grave finding means that the models' figures are probably not to be believed. */
export const SEVERITIES = ['grave', 'warning', 'note'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** A change of the design or the steps. All the parts that are present apply together. */
export interface Remedy {
  label: string;
  /** For all of the finding's columns. */
  role?: 'predictor' | 'ignored';
  step?: Step;
  test?: TestSplit;
}

/** A few bars. Each has a value for each of `series`. */
export interface Picture {
  title: string;
  unit: 'share' | 'rows';
  /** Names for a legend, where there are two. */
  series?: [string, string];
  bars: { label: string; values: number[] }[];
}

/** The numbers behind a finding, for scripts. Shares are fractions. */
interface Evidence {
  /** The rows that were looked at, which may be a sample. */
  rows?: number;
  /** The share of a guess's error that the column alone removes. */
  explained?: number;
  /** The rows that the finding is about, their share, and the share that it is compared with. */
  count?: number;
  share?: number;
  expected?: number;
  /** A bound on the chance of so large a gap, corrected for all the comparisons made. */
  p?: number;
}

/** Something about the data that can mislead a model, or whoever reads its figures. It quotes no row. */
export interface Finding {
  kind: FindingKind;
  severity: Severity;
  columns: string[];
  title: string;
  /** The evidence in words, and why it matters. */
  message: string;
  evidence: Evidence;
  picture?: Picture;
  remedy?: Remedy;
}

export interface Health {
  status: 'checking' | 'stopped' | 'done';
  /** Gravest first. */
  findings: Finding[];
  /** Why it stopped. */
  error?: string;
}

export const leaveOut = (columns: number): Remedy => ({
  label: columns === 1 ? 'Leave it out' : 'Leave them out',
  role: 'ignored',
});
