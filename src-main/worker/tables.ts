import { basename } from 'node:path';
import type { Analysis } from '$shared/analysis';
import { underCosts } from '$shared/decisions';
import { InputError } from '$shared/errors';
import type { TableSource, TableSummary } from '$shared/table';
import type { Run } from '../engine/run';
import type { Table } from '../engine/table/table';
import { setUp, type ReadTestFile, type Setup } from '../engine/validation/study';
import { fingerprintOf } from '../io/read-table';
import { readLikeOnPool, readOnPool } from './file-tasks';

interface Loaded {
  table: Table;
  summary: TableSummary;
}

/** Keeps the last table that was read and the last design that was applied to it. Either can be made again. */
export class Tables {
  private loaded?: { key: string; value: Promise<Loaded> };
  private applied?: { key: string; value: Setup };

  /** `background` belongs to no job, since the calls that wait for a table to be read again share that reading. */
  constructor(private readonly background: Run) {}

  async load(source: TableSource, run: Run): Promise<TableSummary> {
    const loaded = await readOnPool(source, run);
    this.loaded = { key: JSON.stringify([source, loaded.summary.fingerprint]), value: Promise.resolve(loaded) };
    this.applied = undefined;
    return loaded.summary;
  }

  table(source: TableSource, fingerprint: string): Promise<Loaded> {
    const key = JSON.stringify([source, fingerprint]);
    if (this.loaded?.key === key) return this.loaded.value;
    const value = this.readAgain(source, fingerprint);
    this.loaded = { key, value };
    value.catch(() => {
      if (this.loaded?.value === value) this.loaded = undefined;
    });
    return value;
  }

  /** Fits and predictions are kept with a setup's learning rows, which new costs leave as they are. */
  async setup({ design: { costs, ...design }, ...table }: Analysis, run: Run): Promise<Setup> {
    const setup = await this.divided({ ...table, design }, run);
    return { ...setup, study: underCosts(setup.study, costs) };
  }

  private async divided(analysis: Analysis, run: Run): Promise<Setup> {
    const { source, fingerprint, design } = analysis;
    const key = JSON.stringify([analysis, design.test.kind === 'file' && (await fingerprintOf(design.test.path))]);
    if (this.applied?.key === key) return this.applied.value;
    const { table, summary } = await this.table(source, fingerprint);
    const readTestFile: ReadTestFile = (path, like) => readLikeOnPool({ path, options: source.options }, like, run);
    const value = await setUp(table, summary, design, readTestFile, run);
    this.applied = { key, value };
    return value;
  }

  private async readAgain(source: TableSource, fingerprint: string): Promise<Loaded> {
    if ((await fingerprintOf(source.path)) !== fingerprint) {
      throw new InputError(`"${basename(source.path)}" has changed since it was opened. Open it again.`);
    }
    return readOnPool(source, this.background);
  }
}
