import { parseWords, written } from './by-class';
import { InputError } from './errors';
import type { ColumnInfo } from './table';

// Monotone constraints are held as the text that the command line takes, `Income:up, Age:down`, as in by-class.ts.

export interface Constraint {
  column: string;
  direction: 'up' | 'down';
}

/** Null unless the whole text is constraints. */
export function parseConstraints(text: string): Constraint[] | null {
  const constraints = parseWords(text, 1)?.map(({ names, word }) => ({
    column: names[0],
    direction: word.toLowerCase(),
  }));
  return constraints?.every((own): own is Constraint => ['up', 'down'].includes(own.direction)) ? constraints : null;
}

export const writeConstraints = (constraints: Constraint[]): string =>
  constraints.map(({ column, direction }) => `${written(column)}:${direction}`).join(', ');

export const hasOrder = ({ type }: Pick<ColumnInfo, 'type'>): boolean => type !== 'categorical' && type !== 'text';

/** What a constraint holds to its direction. Of two classes it is the second, whose log-odds boosting adds up. */
export const constrainedFigure = (classes: string[]): string =>
  classes.length > 0 ? `the probability of "${classes[1]}"` : 'the prediction';

export type Predictors = Omit<ColumnInfo, 'levels'>[];

/** The place of a column that a setting names. */
export function predictorPlace(label: string, column: string, predictors: Predictors): number {
  const place = predictors.findIndex(({ name }) => name === column);
  if (place < 0) throw new InputError(`${label}: there is no predictor "${column}".`);
  return place;
}

/** The same, for a setting that needs the column to have an order. */
export function orderedPlace(label: string, column: string, predictors: Predictors): number {
  const place = predictorPlace(label, column, predictors);
  if (!hasOrder(predictors[place]))
    throw new InputError(`${label}: "${column}" has no order. Choose a column of numbers, dates or ordered levels.`);
  return place;
}

/** By predictor: 1 for up, -1 for down and 0 where it is free. `classes` is 0 for regression. */
export function directionsOf(label: string, text: string, predictors: Predictors, classes: number): number[] {
  const constraints = parseConstraints(text) ?? [];
  if (constraints.length > 0 && classes > 2)
    throw new InputError(`${label}: these need a target of numbers or of two classes, and this one has ${classes}.`);
  const directions = predictors.map(() => 0);
  for (const { column, direction } of constraints)
    directions[orderedPlace(label, column, predictors)] = direction === 'up' ? 1 : -1;
  return directions;
}
