// Fitting times beside the peers', at equal settings.
import { coppice, peer } from './programs.mjs';
import { fashion, synthetic } from './tables.mjs';

const boosting = {
  model: 'boosting',
  settings: { trees: 100, leaves: 31, learningRate: 0.1, subsample: 1, columnShare: 1, stopping: 'none' },
  peers: ['LightGBM', 'LightGBM quantised', 'XGBoost'],
};
const forest = { model: 'forest', settings: { trees: 21 }, peers: ['oneDAL', 'scikit-learn'] };

const TARGETS = {
  'boosting 1M x 28': { ...boosting, table: () => synthetic({ rows: 1_000_000 }) },
  'forest 100k x 28': { ...forest, table: () => synthetic({ rows: 100_000 }) },
  'forest Fashion-MNIST': { ...forest, table: fashion },
  'tree 100k x 28': {
    model: 'tree',
    settings: { cp: 0.0005, minSplit: 20, minLeaf: 7 },
    peers: ['rpart'],
    table: () => synthetic({ rows: 100_000 }),
  },
};

const SHAPES = {
  regression: { rows: 100_000, classes: 0 },
  '26 classes': { rows: 20_000, classes: 26 },
  'many categories': { rows: 100_000, categories: 14 },
  '30% missing': { rows: 100_000, missing: 0.3 },
  '1,000 rows': { rows: 1000 },
  '5,000 columns': { rows: 2000, columns: 5000, testRows: 2000 },
};

const LARGE = {
  'boosting 100k x 28': { ...boosting, peers: ['LightGBM'], table: () => synthetic({ rows: 100_000 }) },
  'boosting 10M x 28': { ...boosting, peers: ['LightGBM quantised'], table: () => synthetic({ rows: 10_000_000 }) },
  'forest of 500 trees, 100k x 28': { ...forest, settings: { trees: 500 }, table: () => synthetic({ rows: 100_000 }) },
};

export function accuracy({ error, logLoss, rmse }) {
  if (rmse !== undefined) return `RMSE ${rmse.toPrecision(5)}`;
  return `error ${(100 * error).toFixed(2)}%${logLoss === undefined ? '' : `, log loss ${logLoss.toFixed(4)}`}`;
}

async function measure({ model, settings, peers, table: make }) {
  const table = make();
  const flags = Object.entries(settings).flatMap((setting) => ['--set', setting.join('=')]);
  const ours = await coppice('train', table, '--model', model, ...flags);
  for (const name of ['Coppice', ...peers]) {
    const { timings, test, megabytes } = name === 'Coppice' ? ours : await peer(name, table, settings);
    const times = ['fit', 'predict', 'read'].map((part) => {
      const text =
        timings[part] && `${part} ${timings[part].toFixed(2)} s (${(timings[part] / ours.timings[part]).toFixed(2)}x)`;
      return (text || '').padEnd(25);
    });
    console.log(`  ${name.padEnd(20)}${times.join('')}${`${megabytes.toFixed(0)} MB`.padEnd(10)}${accuracy(test)}`);
  }
}

export const group = (title, workloads) =>
  Object.entries(workloads).map(([name, workload]) => [`${title}: ${name}`, () => measure(workload)]);

export const speed = [
  ...group('target', TARGETS),
  ...Object.entries(SHAPES).flatMap(([name, shape]) => {
    const table = () => synthetic({ testRows: 50_000, ...shape });
    return group('shape', { [`boosting, ${name}`]: { ...boosting, table }, [`forest, ${name}`]: { ...forest, table } });
  }),
  ...group('scale', LARGE),
];
