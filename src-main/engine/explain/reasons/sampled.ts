import { sequence } from '../../memory';
import type { Predictor } from '../../model/model';
import { predict, widthOf } from '../../model/predict';
import { Random } from '../../random';
import type { TaskContext } from '../../run';
import type { Feature } from '../../table/dataset';
import { gather } from '../../table/table';
import type { Contributions, Question } from './explain';

const BATCH = { rows: 8192, cells: 2e6 };

const over = (features: Feature[], cells: Float64Array[]): Feature[] =>
  features.map(({ levels }, column) => ({ levels, blocks: [cells[column]] }));

/** Collects made-up rows, and adds each one's prediction to one of the `estimates` and takes it from another. */
class Steps {
  private readonly cells: Float64Array[];
  private readonly places: Int32Array;
  /** By step: its class, and the two estimates. */
  private readonly notes: number[] = [];

  constructor(
    private readonly predictor: Predictor,
    private readonly features: Feature[],
    private readonly estimates: Float64Array,
    private readonly context?: TaskContext,
  ) {
    this.places = sequence(Math.ceil(Math.min(BATCH.rows, BATCH.cells / features.length)));
    this.cells = features.map(() => new Float64Array(this.places.length));
  }

  add(row: Float64Array, output: number, gaining: number, losing: number): void {
    const { cells, notes } = this;
    const place = notes.length / 3;
    for (let column = 0; column < row.length; column++) cells[column][place] = row[column];
    notes.push(output, gaining, losing);
    if (place + 1 === this.places.length) this.flush();
  }

  flush(): void {
    const { predictor, notes, estimates } = this;
    const rows = this.places.subarray(0, notes.length / 3);
    if (rows.length === 0) return;
    const predicted = predict(predictor, over(this.features, this.cells), rows, undefined, this.context);
    const width = widthOf(predictor);
    for (let step = 0; step < rows.length; step++) {
      const value = predicted[step * width + notes[3 * step]];
      estimates[notes[3 * step + 1]] += value;
      estimates[notes[3 * step + 2]] -= value;
    }
    notes.length = 0;
  }
}

/**
 * Each draw turns a reference row into the explained one, a column at a time in a random order and then in its reverse, and
 * credits each column with the step that it makes. The steps of every draw add up, so their means do.
 */
export function sampledContributions(predictor: Predictor, question: Question, context?: TaskContext): Contributions {
  const { features, rows, classes, references, seed } = question;
  const [columns, pool, width] = [features.length, references[0].length, widthOf(predictor)];
  const { draws = pool } = question;
  const referenceOf = (row: number, draw: number): number => (rows[row] * draws + draw) % pool;
  const cells = features.map(({ blocks }) => gather(blocks, rows));
  const ends = predict(predictor, features, rows, undefined, context);
  const starts = predict(predictor, over(features, references), sequence(pool), undefined, context);
  const orders = Array.from({ length: pool }, (_, draw) => new Random(seed, 'order', draw).shuffle(sequence(columns)));
  // By row, draw and column: the sum of its two steps.
  const estimates = new Float64Array(rows.length * draws * columns);
  const steps = new Steps(predictor, features, estimates, context);
  const bases = new Float64Array(rows.length);
  const mixed = new Float64Array(columns);

  for (let row = 0; row < rows.length; row++) {
    for (let draw = 0; draw < draws; draw++) {
      const first = (row * draws + draw) * columns;
      const from = referenceOf(row, draw);
      bases[row] += starts[from * width + classes[row]] / draws;
      const order = orders[from].filter((column) => !Object.is(cells[column][row], references[column][from]));
      for (let pass = 0; pass < 2 && order.length > 0; pass++, order.reverse()) {
        for (let column = 0; column < columns; column++) mixed[column] = references[column][from];
        estimates[first + order[0]] -= starts[from * width + classes[row]];
        estimates[first + order[order.length - 1]] += ends[row * width + classes[row]];
        for (let step = 0; step + 1 < order.length; step++) {
          mixed[order[step]] = cells[order[step]][row];
          steps.add(mixed, classes[row], first + order[step], first + order[step + 1]);
        }
      }
    }
  }
  steps.flush();

  const values = new Float64Array(rows.length * columns);
  const errors = values.map((_, at) => {
    const first = Math.floor(at / columns) * draws * columns + (at % columns);
    let [sum, squares] = [0, 0];
    for (let draw = 0; draw < draws; draw++) sum += estimates[first + draw * columns] / 2;
    values[at] = sum / draws;
    for (let draw = 0; draw < draws; draw++) squares += (estimates[first + draw * columns] / 2 - values[at]) ** 2;
    return Math.sqrt(squares / (draws * (draws - 1)));
  });
  return {
    bases,
    totals: Float64Array.from(classes, (output, row) => ends[row * width + output]),
    values,
    errors,
  };
}
