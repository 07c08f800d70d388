// Linear models beside scikit-learn's, which work out no standard errors and stop at a looser tolerance.
import { group } from './speed.mjs';
import { synthetic } from './tables.mjs';

const PEERS = { linear: 'scikit-learn linear', lda: 'scikit-learn LDA' };

const workload = (model, shape, settings = {}) => ({
  model,
  settings,
  peers: [PEERS[model]],
  table: () => synthetic({ testRows: 50_000, ...shape }),
});

export const linear = group('linear', {
  'least squares, 1,000 x 28': workload('linear', { rows: 1000, classes: 0 }),
  'least squares, 1M x 28': workload('linear', { rows: 1_000_000, classes: 0 }),
  'logistic, 1,000 x 28': workload('linear', { rows: 1000 }),
  'logistic, 1M x 28': workload('linear', { rows: 1_000_000 }),
  '26 classes, 20k x 28': workload('linear', { rows: 20_000, classes: 26 }, { ridge: 1 }),
  'discriminants, 1,000 x 28': workload('lda', { rows: 1000 }),
  'discriminants, 1M x 28': workload('lda', { rows: 1_000_000 }),
});
