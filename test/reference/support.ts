import { fileURLToPath } from 'node:url';
import { resolveRecipe } from '../../src-main/engine/learners';
import { sequence, sharedCopy } from '../../src-main/engine/memory';
import { predict } from '../../src-main/engine/model/predict';
import { featureOf } from '../../src-main/engine/table/conform';
import { gather } from '../../src-main/engine/table/table';
import { readTable } from '../../src-main/io/import/read-table';
import { inlineRun } from '../unit/support';

/** Learns from a sample's even rows and scores its odd ones. */
export async function fitOnEvenRows(kind, { sample, target, predictors, settings: given }, seed = 1) {
  const path = fileURLToPath(new URL(`../../src-main/io/samples/${sample}.csv.gz`, import.meta.url));
  const { table } = await readTable({ path, options: {} }, () => {});
  const column = (name) => table.columns.find((candidate) => candidate.name === name);
  const [rows, odd] = [0, 1].map((parity) =>
    sharedCopy(
      'i32',
      sequence(table.rows).filter((row) => row % 2 === parity),
    ),
  );
  const features = predictors.map(column).map(featureOf);
  const data = { features, target: column(target).blocks, classes: column(target).levels.length, rows };
  const { learner, settings } = resolveRecipe({ kind, settings: given });
  const { predictor, details } = await learner.fit({ data, settings, seed, purpose: 'final' }, inlineRun());
  return { predictor, details, actual: gather(data.target, odd), predictions: predict(predictor, features, odd) };
}
