// Fitting times beside the peers', at equal settings.
import { coppice, peer } from './programs.mjs';
import { fashion, synthetic } from './tables.mjs';

const boosting = {
  model: 'boosting',
  settings: { trees: 100, leaves: 31, learningRate: 0.1, subsample: 1, columnShare: 1, stopping: 'none' },
  peers: ['LightGBM', 'LightGBM quantised', 'XGBoost'],
};
const forest = { model: 'forest', settings: { trees: 21 }, peers: ['oneDAL', 'scikit-learn'] };

const WORKLOADS = {
  'boosting 1M x 28': { ...boosting, table: () => synthetic({ rows: 1_000_000 }) },
  'forest 100k x 28': { ...forest, table: () => synthetic({ rows: 100_000 }) },
  'forest Fashion-MNIST': { ...forest, table: fashion },
  'tree 100k x 28': {
    model: 'tree',
    settings: { cp: 0.0005 },
    peers: ['rpart'],
    table: () => synthetic({ rows: 100_000 }),
  },
};

function accuracy({ error, logLoss, rmse }) {
  if (rmse !== undefined) return `RMSE ${rmse.toPrecision(5)}`;
  return `error ${(100 * error).toFixed(2)}%${logLoss === undefined ? '' : `, log loss ${logLoss.toFixed(4)}`}`;
}

function measure({ model, settings, peers, table: make }) {
  const table = make();
  const ours = coppice(
    'train',
    table,
    '--model',
    model,
    ...Object.entries(settings).flatMap((setting) => ['--set', setting.join('=')]),
  );
  const runs = [['Coppice', ours], ...peers.map((name) => [name, peer(name, table, settings)])];
  for (const [name, { timings, test }] of runs) {
    const times = ['fit', 'predict', 'read'].map((part) =>
      (timings[part] === undefined
        ? ''
        : `${part} ${timings[part].toFixed(2)} s (${(timings[part] / ours.timings[part]).toFixed(2)}x)`
      ).padEnd(25),
    );
    console.log(`  ${name.padEnd(20)}${times.join('')}${accuracy(test)}`);
  }
}

export const speed = Object.entries(WORKLOADS).map(([name, workload]) => [`speed: ${name}`, () => measure(workload)]);
