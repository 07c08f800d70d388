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
}

/** A class without rows starts this unlikely, since the logarithm of zero is not a number to add to. */
const logOf = (share: number): number => Math.log(Math.max(share, 1e-9));

/** Fills in the workspace's weights, target and scores. All that it learns is from the learning rows. */
export function loadTarget(space: Workspace, data: Omit<Dataset, 'features'>): Start {
  const { learningRows, paddedRows } = space.layout;
  const { name, share } = space.growth.loss;
  const { link, startsAt } = LOSSES[name];
  const cells = gather(data.target, data.rows);
  const mean = (term: (row: number) => number): number => {
    let sum = 0;
    for (let row = 0; row < learningRows; row++) sum += term(row);
    return sum / learningRows;
  };
  const { weights } = space;
  weights.fill(1);
  if (data.weights) {
    const given = gather(data.weights, data.rows);
    const typical = mean((row) => given[row]);
    weights.set(given.map((weight) => Math.max(weight / typical, 1e-20)));
  }

  let base: number[];
  let scores: number[];
  let unit = 1;
  let centre = 0;
  if (data.classes > 0) {
    const shares = Array<number>(data.classes).fill(0);
    for (let row = 0; row < learningRows; row++) shares[cells[row]] += weights[row] / learningRows;
    base = scores = link === 'logistic' ? [logOf(shares[1]) - logOf(shares[0])] : shares.map(logOf);
  } else if (link === 'log') {
    if (cells.some((cell) => cell < 0))
      throw new InputError('Poisson loss is for counts, and the target has negative values. Choose another loss.');
    unit = mean((row) => weights[row] * cells[row]) || 1e-9;
    [base, scores] = [[Math.log(unit)], [0]];
  } else {
    centre = startsAt
      ? weightedQuantile(
          cells.slice(0, learningRows),
          Float64Array.from(weights.subarray(0, learningRows)),
          startsAt(share),
        )
      : cells[0] + mean((row) => weights[row] * (cells[row] - cells[0]));
    unit = Math.sqrt(mean((row) => (cells[row] - centre) ** 2)) || 1;
    [base, scores] = [[centre], [0]];
  }
  space.target.fill(0, cells.length);
  for (let row = 0; row < cells.length; row++) space.target[row] = (cells[row] - centre) / unit;
  scores.forEach((start, score) => space.scores.fill(start, score * paddedRows, (score + 1) * paddedRows));
  return { base, unit };
}
