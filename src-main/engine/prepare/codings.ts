import { MOST_CODED_LEVELS } from '$shared/extent';
import { sumOf } from '$shared/numbers';
import { weightedQuantile } from '../table/quantile';
import { logOf } from './encode';
import type { Coding, NumberCoding } from './preparation';

export interface CodingOptions {
  scale: boolean;
  /** For `coefficients` a category's commonest level has no term. For `distances` every level has one, left at 0 and 1. */
  use: 'coefficients' | 'distances';
  logColumns?: 'none' | 'skewed';
  rareLevels?: number;
}

/** A coding, and the mean and the standard deviation of each of its terms over the rows, by weight. */
export interface Learned {
  coding: Coding;
  means: number[];
  deviations: number[];
}

/** One feature's cells, and their weights where they differ. */
export interface Cells {
  cells: Float64Array;
  weights: Float64Array | undefined;
}

const LEAST_SKEWNESS = 1;
/** Fewer rows of rare levels than this say nothing about levels to come. */
const TRUSTED_POOL = 20;

const indicatorDeviation = (share: number): number => Math.sqrt(share * (1 - share));

/** Of the cells that are present. */
function describe({ cells, weights }: Cells): { mean: number; present: number; absent: number; varies: boolean } {
  const first = cells.find((cell) => cell === cell) ?? 0;
  let sum = 0;
  let present = 0;
  let absent = 0;
  let distance = 0;
  for (let i = 0; i < cells.length; i++) {
    const weight = weights ? weights[i] : 1;
    const offset = cells[i] - first;
    if (offset !== offset) absent += weight;
    else {
      sum += weight * offset;
      present += weight;
      distance += Math.abs(offset);
    }
  }
  return { mean: first + sum / present, present, absent, varies: distance > 0 };
}

/** The weighted sum of the squares, or the cubes, of the present cells' distances from `mean`. */
function moment({ cells, weights }: Cells, mean: number, power: 2 | 3): number {
  let sum = 0;
  for (let i = 0; i < cells.length; i++) {
    const gap = cells[i] - mean;
    if (gap === gap) sum += (weights ? weights[i] : 1) * gap * gap * (power === 3 ? gap : 1);
  }
  return sum;
}

function areWhole(cells: Float64Array): boolean {
  for (let i = 0; i < cells.length; i++) if (cells[i] > Math.floor(cells[i])) return false;
  return true;
}

function skewness(column: Cells): number {
  const { mean, present } = describe(column);
  return moment(column, mean, 3) / present / (moment(column, mean, 2) / present) ** 1.5;
}

/**
 * How to take the logarithm of cells that are never negative. With zeros it is shifted by a small one of the other
 * cells, which unlike a shift of 1 does not depend on the units.
 */
export function logarithmFor(cells: Float64Array): NonNullable<NumberCoding['log']> | null {
  const least = cells.reduce((low, cell) => (cell < low ? cell : low), Infinity);
  if (least > 0) return { least, shift: 0 };
  const positive = cells.filter((cell) => cell > 0);
  if (least < 0 || positive.length === 0) return null;
  return { least, shift: weightedQuantile(positive, new Float64Array(positive.length).fill(1), 0.1) };
}

/** The logarithm, where it takes away at least a tenth of a long upper tail's skewness. */
function unskewed(column: Cells): { column: Cells; log?: NumberCoding['log'] } {
  const before = skewness(column);
  const log = before > LEAST_SKEWNESS && logarithmFor(column.cells);
  if (!log) return { column };
  const logged = { ...column, cells: column.cells.map((cell) => logOf(cell, log)) };
  return Math.abs(skewness(logged)) < 0.9 * before ? { column: logged, log } : { column };
}

export function learnNumber(feature: number, raw: Cells, { logColumns, scale, use }: CodingOptions): Learned | null {
  const { column, log } = logColumns === 'skewed' ? unskewed(raw) : { column: raw, log: undefined };
  const { mean, present, absent, varies } = describe(column);
  const flagged = absent > 0 && present > 0;
  if (!varies && !flagged) return null;
  // Whole numbers stay whole, so that a learner can keep pixels as bytes.
  const whole = use === 'distances' && !scale && areWhole(column.cells);
  const fill = whole ? Math.round(mean) : mean;
  const total = present + absent;
  const learned: Learned = {
    coding: { kind: 'number', feature, ...(log && { log }), fill: varies ? fill : null, flagged },
    means: varies ? [mean + ((fill - mean) * absent) / total] : [],
    deviations: varies ? [Math.sqrt(moment(column, mean, 2) / total)] : [],
  };
  if (flagged) {
    learned.means.push(absent / total);
    learned.deviations.push(indicatorDeviation(absent / total));
  }
  return learned;
}

/** Missing cells are a level of their own. What the rows do not hold goes with the rare levels, or else with the commonest. */
export function learnLevels(
  feature: number,
  levels: number,
  { cells, weights }: Cells,
  { rareLevels = 1, use }: CodingOptions,
): Learned | null {
  const counts = new Int32Array(levels + 1);
  const totals = new Float64Array(levels + 1);
  for (let i = 0; i < cells.length; i++) {
    const level = cells[i] < levels ? cells[i] : levels;
    counts[level]++;
    totals[level] += weights ? weights[i] : 1;
  }
  const seen = [...counts.keys()].filter((level) => counts[level] > 0).sort((a, b) => counts[b] - counts[a]);
  let kept = seen.filter((level, rank) => rank === 0 || (counts[level] >= rareLevels && rank < MOST_CODED_LEVELS));
  // A lone rare level has nothing to be pooled with, and keeps its name.
  if (kept.length === seen.length - 1) kept = seen;
  if (seen.length < 2) return null;

  const named = kept.slice(use === 'coefficients' ? 1 : 0).sort((a, b) => a - b);
  const pooled = kept.length < seen.length ? named.length : -1;
  const pooledRows = kept.reduce((rest, level) => rest - counts[level], cells.length);
  const termOf = Array<number>(levels + 1).fill(pooledRows >= TRUSTED_POOL ? pooled : named.indexOf(seen[0]));
  for (const level of seen) termOf[level] = pooled;
  termOf[seen[0]] = -1;
  named.forEach((level, term) => (termOf[level] = term));

  const terms = named.length + +(pooled >= 0);
  const total = sumOf(totals);
  const means = Array<number>(terms).fill(0);
  for (const level of seen) if (termOf[level] >= 0) means[termOf[level]] += totals[level] / total;
  return {
    coding: { kind: 'levels', feature, terms, termOf, pooled, missing: named.indexOf(levels) },
    means,
    deviations: means.map(indicatorDeviation),
  };
}
