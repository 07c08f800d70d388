// How well one column alone predicts, by cross-validating a rule that gives one answer to each level or range of it,
// after Holte's 1R. Only scores near 1 are of interest, which allows two short cuts: a range's class is found by Boyer
// and Moore's vote, which is right wherever one class has most of the rows; and a column is given up once it has lost.
import { averageOf } from '$shared/numbers';
import { distinctValues, midpoint, type Distinct } from '../table/distinct';
import { placeOf } from '../table/sort';

export const FOLDS = 5;
const FEWEST_IN_RANGE = { classes: 3, numbers: 2 };
const MOST_RANGES = 100;

/** What is to be predicted: codes of classes, or numbers. */
export interface Answers {
  cells: Float64Array;
  classes: boolean;
  /** The best answer without any column, and its errors: a count, or a sum of squares. */
  guess: number;
  errors: number;
}

const errorOf = (classes: boolean, actual: number, answer: number): number =>
  classes ? +(actual !== answer) : (actual - answer) ** 2;

export function answersOf(cells: Float64Array, classes: boolean): Answers {
  const { values, counts } = distinctValues(cells);
  const guess = classes ? values[counts.indexOf(Math.max(...counts))] : averageOf(cells);
  return { cells, classes, guess, errors: cells.reduce((sum, cell) => sum + errorOf(classes, cell, guess), 0) };
}

/** A column's rows, sorted into groups of one value. The missing cells are the last group. */
export interface Groups extends Distinct {
  order: Int32Array;
  starts: Int32Array;
}

const groupOf = (values: Float64Array, cell: number): number => (cell !== cell ? values.length : placeOf(cell, values));

export function groupsOf(cells: Float64Array): Groups {
  const { values, counts } = distinctValues(cells);
  const starts = new Int32Array(values.length + 2);
  for (let group = 0; group < values.length; group++) starts[group + 1] = starts[group] + counts[group];
  starts[values.length + 1] = cells.length;
  const next = starts.slice();
  const order = new Int32Array(cells.length);
  for (let row = 0; row < cells.length; row++) order[next[groupOf(values, cells[row])]++] = row;
  return { values, counts, order, starts };
}

/** Equal cells share their mean rank. */
export function ranksOf(cells: Float64Array): Float64Array {
  const { values, order, starts } = groupsOf(cells);
  const ranks = new Float64Array(cells.length);
  for (let group = 0; group < values.length; group++)
    for (let i = starts[group]; i < starts[group + 1]; i++) ranks[order[i]] = (starts[group] + starts[group + 1]) / 2;
  return ranks;
}

/** The answer that some rows suggest. */
class Vote {
  rows = 0;
  answer = 0;
  private lead = 0;

  constructor(private readonly classes: boolean) {}

  add(cell: number): void {
    this.rows++;
    if (!this.classes) this.answer += (cell - this.answer) / this.rows;
    else if (this.lead === 0 || cell === this.answer) {
      this.answer = cell;
      this.lead++;
    } else this.lead--;
  }

  clear(): void {
    this.rows = this.answer = this.lead = 0;
  }
}

/** The rule that the rows outside `fold` give: an answer for each group. */
function ruleOf(groups: Groups, ordered: boolean, answers: Answers, foldOf: Uint8Array, fold: number): Float64Array {
  const { values, order, starts } = groups;
  const { cells, classes, guess } = answers;
  const fewest = classes ? FEWEST_IN_RANGE.classes : Math.max(FEWEST_IN_RANGE.numbers, cells.length / MOST_RANGES);
  const rule = new Float64Array(values.length + 1).fill(guess);
  const [own, range] = [new Vote(classes), new Vote(classes)];
  const learn = (vote: Vote, group: number): void => {
    for (let i = starts[group]; i < starts[group + 1]; i++) if (foldOf[order[i]] !== fold) vote.add(cells[order[i]]);
  };
  let [first, last] = [0, 0];
  for (let group = 0; group <= values.length; group++) {
    own.clear();
    learn(own, group);
    if (own.rows === 0) continue;
    if (!ordered || group === values.length) {
      rule[group] = own.answer;
      continue;
    }
    if (range.rows > 0 && Math.max(range.rows, own.rows) >= fewest && own.answer !== range.answer) {
      const cut = midpoint(values[last], values[group]);
      while (values[first] <= cut) rule[first++] = range.answer;
      range.clear();
    }
    learn(range, group);
    last = group;
  }
  return range.rows > 0 ? rule.fill(range.answer, first, values.length) : rule;
}

/** The share of the guess's errors that the column removes on held-out rows, or 0 if that is under `least`. */
export function explainedBy(
  groups: Groups,
  ordered: boolean,
  answers: Answers,
  foldOf: Uint8Array,
  least: number,
): number {
  const { order, starts } = groups;
  if (answers.errors === 0) return 0;
  let errors = 0;
  for (let fold = 0; fold < FOLDS; fold++) {
    const rule = ruleOf(groups, ordered, answers, foldOf, fold);
    for (let group = 0; group < rule.length; group++)
      for (let i = starts[group]; i < starts[group + 1]; i++)
        if (foldOf[order[i]] === fold) errors += errorOf(answers.classes, answers.cells[order[i]], rule[group]);
    if (1 - errors / answers.errors < least) return 0;
  }
  return 1 - errors / answers.errors;
}
