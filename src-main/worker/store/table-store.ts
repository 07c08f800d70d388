import { fdatasync, futimesSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { promisify } from 'node:util';
import { toFailure } from '$shared/errors';
import { MEGABYTE, type CachePlace } from '$shared/resources';
import type { TableSource, TableSummary } from '$shared/table';
import type { Run } from '../../engine/run';
import { tableBytes, toFileTask, toMemoryTask } from '../../engine/table/move';
import type { BlockSink } from '../../engine/table/sink';
import type { BlockFile } from '../../engine/table/stored';
import { isOnDisk, type Table } from '../../engine/table/table';
import { blockFile, closeFile, sharedCount } from '../../io/cache/disk';
import { finishEntry, readEntry, type Loaded } from '../../io/cache/entry';
import { dropUnfinished, entryPath, makeRoom, unfinishedPath } from '../../io/cache/folder';
import { identityOf, type Identity } from '../../io/cache/identity';
import { explained, isTemporary } from '../../io/files';
import type { Budget } from '../budget';

/** A smaller file is read about as quickly as its entry would be. */
const SMALLEST_CACHED = 2 * MEGABYTE;

/** Reads the file itself. */
export type Import = (sink: BlockSink) => Promise<Loaded>;

/** A table as its file has it. */
export interface Opened {
  identity: Identity;
  summary: TableSummary;
  /** The summary of a cached table is at hand before its cells are in memory. */
  table: Promise<Table>;
  /** For the columns that are made from it or go with it. They last as long as it does. */
  sink: () => BlockSink;
  /** Its files are closed once no job may be reading them. */
  retire(): void;
}

interface Unfinished {
  file: BlockFile;
  path: string;
}

/** Opens tables through the cache, and decides whether they are held in memory or stay on disk. */
export class TableStore {
  private readonly retired: BlockFile[] = [];
  /** Resolves once all that was read has been cached, or could not be. */
  cached: Promise<unknown> = Promise.resolve();

  /** `build` tells this version of the readers from any other. */
  constructor(
    private readonly background: Run,
    private readonly budget: Pick<Budget, 'table' | 'derived'> = { table: 2 ** 52, derived: 2 ** 52 },
    private readonly cache: CachePlace | null = null,
    private readonly build = '',
  ) {}

  /** Gives back `earlier` if it is still what the source holds. */
  async open(source: TableSource, read: Import, earlier?: Opened): Promise<Opened> {
    const identity = await identityOf(source, this.build);
    if (earlier?.identity.name === identity.name && earlier.identity.state === identity.state) return earlier;
    const cache = identity.bytes >= SMALLEST_CACHED && !isTemporary(source.path) ? this.cache : null;
    const files: BlockFile[] = [];
    const { summary, table } =
      (cache && this.fromCache(cache, identity, files)) ?? (await this.imported(source, identity, read, cache, files));
    // Whoever needs the table hears of a failure.
    table.catch(() => {});
    let scratch: BlockSink['file'] | undefined;
    return {
      identity,
      summary,
      table,
      sink: () => ({ room: sharedCount(this.budget.derived), file: (scratch ??= this.temporaryFile(files)) }),
      retire: () => void this.cached.then(() => this.retired.push(...files)),
    };
  }

  /** For a table that only `work` needs. */
  async withSink<T>(work: (sink: BlockSink) => Promise<T>): Promise<T> {
    const files: BlockFile[] = [];
    try {
      return await work({ room: sharedCount(this.budget.derived), file: this.temporaryFile(files) });
    } finally {
      this.retired.push(...files);
    }
  }

  closeRetired(): void {
    this.retired.splice(0).forEach(closeFile);
  }

  private fromCache(
    { folder }: CachePlace,
    { name, state }: Identity,
    files: BlockFile[],
  ): Pick<Opened, 'summary' | 'table'> | null {
    let file: BlockFile | undefined;
    try {
      file = blockFile(openSync(entryPath(folder, name), 'r+'), folder);
      const loaded = readEntry(file, state);
      if (loaded) {
        futimesSync(file.descriptor, new Date(), new Date());
        files.push(file);
        const { table, summary } = loaded;
        return {
          summary,
          table: this.fits(table) ? this.background.spawn(toMemoryTask, table, 'urgent') : Promise.resolve(table),
        };
      }
      rmSync(entryPath(folder, name));
    } catch {
      // There is no such entry, or none that can be used. The file itself still can.
    }
    if (file) closeFile(file);
    return null;
  }

  private async imported(
    source: TableSource,
    identity: Identity,
    read: Import,
    cache: CachePlace | null,
    files: BlockFile[],
  ): Promise<Pick<Opened, 'summary' | 'table'>> {
    const entry = cache && create(cache.folder, files);
    const file = entry && 'file' in entry ? entry.file : this.temporaryFile(files);
    const discard = (): void => void (entry && 'path' in entry && rmSync(entry.path, { force: true }));
    try {
      const { table: asRead, summary } = await read({ room: sharedCount(this.budget.table), file });
      const table =
        this.fits(asRead) || 'failure' in file
          ? await this.inMemory(asRead)
          : await this.background.spawn(toFileTask, { table: asRead, file }, 'urgent');
      if (entry && 'path' in entry) {
        const keeping = this.keep(cache, entry, source, identity, { table, summary });
        // A table that cannot be cached is only slower to open the next time.
        this.cached = Promise.allSettled([this.cached, keeping.finally(discard)]);
      }
      return { summary, table: Promise.resolve(table) };
    } catch (error) {
      discard();
      this.retired.push(...files);
      throw error;
    }
  }

  private async keep(
    cache: CachePlace,
    { file, path }: Unfinished,
    source: TableSource,
    { name, state }: Identity,
    { table, summary }: Loaded,
  ): Promise<void> {
    // The file may have been edited while it was read.
    if (tableBytes(table) > cache.mostBytes || (await identityOf(source, this.build)).state !== state) return;
    finishEntry(file, state, { table: await this.background.spawn(toFileTask, { table, file }, 'urgent'), summary });
    if (!makeRoom(cache, Number(file.end[0]))) return;
    // After a power cut, an entry that has its name has all of its bytes.
    await promisify(fdatasync)(file.descriptor);
    renameSync(path, entryPath(cache.folder, name));
  }

  private fits(table: Table): boolean {
    return tableBytes(table) <= this.budget.table;
  }

  private async inMemory(table: Table): Promise<Table> {
    const partlyOnDisk = table.columns.some(({ blocks }) => isOnDisk(blocks));
    return partlyOnDisk ? this.background.spawn(toMemoryTask, table, 'urgent') : table;
  }

  /** It loses its name at once, so that not even a crash leaves it behind. The system's folder may itself be memory. */
  private temporaryFile(files: BlockFile[]): BlockSink['file'] {
    let made = create(this.cache?.folder ?? tmpdir(), files);
    if ('failure' in made) made = create(tmpdir(), files);
    if ('failure' in made) return made;
    rmSync(made.path, { force: true });
    return made.file;
  }
}

function create(folder: string, files: BlockFile[]): Unfinished | { failure: string } {
  const path = unfinishedPath(folder);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (folder !== tmpdir()) dropUnfinished(folder);
    const file = blockFile(openSync(path, 'wx+', 0o600), folder);
    files.push(file);
    return { file, path };
  } catch (error) {
    return { failure: `The table does not fit in memory. ${toFailure(explained('write', folder, error)).message}` };
  }
}
