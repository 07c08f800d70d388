// A cross-validated elastic net beside cv.glmnet, each with ten folds and the penalty of the lowest loss.
import { group } from './speed.mjs';
import { real, synthetic } from './tables.mjs';

const workload = (table, mixing = 0.5) => ({
  model: 'elastic-net',
  settings: { mixing, folds: 10 },
  peers: ['glmnet'],
  table,
});
const made = (shape, mixing) => workload(() => synthetic({ testRows: 2000, ...shape }), mixing);

export const elasticNet = group('elastic net', {
  'numbers, 1,000 x 28': made({ rows: 1000, classes: 0 }),
  'numbers, 200k x 28': made({ rows: 200_000, classes: 0 }),
  'numbers, 500 x 5,000, lasso': made({ rows: 500, columns: 5000, classes: 0 }, 1),
  'numbers, 500 x 5,000, ridge': made({ rows: 500, columns: 5000, classes: 0 }, 0),
  'numbers, ames': workload(() => real('ames', 'Sale_Price', 'regression')),
  '2 classes, credit': workload(() => real('credit', 'Status', 'classification')),
  '2 classes, adult': workload(() => real('adult', 'income', 'classification')),
  '2 classes, 2,000 x 5,000': made({ rows: 2000, columns: 5000 }),
  '6 classes, glass': workload(() => real('glass', 'type', 'classification')),
  '5 classes, 20k x 28': made({ rows: 20_000, classes: 5 }),
  '4 classes, 300 x 2,000': made({ rows: 300, columns: 2000, classes: 4 }),
});
