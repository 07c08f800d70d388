import { withMemory } from '../../kernels/arena';
import { COLUMN_BINS } from '../../kernels/boosting';
import { Random } from '../../random';
import type { Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { dismiss, newBoard } from '../../team';
import { emptyBins, fillBins, type Bins } from '../../trees/binning';
import { helpTask, leadTask, type Boosted, type Schedule } from './booster';
import type { History } from './history';
import { layoutOf, type Plan } from './plan';
import { columnsPerStep, growthFor, scoresOf, type Settings } from './settings';

const SAMPLE_ROWS = 50_000;

export interface Boosting {
  /** Its rows after the first `learningRows` are only scored. */
  data: Dataset;
  learningRows: number;
  settings: Settings;
  schedule: Schedule;
  history: History;
}

/** Offers a spare thread to the team, again and again while it is called away. */
async function offerHelp(plan: Plan, seat: number, run: Run): Promise<void> {
  while (!(await run.spawn(helpTask, { plan, seat }, 'spare')));
}

/** Bins the rows, and has one thread lead the boosting while any idle ones help. */
export function boost(
  { data, learningRows, settings, schedule, history }: Boosting,
  run: Run,
): Promise<Boosted & { bins: Bins }> {
  const { features, rows, target, weights, classes } = data;
  const growth = growthFor(data, learningRows, settings);
  const bins = emptyBins(features, COLUMN_BINS);
  const columns = bins.count.length;
  const layout = layoutOf({
    rows: rows.length,
    learningRows,
    scores: scoresOf(data),
    columns,
    columnsPerStep: columnsPerStep(columns, settings),
    leaves: settings.leaves,
    threads: run.threads,
  });
  return withMemory(layout.bytes, async (memory) => {
    const codes = new Uint8Array(memory.buffer, layout.at.codes, columns * rows.length);
    await fillBins(
      bins,
      { features, rows, learningRows, sampleRows: SAMPLE_ROWS, fewestRows: growth.minLeaf / 2, codes },
      new Random(schedule.seed, 'bins'),
      run,
    );
    const plan = { memory, layout, bins, growth, board: newBoard() };
    const leading = run.spawn(leadTask, { plan, data: { target, weights, classes, rows }, schedule, history });
    // A helper fails only where the job has, and the leader reports that.
    for (let seat = 1; seat < run.threads; seat++) offerHelp(plan, seat, run).catch(() => {});
    return { ...(await leading.finally(() => dismiss(plan.board))), bins };
  });
}
