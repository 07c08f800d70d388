import { InputError } from '$shared/errors';
import type { FilterStep, FormulaStep, FormulaTrial, Step } from '$shared/shaping';
import { defineTask, type TaskContext } from '../run';
import { BLOCK_ROWS, cellAt, type Column, type Table } from '../table/table';
import { Draft } from './draft';
import { FormulaError } from './formula/parse';
import { frameOf } from './frame';
import { operationOf } from './operations';

const EXAMPLES = 6;
const SHOWN_COLUMNS = 5;

/** The first rows, but with the first of each different outcome among them, so that an example of each shows. */
function exampleRows(results: Float64Array): number[] {
  const rows = new Set([results.findIndex(Number.isNaN)].filter((row) => row >= 0));
  const seen = new Set<number>();
  for (let row = 0; row < results.length && rows.size < EXAMPLES; row++)
    if (seen.size < seen.add(results[row]).size) rows.add(row);
  for (let row = 0; row < results.length && rows.size < EXAMPLES; row++) rows.add(row);
  return [...rows].sort((a, b) => a - b);
}

/** Tries a step on the table's first block, after the steps `before` it. */
export function tryFormula(
  { table, before, step }: { table: Table; before: Step[]; step: FormulaStep | FilterStep },
  context: TaskContext,
): FormulaTrial {
  const top = table.columns.map((column) => ({ ...column, blocks: column.blocks.slice(0, 1) }));
  const draft = new Draft({ rows: Math.min(table.rows, BLOCK_ROWS), columns: top }, context);
  for (const earlier of before) {
    try {
      draft.apply(earlier);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  try {
    const { makes, compute, uses, notes } = operationOf(step, draft.columns);
    const used = draft.columns
      .filter(({ name }) => uses.includes(name))
      .map((column) => draft.finish(column, (names) => ({ names, levels: column.levels })));
    const results = compute(frameOf({ rows: draft.keptRows, columns: used }, 0));
    const result: Column = { name: '', type: 'numeric', levels: [], ...makes, blocks: [results] };
    const shown = used.slice(0, SHOWN_COLUMNS);
    const examples = exampleRows(results).map((row) =>
      [...shown, result].map(({ blocks, levels }) => {
        const cell = cellAt(blocks, row);
        return Number.isNaN(cell) ? null : (levels[cell] ?? cell);
      }),
    );
    return {
      type: result.type,
      uses: shown.map(({ name, type }) => ({ name, type })),
      examples,
      rows: results.length,
      whole: table.rows <= BLOCK_ROWS,
      missing: results.filter(Number.isNaN).length,
      kept: results.filter((cell) => cell === 1).length,
      notes: notes.map(({ message }) => message),
    };
  } catch (error) {
    if (error instanceof FormulaError) return { error: error.reason, ...error.span };
    if (error instanceof InputError) return { error: error.message, start: 0, end: 0 };
    throw error;
  }
}

export const tryFormulaTask = defineTask('tryFormula', tryFormula);
