import { METRICS } from '$shared/metrics';
import { measuredSteps, type NamedSweep, type Sweep } from '$shared/sweep/sweep';
import type { SpreadsheetRows } from '../components/spreadsheet';

/** Every point of the sweeps, to be copied. `valueTitle` heads the swept values. */
export function sweepRows(sweeps: NamedSweep[], valueTitle: string): SpreadsheetRows {
  const { noun } = METRICS[sweeps[0].metric];
  return [
    [
      'Model',
      valueTitle,
      'Rows learned from',
      ...['Training', 'Validation'].flatMap((set) => [`${set} ${noun}`, 'Standard deviation']),
    ],
    ...sweeps.flatMap((sweep) =>
      measuredSteps(sweep).map(({ value, measured: { rows, training, validation } }) => [
        sweep.name,
        value,
        rows,
        ...[training, validation].flatMap(({ value, spread }) => [value, spread]),
      ]),
    ),
  ];
}

/** Says so where a sweep lacks points, as it does while it runs and after it was cancelled. */
export function unfinishedNote(sweep: Sweep): string | null {
  const [done, wanted] = [
    sweep.steps.filter(({ measured }) => measured).length,
    sweep.steps.filter(({ skipped }) => !skipped).length,
  ];
  return done < wanted ? `${done} of ${wanted} points measured.` : null;
}
