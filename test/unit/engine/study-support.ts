import { DEFAULT_DESIGN } from '$shared/analysis';
import { toBlocks } from '../../../src-main/engine/table/table';
import { crossValidate } from '../../../src-main/engine/validation/cross-validate';
import { setUp } from '../../../src-main/engine/validation/study';
import { inlineRun } from '../support';

export const column = (name, cells, levels = []) => ({
  name,
  type: levels.length ? 'categorical' : 'numeric',
  levels,
  cells,
  blocks: toBlocks(Float64Array.from(cells)),
});
export const tableOf = (...columns) => ({ rows: columns[0].cells.length, columns });
export const counting = (rows, cycle = rows) => Array.from({ length: rows }, (_, row) => row % cycle);
export const run = inlineRun();

export function setup(table, design = {}, testTable = null) {
  const columns = table.columns.map(({ name, type, cells }) => ({
    name,
    type,
    distinct: new Set(cells.filter((cell) => !Number.isNaN(cell))).size,
    numbers: { whole: cells.every(Number.isInteger) },
  }));
  const test = testTable ? { kind: 'file', path: '' } : DEFAULT_DESIGN.test;
  return setUp(
    table,
    { rows: table.rows, columns },
    { ...DEFAULT_DESIGN, target: 'y', test, ...design },
    async (_path, like) => ({
      table: tableOf(...like.map(({ name }) => testTable.columns.find((own) => own.name === name))),
      notices: [],
    }),
    run,
  );
}

export const validate = async (made, kind, settings = {}) =>
  (await crossValidate(made, { kind, settings }, (work) => work(run, () => 0), run)).result;
