import { InputError } from '$shared/errors';
import type { Dataset } from '../../table/dataset';
import { weightedQuantile } from '../../table/quantile';
import { gather } from '../../table/table';
import { LOSSES } from './losses';
import type { Workspace } from './workspace';

export interface Start {
  /** The scores before the first step. */
  base: number[];
  /** The workspace holds numbers in units of this, so that single precision serves whatever their size. */
  unit: number;
  /** What is taken from the target before it is put in those units, and the first scores in them. */
  centre: number;
  scores: number[];
}

/** Where earlier rounds of boosting left off. */
export interface Resumed {
  start: Start;
  /** By row, then by score: the sum of their trees. */
  sums: Float64Array;
}

/** A class without rows starts this unlikely, since the logarithm of zero is not a number to add to. */
const logOf = (share: number): number => Math.log(Math.max(share, 1e-9));

function meanOf(rows: number, term: (row: number) => number): number {
  let sum = 0;
  for (let row = 0; row < rows; row++) sum += term(row);
  return sum / rows;
}

/** All that it learns is from the learning rows. */
function startFrom(space: Workspace, cells: Float64Array, classes: number): Start {
  const { weights } = space;
  const { learningRows } = space.layout;
  const { name, share } = space.growth.loss;
  const { link, startsAt } = LOSSES[name];
  if (classes > 0) {
    const shares = Array<number>(classes).fill(0);
    for (let row = 0; row < learningRows; row++) shares[cells[row]] += weights[row] / learningRows;
    const base = link === 'logistic' ? [logOf(shares[1]) - logOf(shares[0])] : shares.map(logOf);
    return { base, unit: 1, centre: 0, scores: base };
  }
  if (link === 'log') {
    const unit = meanOf(learningRows, (row) => weights[row] * cells[row]) || 1e-9;
    return { base: [Math.log(unit)], unit, centre: 0, scores: [0] };
  }
  const centre = startsAt
    ? weightedQuantile(
        cells.slice(0, learningRows),
        Float64Array.from(weights.subarray(0, learningRows)),
        startsAt(share),
      )
    : cells[0] + meanOf(learningRows, (row) => weights[row] * (cells[row] - cells[0]));
  const unit = Math.sqrt(meanOf(learningRows, (row) => (cells[row] - centre) ** 2)) || 1;
  return { base: [centre], unit, centre, scores: [0] };
}

/** Fills in the workspace's weights, target and scores. */
export function loadTarget(space: Workspace, data: Omit<Dataset, 'features'>, resumed?: Resumed): Start {
  const { learningRows, paddedRows, scores } = space.layout;
  const cells = gather(data.target, data.rows);
  if (LOSSES[space.growth.loss.name].link === 'log' && cells.some((cell) => cell < 0))
    throw new InputError('Poisson loss is for counts, and the target has negative values. Choose another loss.');
  space.weights.fill(1);
  if (data.weights) {
    const given = gather(data.weights, data.rows);
    const typical = meanOf(learningRows, (row) => given[row]);
    for (let row = 0; row < given.length; row++) space.weights[row] = Math.max(given[row] / typical, 1e-20);
  }

  const start = resumed?.start ?? startFrom(space, cells, data.classes);
  space.target.fill(0, cells.length);
  for (let row = 0; row < cells.length; row++) space.target[row] = (cells[row] - start.centre) / start.unit;
  start.scores.forEach((first, score) => {
    const own = space.scores.subarray(score * paddedRows, (score + 1) * paddedRows).fill(first);
    for (let row = 0; resumed && row < cells.length; row++) own[row] += resumed.sums[row * scores + score];
  });
  return start;
}
