import { basename } from 'node:path';
import type { Dialect, Notice, TableSource } from '$shared/table';
import { nameColumns } from '../columns/names';
import type { Sheet } from '../columns/sheet';
import { Body } from './body';
import { findLayout } from './layout';
import { records } from './records';
import { textChunks } from './text';

export interface CsvSheet extends Sheet {
  dialect: Dialect;
  /** The first rows as they stand, whatever their number of cells. */
  topRows: string[][];
}

/** Opens delimited text, gzipped or not. `expected` are names that its header is known to hold. */
export async function openCsv(source: TableSource, expected: string[] = []): Promise<CsvSheet> {
  const fileName = basename(source.path);
  const layout = await findLayout(source, expected);
  const { dialect, doubtful, topRows } = layout;
  const { names, unnamed, notices: aboutNames } = nameColumns(layout.header);
  let aboutBody: Notice[] = [];
  return {
    fileName,
    origin: { format: 'text' },
    dialect,
    topRows,
    names,
    unnamed,
    decimal: dialect.decimal,
    doubtful,
    notices: () => [...layout.notices, ...aboutNames, ...aboutBody],
    async *batches(progress) {
      const body = new Body(layout, fileName);
      for await (const batch of records(textChunks(source.path, dialect.encoding, progress), dialect, fileName))
        yield body.sift(batch);
      const { batch, notices } = body.finish();
      aboutBody = notices;
      yield batch;
    },
  };
}
