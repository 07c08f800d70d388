// Loess beside R's, on the same surface. Coppice's direct fit only keeps the rows, so there scoring is the figure to compare.
import { group } from './speed.mjs';
import { curved } from './tables.mjs';

const workload = (surface, rows, columns, span, robustness = 0) => [
  `${surface}, ${rows.toLocaleString('en')} x ${columns}, span ${span}${robustness ? ', robust' : ''}`,
  {
    model: 'loess',
    settings: { surface, span, robustness },
    peers: ['R loess'],
    table: () => curved({ rows, columns, testRows: Math.min(rows, 200_000) }),
  },
];

export const loess = group(
  'loess',
  Object.fromEntries([
    workload('direct', 1000, 1, 0.3),
    workload('direct', 1000, 4, 0.75),
    workload('direct', 5000, 2, 0.3, 3),
    workload('interpolated', 10_000, 2, 0.3),
    workload('interpolated', 1_000_000, 1, 0.3),
    workload('interpolated', 200_000, 4, 0.3),
  ]),
);
