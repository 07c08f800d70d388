import { InputError } from '$shared/errors';
import type { Step, StepReport } from '$shared/shaping';
import type { ColumnSummary, TableSummary } from '$shared/table';
import { defineTask, type TaskContext } from '../run';
import type { BlockSink } from '../table/sink';
import { summariseColumn } from '../table/summary';
import type { Table } from '../table/table';
import { withAlikeLevels } from './alike';
import { Draft } from './draft';
import { isIncomplete } from './frame';

interface Summarised {
  table: Table;
  summary: TableSummary;
}

/** A step that does not fit is reported and passed over, so that the table stays on show while it is mended. */
export function shape(
  { table, summary, steps, sink }: Summarised & { steps: Step[]; sink?: BlockSink },
  context: TaskContext,
): Summarised {
  const draft = new Draft(table, context, sink);
  const notices = summary.notices.filter(({ offersMerge }) => !offersMerge);
  const sources = new Map<string, string[]>();
  const reports = steps.map((step, place): StepReport => {
    try {
      const { uses, notes, outcome } = draft.apply(step);
      notices.push(...notes.map(({ column, message }) => ({ column, message: `Step ${place + 1}: ${message}` })));
      if (step.kind === 'formula')
        sources.set(step.name, [...new Set(uses.flatMap((name) => [name, ...(sources.get(name) ?? [])]))]);
      return { step, uses, outcome };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { step, uses: [], outcome: '', error: error.message };
    }
  });

  const shaped: Table = { rows: draft.keptRows, columns: [] };
  const columns = draft.columns.map((drafted, place): ColumnSummary => {
    context.advance(1 / draft.columns.length);
    const read = summary.columns.at(place);
    const untouched = read && drafted === table.columns[place] && shaped.rows === table.rows;
    const column = untouched ? drafted : draft.finish(drafted);
    shaped.columns.push(column);
    if (untouched) return read;
    const unkept = read && isIncomplete(column) ? read.distinct - drafted.levels.length + 1 : 0;
    // A column that counted the rows still names them when some are gone.
    return {
      ...summariseColumn(column, { unkept }),
      ...(read ? { identifier: read.identifier } : { sources: sources.get(column.name) }),
    };
  });
  return {
    table: shaped,
    summary: withAlikeLevels(shaped, {
      ...summary,
      rows: shaped.rows,
      columns,
      notices,
      steps: reports,
      alike: undefined,
    }),
  };
}

export const shapeTableTask = defineTask('shapeTable', shape);
