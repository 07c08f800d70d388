import { getContext, setContext } from 'svelte';
import type { SpreadsheetRows } from './spreadsheet';

// Whatever can be copied as a table can go in a workbook. Rendering with a register in the context collects them all.

export interface Registered {
  /** The headings that it stands under, outermost first. */
  headings: string[];
  rows: () => SpreadsheetRows | Promise<SpreadsheetRows>;
}

interface Register {
  headings: string[];
  tables: Registered[];
}

const KEY = Symbol('tables');

export const registerContext = (tables: Registered[]): Map<symbol, Register> =>
  new Map([[KEY, { headings: [], tables }]]);

/** For a component to call as it starts: the tables within it stand under this heading. */
export function headTables(heading: () => string): void {
  const register = getContext<Register | undefined>(KEY);
  if (register) setContext(KEY, { ...register, headings: [...register.headings, heading()] });
}

/** For a component to call as it starts. */
export function registerTable(rows: Registered['rows']): void {
  const register = getContext<Register | undefined>(KEY);
  register?.tables.push({ headings: register.headings, rows });
}
