// Support vector machines beside libsvm, at equal settings and with probabilities.
import { group } from './speed.mjs';
import { real, synthetic } from './tables.mjs';

const LIBSVM = ['e1071', 'scikit-learn SVM'];
const radial = { kernel: 'radial', cost: 1, gamma: 0.03, scale: true };
const linear = { kernel: 'linear', cost: 0.1, scale: true };

const workload = (settings, shape, peers = LIBSVM) => ({
  model: 'svm',
  settings,
  peers,
  table: () => synthetic({ testRows: 10_000, ...shape }),
});

export const svm = group('svm', {
  'radial, 1,000 x 28': workload(radial, { rows: 1000 }),
  'radial, 10k x 28': workload(radial, { rows: 10_000 }),
  'radial regression, 1,000 x 28': workload(radial, { rows: 1000, classes: 0 }),
  'radial regression, 4,000 x 28': workload(radial, { rows: 4000, classes: 0 }),
  'radial regression, 15k x 28': workload(radial, { rows: 15_000, classes: 0 }),
  'radial, letter': {
    ...workload({ ...radial, cost: 4, gamma: 0.1 }),
    table: () => real('letter', 'lettr', 'classification'),
  },
  'linear, 1,000 x 28': workload(linear, { rows: 1000 }),
  'linear, 10k x 28': workload(linear, { rows: 10_000 }),
  // libsvm would take days. This peer penalises its intercept, and fits only once, on the rows that it does not calibrate on.
  'linear, 1M x 28': workload(linear, { rows: 1_000_000, testRows: 200_000 }, ['liblinear']),
});
