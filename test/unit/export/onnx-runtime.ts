import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { toOnnx } from '../../../src-main/io/export/onnx';
import { columnsFor } from './standards';

env.wasm.numThreads = 1;

/** Runs a model in onnxruntime. */
export async function scoredByOnnx(portable, table) {
  const session = await InferenceSession.create(toOnnx(portable));
  const feeds = columnsFor(portable, table).map(({ name, type, cells }) => {
    const shape = [cells.length, 1];
    return type === 'text'
      ? [
          name,
          new Tensor(
            'string',
            cells.map((cell) => cell ?? ''),
            shape,
          ),
        ]
      : [
          name,
          new Tensor(
            'float64',
            Float64Array.from(cells, (cell) => cell ?? NaN),
            shape,
          ),
        ];
  });
  const results = await session.run(Object.fromEntries(feeds));
  const [predictions, probabilities = []] = session.outputNames.map((name) => [...results[name].data]);
  await session.release();
  const width = portable.classes.length;
  return table.rows.map((_, place) => {
    const row = feeds.length > 0 ? place : 0;
    return { prediction: predictions[row], probabilities: probabilities.slice(row * width, (row + 1) * width) };
  });
}
