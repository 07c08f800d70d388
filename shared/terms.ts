import { parsePairs, parseWords, written } from './by-class';
import { orderedPlace, predictorPlace, type Predictors } from './by-column';
import { InputError } from './errors';

// A linear model's extra terms are held as the text that the command line takes: `Age:3, Income:2` for powers, and
// `Age*Income, Home*Job` for interactions.

export const HIGHEST_DEGREE = 25;

export interface Power {
  column: string;
  degree: number;
}

/** Null unless the whole text is columns with their degrees. */
export function parsePowers(text: string): Power[] | null {
  const powers = parseWords(text, 1)?.map(({ names, word }) => ({ column: names[0], degree: Number(word) }));
  return powers?.every(({ degree }) => Number.isInteger(degree) && degree >= 1 && degree <= HIGHEST_DEGREE)
    ? powers
    : null;
}

export const writePowers = (powers: Power[]): string =>
  powers.map(({ column, degree }) => `${written(column)}:${degree}`).join(', ');

export const writePairs = (pairs: string[][]): string => pairs.map((pair) => pair.map(written).join('*')).join(', ');

function refuseRepeats(label: string, entries: string[][]): void {
  const seen = new Set<string>();
  for (const names of entries) {
    const key = JSON.stringify(names.toSorted());
    if (seen.has(key)) throw new InputError(`${label}: "${names.join('" with "')}" is given twice.`);
    seen.add(key);
  }
}

/** The powers in their standard spelling; null if the text is not a list of them. */
export function respellPowers(label: string, text: string): string | null {
  const powers = parsePowers(text);
  refuseRepeats(label, powers?.map(({ column }) => [column]) ?? []);
  return powers && writePowers(powers);
}

export function respellPairs(label: string, text: string): string | null {
  const pairs = parsePairs(text);
  const same = pairs?.find(([first, second]) => first === second);
  if (same) throw new InputError(`${label}: "${same[0]}" is paired with itself. For its square, give it a power of 2.`);
  refuseRepeats(label, pairs ?? []);
  return pairs && writePairs(pairs);
}

/** The degrees that are given, by the place of the predictor. */
export function degreesOf(label: string, text: string, predictors: Predictors): Map<number, number> {
  return new Map(parsePowers(text)?.map(({ column, degree }) => [orderedPlace(label, column, predictors), degree]));
}

/** The places of the predictors of each pair that is named. */
export const pairsOf = (label: string, text: string, predictors: Predictors): number[][] =>
  parsePairs(text)?.map((pair) => pair.map((column) => predictorPlace(label, column, predictors))) ?? [];
