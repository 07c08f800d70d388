import Papa from 'papaparse';
import type { TableSource } from '$shared/table';
import type { Scoring } from '$shared/worker-protocol';
import { sequence } from '../engine/memory';
import { predict } from '../engine/model/predict';
import { featureOf, withoutNewLevels } from '../engine/table/conform';
import { checkOutput, writeWhole } from './files';
import { loadModel } from './model-file';
import { readTableLike } from './read-table';

export async function scoreFile(
  modelPath: string,
  source: TableSource,
  outPath: string,
  progress: (fraction: number) => void,
): Promise<Scoring> {
  await checkOutput(outPath, [modelPath, source.path]);
  const model = await loadModel(modelPath);
  const { table, notices } = await readTableLike(source, model.columns, progress);
  const features = table.columns.map((column, i) =>
    featureOf(withoutNewLevels(column, model.columns[i].levels.length).column),
  );
  const scores = predict(model.predictor, features, sequence(table.rows));
  const width = scores.length / table.rows;
  const rows = Array.from({ length: table.rows }, (_, row) => [...scores.subarray(row * width, (row + 1) * width)]);
  await writeWhole(outPath, [Papa.unparse(rows)]);
  return { rows: table.rows, notices };
}
