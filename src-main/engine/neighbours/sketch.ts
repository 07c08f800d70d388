// A sketch is a point in a few whole numbers, made so that two sketches are never further apart than their points.
// For squared distances it holds the coordinates along the leading axes and the length of the remainder; for Manhattan
// distance, the sums of runs of columns. The finest holds every column.
import { addProducts, rowsOf } from '../algebra/product';
import { lineOf, type Frame, type Space } from './index';

const COARSE = 32;
const MIDDLE = 64;
/** The steps in a frame's reach. The gap between two cells then fits an i16, and a sum of squared gaps an i32. */
const STEPS = 16_000;

/** One fineness of sketch. */
export interface Layer {
  width: number;
  /** What 1 stands for, in the points' units. */
  step: number;
  /** The most that rounding can add to a distance, in steps: half a step in each cell of both, and one for f64's own. */
  slack: number;
}

/** The widths of the sketches that leave something out or, with few columns, of the only one. */
const summariesOf = (width: number): number[] => (width > 2 * MIDDLE ? [COARSE, MIDDLE] : [Math.min(width, COARSE)]);

export const axesNeeded = ({ width, squared }: Space): number =>
  !squared ? 0 : width <= COARSE ? width : summariesOf(width).at(-1)! - 1;

/** Coarsest first. */
export function layersOf({ width, squared }: Space, { reach }: Frame, bytes: boolean): Layer[] {
  const steps = Math.min(STEPS, 2 ** 29 / width);
  return [...summariesOf(width), ...(width > COARSE && !bytes ? [width] : [])].map((own) => ({
    width: own,
    step: (squared ? reach : reach * Math.ceil(width / own)) / steps,
    slack: 1 + (squared ? Math.sqrt(own) : own),
  }));
}

/**
 * Moves a point to the nearest place within reach of the centre, which brings no two points further apart. It writes the
 * offsets from the centre, and returns their squared length.
 */
export function drawIn(
  { width, squared }: Space,
  { centre, reach }: Omit<Frame, 'axes'>,
  points: Float64Array,
  point: number,
  out: Float64Array,
): number {
  const start = point * width;
  let squares = 0;
  for (let i = 0; i < width; i++) {
    const offset = points[start + i] - centre[i];
    const within = offset > reach ? reach : offset < -reach ? -reach : offset;
    out[start + i] = within;
    squares += within * within;
  }
  if (!squared || squares <= reach * reach) return squares;
  const shrink = reach / Math.sqrt(squares);
  for (let i = start; i < start + width; i++) out[i] *= shrink;
  return reach * reach;
}

/** Rounds, without `Math.round`'s branches, a number that fits an i16. */
const rounded = (value: number): number => ((value + 32_768.5) | 0) - 32_768;

const CHUNK = 96;

/** Writes the sketches of some points, from place `first` on, in an array for each layer. */
export function sketch(
  space: Space,
  frame: Frame,
  layers: Layer[],
  points: Float64Array,
  out: Int16Array[],
  first: number,
): void {
  const { width, squared } = space;
  const axes = rowsOf(frame.axes, axesNeeded(space), width);
  const offsets = new Float64Array(Math.min(points.length, CHUNK * width));
  const squares = new Float64Array(CHUNK);
  for (let start = 0; start * width < points.length; start += CHUNK) {
    const chunk = points.subarray(start * width, (start + CHUNK) * width);
    const count = chunk.length / width;
    for (let point = 0; point < count; point++) squares[point] = drawIn(space, frame, chunk, point, offsets);
    const coordinates = addProducts(rowsOf(offsets, count, width), axes);
    layers.forEach((layer, place) => {
      const alongAxes = squared && (place === 0 || layer.width < width);
      for (let point = 0; point < count; point++) {
        const to = (first + start + point) * lineOf(layer.width, 2);
        if (alongAxes)
          writeCoordinates(
            layer,
            coordinates,
            point * axes.count,
            layer.width < width ? squares[point] : null,
            out[place],
            to,
          );
        else writeSums(layer, offsets, point * width, width, out[place], to);
      }
    });
  }
}

/** Given the point's squared length, the last cell is the length of what the others leave out. */
function writeCoordinates(
  { width, step }: Layer,
  coordinates: Float64Array,
  from: number,
  squares: number | null,
  out: Int16Array,
  to: number,
): void {
  let kept = 0;
  for (let i = 0; i < (squares === null ? width : width - 1); i++) {
    out[to + i] = rounded(coordinates[from + i] / step);
    kept += coordinates[from + i] ** 2;
  }
  if (squares !== null) out[to + width - 1] = rounded(Math.sqrt(Math.max(0, squares - kept)) / step);
}

function writeSums(
  { width, step }: Layer,
  offsets: Float64Array,
  from: number,
  columns: number,
  out: Int16Array,
  to: number,
): void {
  for (let i = 0, column = 0; i < width; i++) {
    let sum = 0;
    for (; column * width < (i + 1) * columns; column++) sum += offsets[from + column];
    out[to + i] = rounded(sum / step);
  }
}
