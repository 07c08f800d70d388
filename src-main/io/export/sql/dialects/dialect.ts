import type { Stage } from '../stages';
import type { TreeTable } from '../tree-table';

/** What the query calls a row of the user's table. */
export const ROW = 'coppice_row';

export interface Query {
  /** Quoted. */
  table: string;
  stages: Stage[];
  /** Each is a column of the last stage. */
  outputs: { name: string; column: string; type: 'number' | 'text' }[];
}

/** Makes a column of an expression, which is then worked out once, and returns its name. */
export type Define = (sql: string) => string;

/** How trees are walked where they are held as lists of numbers. Lists count from 1. */
export interface Walker {
  /** A list of the leaf that the row reaches in each tree. `cells` is by the table's features. */
  leaves(table: TreeTable, cells: string[], define: Define): string;
  /** A list of each leaf's entry in `numbers`. */
  lookUp(leaves: string, numbers: number[], define: Define): string;
  item(list: string, place: number): string;
  total(list: string, first: number, count: number): string;
}

/** All that differs between engines. Arguments and results are SQL, unless their type says otherwise. */
export interface Dialect {
  /** The oldest version that has all the functions used. */
  needs: string;
  mostColumns: number;
  types: { number: string; text: string };
  /** A double, never an integer or an exact decimal. */
  number(value: number): string;
  text(value: string): string;
  /** The name of a table or column, from its parts as users wrote them. */
  name(...parts: string[]): string;
  functions: Record<'least' | 'greatest' | 'trim' | 'find', string>;
  /** Whether `lower` always knows more than A to Z. */
  lowersAllLetters: boolean;
  right(text: string, count: number): string;
  hasDigit(text: string): string;
  /** NULL for a text that is no number. `cell` is what the text was cast from. */
  asNumber(text: string, cell?: string): string;
  /** Milliseconds since 1970, of a text that starts as 2024-01-31. */
  asTime(text: string): string;
  /** Stops the query. Its type is a number. */
  fail(message: string): string;
  /** The least answer at or under which `half` of the say lies. */
  median(votes: { answer: string; say: string }[], half: string): string;
  /** Absent where nested CASE suits trees of any size. */
  walker?: Walker;
  query(query: Query): string;
}

/** JavaScript's shortest text that reads back as the same double, with a point or an exponent. */
export const realText = (value: number): string => String(value).replace(/^-?\d+$/, '$&.0');

export const quotedName = (...parts: string[]): string =>
  parts.map((part) => `"${part.replaceAll('"', '""')}"`).join('.');

export const hexOf = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Control characters are made by the function `character`, so that no editor or client changes them. */
export function splicedText(value: string, character: string): string {
  const parts = value
    .split(/(\p{Cc})/u)
    .map((part, place) => (place % 2 ? `${character}(${part.charCodeAt(0)})` : `'${part.replaceAll("'", "''")}'`))
    .filter((part, _, all) => part !== "''" || all.length === 1);
  return parts.length > 1 ? `(${parts.join(' || ')})` : parts[0];
}

export const medianOfRows: Dialect['median'] = (votes, half) =>
  [
    '(SELECT min(column1) FROM (SELECT column1, sum(column2) OVER (ORDER BY column1) AS passed FROM (VALUES',
    votes.map(({ answer, say }) => `(${answer}, ${say})`).join(',\n'),
    `) AS votes) AS ranked WHERE passed >= ${half})`,
  ].join('\n');
