// A linear fit reads its rows a batch at a time in any case. This is about what else it holds.
import { counted } from '$shared/format';
import type { FitDetails } from '$shared/results';
import type { Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { spacedRows } from '../../table/sample';
import { noteRows } from '../budget';
import { narrowed, rowsWithin, type Need } from '../budget/need';
import { roughWidth } from '../learner';
import { MOST_PARAMETERS, MOST_TERMS } from './estimate';
import { MOST_CELLS, MOST_KEPT_CELLS, MOST_PARTS } from './problem';

/** The products of the `terms`, in parts and factored; the coded rows, where they are kept; and a column for each thread that prepares. */
export function linearNeed(data: Dataset, terms = roughWidth(data)): Need {
  const parameters = terms * Math.max(1, data.classes - 1);
  return (rows, threads) => {
    const cells = Math.min(data.rows.length, parameters <= MOST_PARAMETERS ? parameters : terms, MOST_TERMS) ** 2;
    const products = 2 * cells + Math.min(MOST_PARTS * cells, Math.max(2 * cells, MOST_CELLS));
    return 8 * (products + Math.min(rows * terms, MOST_KEPT_CELLS)) + rows * (24 + 24 * threads);
  };
}

interface Stream {
  run: Run;
  /** The rows that the coding of the columns is learned from. */
  sample: Dataset;
  noted(details: FitDetails): FitDetails;
}

/** Without a limit of `memory`, the sample is all the rows. */
export function streamOf(data: Dataset, need: Need, memory: number | undefined, run: Run): Stream {
  if (!memory) return { run, sample: data, noted: (details) => details };
  const { length } = data.rows;
  const size = rowsWithin(need, length, memory);
  const how = `read a part at a time. The columns’ scales and categories were taken from ${counted(size, 'evenly spaced row')}.`;
  return {
    run: narrowed(run, need, size, memory),
    sample: { ...data, rows: spacedRows(data.rows, size) },
    noted: (details) => noteRows(details, length, length, how),
  };
}
