import type { Analysis } from '$shared/analysis';
import { InputError } from '$shared/errors';
import { formatFixed } from '$shared/format';
import type { Recipe } from '$shared/learners';
import { LISTED_NEIGHBOURS, type Neighbours } from '$shared/neighbours';
import { membersOf } from '../../engine/learners/forest/proximity';
import { nearestRows } from '../../engine/learners/forest/proximity/nearest';
import { othersTask } from '../../engine/learners/knn/others';
import type { Predictor } from '../../engine/model/model';
import { fromLogarithm } from '../../engine/model/predict';
import type { Run } from '../../engine/run';
import type { Dataset } from '../../engine/table/dataset';
import { gridPage } from '../../engine/table/page';
import type { Job } from '../pool/job';
import { finalFitIn } from '../store/fits';
import type { Tables } from '../store/tables';

async function nearTo(row: number, predictor: Predictor, data: Dataset, run: Run): Promise<Omit<Neighbours, 'cells'>> {
  const model = predictor.form === 'exponential' ? predictor.inner : predictor;
  if (model.form === 'knn') {
    const { rows, prediction } = await run.spawn(othersTask, { model, data, row }, 'urgent');
    if (predictor.form === 'exponential') prediction[0] = fromLogarithm(predictor, prediction[0]);
    return { rows: [{ row, measure: 0 }, ...rows.slice(0, LISTED_NEIGHBOURS)], vote: { k: rows.length, prediction } };
  }
  if (model.form !== 'trees' || model.groves.length === 0) throw new InputError('This model finds all rows alike.');
  const near = await nearestRows(membersOf(model.groves), data, row, run);
  return { rows: [{ row, measure: 1 }, ...near.map(({ row, proximity }) => ({ row, measure: proximity }))] };
}

export async function neighbours(
  tables: Tables,
  analysis: Analysis,
  recipe: Recipe,
  row: number,
  job: Job,
): Promise<Neighbours> {
  const { table } = await tables.table(analysis.source, analysis.fingerprint);
  if (row >= table.rows) throw new InputError(`The table’s last row is ${formatFixed(table.rows, 0)}.`);
  const setup = await tables.setup(analysis, job.strand());
  const { predictor, rows = setup.learning.rows } = await finalFitIn(job, setup, recipe);
  const found = await nearTo(row, predictor, { ...setup.learning, rows }, job.strand(1));
  const columns = { columnStart: 0, columnEnd: table.columns.length };
  return {
    ...found,
    cells: found.rows.flatMap(({ row }) => gridPage(table, { ...columns, rowStart: row, rowEnd: row + 1 })),
  };
}
