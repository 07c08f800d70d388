import { readTable } from '../../src-main/io/import/read-table';
import { loadModel } from '../../src-main/io/model/file';
import { samplePath, SAMPLES } from '../../src-main/io/samples';
import { answersOf, trained } from '../unit/export/cases';
import { cellsOf } from '../unit/io/support';

/** Boosting is quick enough to score more rows than the 2,048 that DuckDB takes at a time. */
const scoredRows = (kind) => (kind === 'boosting' ? 3000 : 500);

/** Models with the default settings on the sample tables, which are large enough to meet the engines' limits. */
export const FULL_SIZE = [
  ['credit', 'forest'],
  ['credit', 'boosting'],
  ['ames', 'linear'],
  ['ames', 'adaboost'],
  ['glass', 'forest'],
];

const made = new Map();

async function prepare(sample, kind) {
  const path = await samplePath(sample);
  const modelPath = await trained({ path, kind, target: SAMPLES.find(({ id }) => id === sample).target });
  const { table } = await readTable({ path, options: {} }, () => {});
  const columns = table.columns.map(({ name, type }) => ({ name, type: type === 'numeric' ? 'number' : 'text' }));
  const rows = cellsOf(table).slice(0, scoredRows(kind));
  return { model: await loadModel(modelPath), columns, rows, expected: await answersOf(modelPath, columns, rows) };
}

/** As `prepared` gives a case. */
export function preparedSample(sample, kind) {
  const key = `${sample} ${kind}`;
  if (!made.has(key)) made.set(key, prepare(sample, kind));
  return made.get(key);
}
