// Nearest neighbours beside the peers', and the published comparison on MNIST.
import { coppice, peer } from './programs.mjs';
import { accuracy } from './speed.mjs';
import { curved, fashion, real, synthetic } from './tables.mjs';

const TABLES = {
  'target: neighbours Fashion-MNIST': fashion,
  'shape: neighbours, 1,000 rows': () => synthetic({ rows: 1000, testRows: 1000 }),
  'shape: neighbours, 100k x 28': () => synthetic({ rows: 100_000, testRows: 10_000 }),
  'shape: neighbours, 500k x 3': () => curved({ rows: 500_000, columns: 3, testRows: 100_000 }),
  'shape: neighbours, letter': () => real('letter', 'lettr', 'classification'),
};

const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** One program builds an index where another searches, so it is the sum of the two times that is compared. */
async function measure(table) {
  const total = ({ timings }) => timings.fit + timings.predict;
  const ours = await coppice('train', table, '--model', 'knn', '--set', 'k=5', '--set', 'scale=false');
  for (const name of ['Coppice', 'oneDAL', 'scikit-learn']) {
    const result = name === 'Coppice' ? ours : await peer(name, table, { k: 5 });
    const { fit, predict } = result.timings;
    const ratio = (total(result) / total(ours)).toFixed(2);
    const times = `index ${fit.toFixed(3)} s + search ${predict.toFixed(3)} s = ${total(result).toFixed(3)} s (${ratio}x)`;
    console.log(
      `  ${name.padEnd(20)}${times.padEnd(56)}${`${result.megabytes.toFixed(0)} MB`.padEnd(10)}${accuracy(result.test)}`,
    );
  }
}

/** Test errors from Sandrine Dudoit's lecture "Prediction Models and Learning from Data" (UC Berkeley, 2019). */
const PUBLISHED = [
  ['tree', null, 0.356],
  ['forest', null, 0.033],
  ['knn', 'k=1', 0.042],
  ['knn', 'k=5', 0.044],
  ['knn', 'k=10', 0.048],
  ['knn', 'k=25', 0.063],
  ['knn', 'k=50', 0.084],
];

async function published() {
  const table = real('mnist_full', 'digit', 'classification');
  for (const [model, setting, error] of PUBLISHED) {
    const { test, timings } = await coppice('train', table, '--model', model, ...(setting ? ['--set', setting] : []));
    const errors = `error ${percent(test.error)}, published ${percent(error)}${test.error > error ? ', MISSED' : ''}`;
    console.log(
      `  ${`${model} ${setting ?? ''}`.padEnd(12)}${errors.padEnd(44)}${(timings.fit + timings.predict).toFixed(1)} s`,
    );
  }
}

export const neighbours = [
  ...Object.entries(TABLES).map(([name, make]) => [name, () => measure(make())]),
  ['accuracy: mnist published', published],
];
