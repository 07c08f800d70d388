import { withMemory } from '../../kernels/arena';
import { COLUMN_BINS } from '../../kernels/boosting';
import { Random } from '../../random';
import type { Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { dismiss, newBoard } from '../../team';
import { columnCount, emptyBins, fillBins } from '../../trees/binning';
import { labelsOf, type Labels } from '../budget/draw';
import type { Need } from '../budget/need';
import { helpTask, leadTask, type Boosted, type Schedule } from './booster';
import type { History } from './history';
import { layoutOf, type Layout, type Plan } from './plan';
import { columnsPerStep, growthFor, scoresOf, type Settings } from './settings';
import type { Resumed } from './start';

const SAMPLE_ROWS = 50_000;

export interface Boosting {
  /** Its rows after the first `learningRows` are only scored. */
  data: Dataset;
  learningRows: number;
  settings: Settings;
  schedule: Schedule;
  history: History;
  /** Of a round: its rows' target and weights, the trees before it, and the memory that all rounds use. */
  labels?: Labels;
  resumed?: Resumed;
  memory?: WebAssembly.Memory;
}

export function layoutFor(
  data: Dataset,
  settings: Settings,
  rows: number,
  threads: number,
  learningRows = rows,
): Layout {
  const columns = columnCount(data.features);
  return layoutOf({
    rows,
    learningRows,
    scores: scoresOf(data),
    columns,
    columnsPerStep: columnsPerStep(columns, settings),
    leaves: settings.leaves,
    threads,
  });
}

/** Beside the workspace: lists of rows, the target and the scores in double precision, and a column for each thread that bins. */
export const boostingNeed =
  (data: Dataset, settings: Settings): Need =>
  (rows, threads) =>
    layoutFor(data, settings, rows, threads).bytes + rows * (48 + 16 * scoresOf(data) + 16 * threads);

/** Offers a spare thread to the team, again and again while it is called away. */
async function offerHelp(plan: Plan, seat: number, run: Run): Promise<void> {
  while (!(await run.spawn(helpTask, { plan, seat }, 'spare')));
}

/** Bins the rows, and has one thread lead the boosting while any idle ones help. */
export function boost(
  { data, labels = data, learningRows, settings, schedule, history, resumed, memory: held }: Boosting,
  run: Run,
): Promise<Boosted> {
  const { features, rows } = data;
  const growth = growthFor(data, learningRows, settings);
  const bins = emptyBins(features, COLUMN_BINS);
  const columns = bins.count.length;
  const layout = layoutFor(data, settings, rows.length, run.threads, learningRows);
  return withMemory(
    layout.bytes,
    async (memory) => {
      const codes = new Uint8Array(memory.buffer, layout.at.codes, columns * rows.length);
      await fillBins(
        bins,
        { features, rows, learningRows, sampleRows: SAMPLE_ROWS, fewestRows: growth.minLeaf / 2, codes },
        new Random(schedule.seed, 'bins'),
        run,
      );
      const plan = { memory, layout, bins, growth, board: newBoard() };
      const leading = run.spawn(leadTask, { plan, data: labelsOf(labels), schedule, history, resumed });
      // A helper fails only where the job has, and the leader reports that.
      for (let seat = 1; seat < run.threads; seat++) offerHelp(plan, seat, run).catch(() => {});
      return leading.finally(() => dismiss(plan.board));
    },
    held,
  );
}
