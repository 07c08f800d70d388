import type { Neighbours } from '$shared/neighbours';
import type { Study } from '$shared/results';
import type { ColumnSummary, GridPage } from '$shared/table';
import { decimalsNeeded, formatCell } from '../../data/values';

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

/** The target, and then the predictors, most important first. Without importances, those that are the same in all the rows go last. */
export function comparedColumns(
  { cells }: Neighbours,
  columns: ColumnSummary[],
  study: Study,
  importance: number[] | undefined,
): ComparedColumn[] {
  const places = new Map(columns.map(({ name }, place) => [name, place]));
  const varies = (place: number): boolean => cells.some((row) => row[place] !== cells[0][place]);
  const ranks = importance ?? study.predictors.map((name) => +varies(places.get(name)!));
  const predictors = Array.from(study.predictors.keys()).sort((a, b) => ranks[b] - ranks[a]);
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
