import { basename, resolve } from 'node:path';
import pLimit from 'p-limit';
import { testSource, type Analysis, type Design } from '$shared/analysis';
import { underCosts } from '$shared/decisions';
import { InputError } from '$shared/errors';
import type { TableSource, TableSummary } from '$shared/table';
import type { Run } from '../../engine/run';
import { replayFor } from '../../engine/shaping/replay';
import { shapeTableTask } from '../../engine/shaping/shape';
import type { BlockSink } from '../../engine/table/sink';
import type { Table } from '../../engine/table/table';
import { judgedPart, setUp, type ReadTestFile, type Setup } from '../../engine/validation/study';
import { fingerprintOf } from '../../io/fingerprint';
import { readLikeOnPool, readOnPool } from '../tasks/files';
import { replaying } from './shaping';
import { TableStore, type Opened } from './table-store';

interface Loaded {
  table: Table;
  summary: TableSummary;
  /** The table before any step. */
  asRead: Table;
  sink: () => BlockSink;
}

/** Left to itself, the search for a sheet with the table's columns might find the learning rows. */
function checkTestSheet({ path }: TableSource, { test }: Design, { origin }: TableSummary): void {
  if (test.kind !== 'file' || test.sheet !== undefined || resolve(test.path) !== resolve(path)) return;
  if (origin.workbook && origin.workbook.sheets.length > 1)
    throw new InputError("Test file: It is the table's own workbook. Set the sheet that holds the test rows.");
}

/** Keeps the last table that was read and the last design that was applied to it. Either can be made again. */
export class Tables {
  /** Dividing takes memory by the row. */
  private readonly oneAtATime = pLimit(1);
  private opened?: Opened;
  private loaded?: { key: string; value: Promise<Loaded> };
  private applied?: { key: string; whole: boolean; value: Setup };

  /** `background` belongs to no job, since the calls that wait for a table to be read again share that reading. */
  constructor(
    private readonly background: Run,
    private readonly store = new TableStore(background),
  ) {}

  async load(source: TableSource, run: Run): Promise<TableSummary> {
    const { summary, loaded } = await this.read(source, run);
    void this.remember(JSON.stringify([source, summary.fingerprint]), loaded);
    this.applied = undefined;
    return summary;
  }

  table(source: TableSource, fingerprint: string, run = this.background): Promise<Loaded> {
    const key = JSON.stringify([source, fingerprint]);
    return this.loaded?.key === key ? this.loaded.value : this.remember(key, this.readAgain(source, fingerprint, run));
  }

  /**
   * Fits and predictions are kept with a setup's learning rows, which new costs leave as they are. Where there are too
   * many rows to judge, a sample of them learns, unless the `whole` is asked for.
   */
  async setup({ design: { costs, ...design }, ...table }: Analysis, run: Run, whole = false): Promise<Setup> {
    const setup = await this.divided({ ...table, design }, run, whole);
    return { ...setup, study: underCosts(setup.study, costs) };
  }

  /** For a look at the rows. Whichever kind of setup was made last will do, and saves a second list of all rows. */
  async sampledSetup(analysis: Analysis, run: Run): Promise<Setup> {
    return judgedPart(await this.setup(analysis, run, this.applied?.whole));
  }

  private async divided(analysis: Analysis, run: Run, whole: boolean): Promise<Setup> {
    const { design } = analysis;
    const key = JSON.stringify([analysis, design.test.kind === 'file' && (await fingerprintOf(design.test.path))]);
    const kept = (): Setup | null =>
      this.applied?.key === key && (this.applied.whole === whole || !this.applied.value.judged)
        ? this.applied.value
        : null;
    return kept() ?? this.oneAtATime(() => kept() ?? this.apply(key, analysis, run, whole));
  }

  private async apply(
    key: string,
    { source, fingerprint, design }: Analysis,
    run: Run,
    whole: boolean,
  ): Promise<Setup> {
    const { table, summary, asRead, sink } = await this.table(source, fingerprint);
    checkTestSheet(source, design, summary);
    const readTestFile: ReadTestFile = (path, like) =>
      readLikeOnPool(testSource({ source, design }, path), like, run, sink());
    const readShaped = replaying(readTestFile, asRead.columns, summary, run, sink);
    const setup = await setUp(table, summary, design, readShaped, run, { sink: sink(), whole });
    const [replay, targetReplay] = [setup.columns, [setup.target]].map((wanted) =>
      replayFor(wanted, asRead.columns, summary.steps),
    );
    const value = { ...setup, replay, targetReplay };
    this.applied = { key, whole, value };
    return value;
  }

  private remember(key: string, value: Promise<Loaded>): Promise<Loaded> {
    this.loaded = { key, value };
    value.catch(() => {
      if (this.loaded?.value === value) this.loaded = undefined;
    });
    return value;
  }

  /** The table as its file has it, before any steps. It is read only if neither this nor the cache has it. */
  private async open({ path, options }: TableSource, run: Run): Promise<Opened> {
    const source = { path, options: { ...options, steps: undefined } };
    const opened = await this.store.open(source, (sink) => readOnPool(source, run, sink), this.opened);
    if (opened !== this.opened) {
      this.opened?.retire();
      this.applied = undefined;
    }
    return (this.opened = opened);
  }

  private async read(source: TableSource, run: Run): Promise<{ summary: TableSummary; loaded: Promise<Loaded> }> {
    const { summary, table: cells, sink } = await this.open(source, run);
    const { steps = [] } = source.options;
    if (steps.length === 0)
      return { summary, loaded: cells.then((table) => ({ table, summary, asRead: table, sink })) };
    const asRead = await cells;
    const shaped = await run.spawn(shapeTableTask, { table: asRead, summary, steps, sink: sink() }, 'urgent');
    return { summary: shaped.summary, loaded: Promise.resolve({ ...shaped, asRead, sink }) };
  }

  private async readAgain(source: TableSource, fingerprint: string, run: Run): Promise<Loaded> {
    if ((await fingerprintOf(source.path)) !== fingerprint) {
      throw new InputError(`"${basename(source.path)}" has changed since it was opened. Open it again.`);
    }
    return (await this.read(source, run)).loaded;
  }
}
