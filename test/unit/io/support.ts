import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import { gridPage } from '../../../src-main/engine/table/page';
import { readTable } from '../../../src-main/io/import/read-table';

export const newFolder = () => mkdtempSync(join(inject('scratch'), 'folder-'));

export function fileOf(content, name = 'table.csv') {
  const path = join(newFolder(), name);
  writeFileSync(path, content);
  return path;
}

export const cellsOf = (table) =>
  gridPage(table, { rowStart: 0, rowEnd: table.rows, columnStart: 0, columnEnd: table.columns.length });

export async function read(content, options = {}) {
  const { table, summary } = await readTable({ path: fileOf(content), options }, () => {});
  return {
    table,
    summary,
    names: table.columns.map(({ name }) => name),
    types: table.columns.map(({ type }) => type),
    get cells() {
      return cellsOf(table);
    },
    notices: summary.notices.map(({ message }) => message).join('\n'),
  };
}

/** Reads the cells as the column `x`, beside one of row numbers. */
export async function readColumn(cells, options = {}, separator = ',') {
  const lines = cells.map((cell, row) => `${row}${separator}"${cell}"\n`);
  const { table, summary, notices } = await read(`row${separator}x\n${lines.join('')}`, options);
  const { type, levels } = table.columns[1];
  return { type, levels, cells: cellsOf(table).map((row) => row[1]), notices, summary: summary.columns[1] };
}
