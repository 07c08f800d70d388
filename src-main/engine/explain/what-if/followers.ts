import { InputError } from '$shared/errors';
import type { FormulaStep, StepReport } from '$shared/shaping';
import type { ColumnInfo } from '$shared/table';
import type { Cell } from '$shared/what-if';
import { operationOf } from '../../shaping/operations';

/** A column that a formula makes, which can be worked out again for one row. */
export interface Follower {
  name: string;
  uses: string[];
  compute(cellOf: (name: string) => number): Cell;
}

export const cellValue = ({ levels }: ColumnInfo, cell: number): Cell =>
  Number.isNaN(cell) ? null : levels.length > 0 ? levels[cell] : cell;

/** Null if the formula read values that `later` steps have replaced, or names levels that filters have removed. */
function followerOf(step: FormulaStep, uses: string[], later: StepReport[], columns: ColumnInfo[]): Follower | null {
  const recodings = later.flatMap(({ step, uses: [column] }) => ('column' in step ? [{ ...step, column }] : []));
  if (recodings.some(({ kind, column }) => kind !== 'order' && uses.includes(column))) return null;
  try {
    const formula = operationOf(
      step,
      columns.filter(({ name }) => uses.includes(name)),
    );
    const chain = [formula];
    for (const recoding of recodings)
      if (recoding.column === step.name) chain.push(operationOf(recoding, [chain.at(-1)!.makes!]));
    return {
      name: step.name,
      uses,
      compute(cellOf) {
        const [cell] = chain
          .slice(1)
          .reduce(
            (made, { compute }) => compute({ rows: 1, cells: () => made }),
            formula.compute({ rows: 1, cells: (name) => Float64Array.of(cellOf(name)) }),
          );
        return cellValue(chain.at(-1)!.makes!, cell);
      },
    };
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** The formulas that the `wanted` columns depend on, in the order of the steps, and the names of all that are involved. */
export function followersOf(
  wanted: string[],
  columns: ColumnInfo[],
  reports: StepReport[],
): { followers: Follower[]; detached: Set<string>; involved: Set<string> } {
  const involved = new Set(wanted);
  const detached = new Set<string>();
  const followers: Follower[] = [];
  for (let place = reports.length - 1; place >= 0; place--) {
    const { step, uses } = reports[place];
    if (step.kind !== 'formula' || !involved.has(step.name)) continue;
    const follower = followerOf(step, uses, reports.slice(place + 1), columns);
    if (follower) followers.unshift(follower);
    else detached.add(step.name);
    for (const name of follower?.uses ?? []) involved.add(name);
  }
  return { followers, detached, involved };
}
