import { basename } from 'node:path';
import type { Dialect, Notice, TableSource } from '$shared/table';
import { nameColumns } from '../columns/names';
import type { Sheet } from '../columns/sheet';
import { draftText } from './draft';
import { findLayout } from './layout';
import { RowReader } from './rows';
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
  const { dialect, doubtful, topRows, header, firstDataLine, widths, startsWithValues, keepEmptyRows } = layout;
  const body = { dialect, header, firstDataLine, widths, startsWithValues, keepEmptyRows };
  const { names, unnamed, notices: aboutNames } = nameColumns(layout.header);
  let aboutBody: Notice[] = [];
  return {
    fileName,
    origin: { format: 'text' },
    dialect,
    layout: body,
    topRows,
    names,
    unnamed,
    decimal: dialect.decimal,
    doubtful,
    notices: () => [...layout.notices, ...aboutNames, ...aboutBody],
    async *batches(progress) {
      const reader = new RowReader(layout, fileName);
      for await (const text of textChunks(source.path, dialect.encoding, progress)) yield reader.read(text);
      const { batch, notices } = reader.finish();
      aboutBody = notices;
      yield batch;
    },
    async draft(pass, importing) {
      aboutBody = await draftText(source.path, body, pass, importing);
    },
  };
}
