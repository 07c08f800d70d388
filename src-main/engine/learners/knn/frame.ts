import { principalDirections } from '../../algebra/principal';
import { sharedCopy } from '../../memory';
import { distanceBetween, type Frame, type Space } from '../../neighbours/index';
import { axesNeeded, drawIn } from '../../neighbours/sketch';
import type { TaskContext } from '../../run';

const CENTRE_POINTS = 200;
/** The share of points at either end of a column, or furthest from the centre, that are taken for outliers. */
const OUTLYING = 0.02;

function trimmedMeans(sample: Float64Array, width: number): Float64Array {
  const count = sample.length / width;
  const cells = new Float64Array(Math.min(count, CENTRE_POINTS));
  const trim = Math.floor(OUTLYING * cells.length);
  return new Float64Array(width).map((_, column) => {
    for (let i = 0; i < cells.length; i++) cells[i] = sample[Math.floor((i * count) / cells.length) * width + column];
    cells.sort();
    let mean = 0;
    for (let i = trim; i < cells.length - trim; i++) mean += cells[i] / (cells.length - 2 * trim);
    return mean;
  });
}

/** A frame that suits a sample of the points, which it overwrites. Any frame gives the same neighbours; a good one gives them sooner. */
export function frameOf(space: Space, sample: Float64Array, context: TaskContext): Frame {
  const { width } = space;
  const centre = sharedCopy('f64', trimmedMeans(sample, width));
  const squares = new Float64Array(sample.length / width).map((_, point) =>
    distanceBetween(true, width, sample, point * width, centre, 0),
  );
  const usual = Math.sqrt(squares.sort()[Math.floor((1 - OUTLYING) * (squares.length - 1))]);
  // Within these limits no product of four offsets overflows or vanishes.
  const reach = Math.min(Math.max(2 * usual, 1e-50), 1e50);
  for (let point = 0; point < squares.length; point++) drawIn(space, { centre, reach }, sample, point, sample);
  const rough = { seed: 1, tolerance: 0, mostIterations: 3 };
  const { directions } = principalDirections(sample, width, axesNeeded(space), rough, context);
  return { centre, reach, axes: sharedCopy('f64', directions) };
}
