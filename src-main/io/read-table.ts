import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { InputError } from '$shared/errors';
import type { ColumnInfo, Dialect, Notice, TablePreview, TableSource, TableSummary } from '$shared/table';
import { summariseColumn } from '../engine/table/summary';
import { toBlocks, type Column, type Table } from '../engine/table/table';
import { inputFile } from './files';

type Progress = (fraction: number) => void;
const dialect: Dialect = { encoding: 'utf-8', separator: ',', decimal: '.', skipLines: 0, header: true };

async function readRows(path: string): Promise<string[][]> {
  await inputFile(path);
  const bytes = await readFile(path);
  const text = new TextDecoder().decode(path.endsWith('.gz') ? gunzipSync(bytes) : bytes);
  return Papa.parse<string[]>(text, { delimiter: ',', skipEmptyLines: true }).data;
}

function toColumn(info: ColumnInfo, texts: string[]): Column {
  const levels = info.type === 'numeric' ? [] : [...new Set([...info.levels, ...texts.filter(Boolean).sort()])];
  const cells = Float64Array.from(texts, (text) => (!text ? NaN : levels.length ? levels.indexOf(text) : +text));
  return { name: info.name, type: info.type, levels, blocks: toBlocks(cells) };
}

export async function fingerprintOf(path: string): Promise<string> {
  const { size, mtimeMs } = await inputFile(path);
  return `${size}-${mtimeMs}`;
}

export async function previewTable({ path }: TableSource): Promise<TablePreview> {
  const [names, ...rows] = await readRows(path);
  return { dialect, names, rows: rows.slice(0, 50) };
}

export async function readTable(
  { path }: TableSource,
  progress: Progress,
): Promise<{ table: Table; summary: TableSummary }> {
  const [names, ...rows] = await readRows(path);
  const columns = names.map((name, index) => {
    const texts = rows.map((row) => row[index]);
    return toColumn(
      { name, type: texts.some((text) => Number.isNaN(+text)) ? 'categorical' : 'numeric', levels: [] },
      texts,
    );
  });
  progress(1);
  const summaries = columns.map((column) => summariseColumn(column, new Float64Array(rows.length)));
  return {
    table: { rows: rows.length, columns },
    summary: { rows: rows.length, columns: summaries, dialect, notices: [], fingerprint: await fingerprintOf(path) },
  };
}

export async function readTableLike(
  { path }: TableSource,
  like: ColumnInfo[],
  progress: Progress,
): Promise<{ table: Table; notices: Notice[] }> {
  const [names, ...rows] = await readRows(path);
  const columns = like.map((info) => {
    const index = names.indexOf(info.name);
    if (index < 0) throw new InputError(`"${path}" has no column "${info.name}".`);
    return toColumn(
      info,
      rows.map((row) => row[index]),
    );
  });
  progress(1);
  return { table: { rows: rows.length, columns }, notices: [] };
}
