import type { Neighbours } from '$shared/forest';
import type { Study } from '$shared/results';
import type { ColumnSummary, GridPage } from '$shared/table';
import { decimalsNeeded, formatCell } from '../data/values';

type Cell = GridPage[0][0];

export interface ComparedColumn {
  column: ColumnSummary;
  /** By row. `difference` from the first row is 0 for the same, up to 1 for another level or a standard deviation. */
  cells: { value: Cell; text: string; difference: number }[];
}

function differenceOf({ numbers }: ColumnSummary, a: Cell, b: Cell): number {
  if (a === b) return 0;
  return typeof a === 'number' && typeof b === 'number' ? Math.min(1, Math.abs(a - b) / numbers!.deviation) : 1;
}

/** The target, and then the predictors, most important first. */
export function comparedColumns(
  { cells }: Neighbours,
  columns: ColumnSummary[],
  study: Study,
  importance: number[],
): ComparedColumn[] {
  const places = new Map(columns.map(({ name }, place) => [name, place]));
  const predictors = Array.from(study.predictors.keys()).sort((a, b) => importance[b] - importance[a]);
  return [study.target, ...predictors.map((predictor) => study.predictors[predictor])].map((name) => {
    const place = places.get(name)!;
    const column = columns[place];
    const values = cells.map((row) => row[place]);
    const decimals = decimalsNeeded(
      column,
      values.filter((value) => typeof value === 'number'),
    );
    return {
      column,
      cells: values.map((value) => ({
        value,
        text: typeof value === 'number' ? formatCell(column, value, decimals) : (value ?? '–'),
        difference: differenceOf(column, value, values[0]),
      })),
    };
  });
}
