import { InputError } from '$shared/errors';
import { formatFixed } from '$shared/format';
import { predictedClass } from '$shared/predicted-class';
import type { StepReport } from '$shared/shaping';
import type { Cell, Change, Departure, OpenRow, RowColumn, RowPrediction, WhatIf } from '$shared/what-if';
import type { Predictor } from '../../model/model';
import { predict } from '../../model/predict';
import { defineTask } from '../../run';
import { featureOf } from '../../table/conform';
import type { Feature } from '../../table/dataset';
import { spacedRows } from '../../table/sample';
import { cellAt, type Column, type Table } from '../../table/table';
import { departureOf, experienceOf, type Experience } from './experience';
import { cellValue, followersOf, type Follower } from './followers';

/** Ranges are exact up to this many learning cells, which take a few tenths of a second to go through. */
const SCANNED = { cells: 5e7, rows: 2e6 };
const ONLY_ROW = Int32Array.of(0);

interface Layout {
  table: Table;
  steps: StepReport[];
  target: string;
  predictors: string[];
  learningRows: Int32Array;
  /** Those that are rows of the table. */
  testRows?: Int32Array;
}

interface Question {
  /** `predictor` comes only the first time. `costs` override its own. Models that are not named are given up. */
  models: { key: string; predictor?: Predictor; costs?: number[][] }[];
  row: number;
  changes: Change[];
}

/** Keeps a table's columns and some models at hand, to predict one changed row after another. */
class Bench {
  private readonly columns: Column[];
  private readonly places: Map<string, number>;
  private readonly followers: Follower[];
  private readonly known: Experience[];
  private readonly described: RowColumn[];
  private readonly sampledRows?: number;
  /** The row that is being predicted, by column. The features are views of it. */
  private readonly cells: Float64Array;
  private readonly features: Feature[];
  private models = new Map<string, { predictor: Predictor; own?: { row: number; outputs: number[] } }>();
  private last?: { row: number; cells: Float64Array };

  constructor(private readonly layout: Layout) {
    const { table, steps, predictors, learningRows } = layout;
    const { followers, detached, involved } = followersOf(predictors, table.columns, steps);
    this.followers = followers;
    this.columns = table.columns.filter(({ name }) => involved.has(name));
    this.places = new Map(this.columns.map(({ name }, place) => [name, place]));
    this.cells = new Float64Array(this.columns.length);
    this.features = predictors.map((name) => {
      const place = this.placeOf(name);
      return featureOf({ ...this.columns[place], blocks: [this.cells.subarray(place, place + 1)] });
    });

    const rows = spacedRows(learningRows, Math.min(SCANNED.rows, Math.ceil(SCANNED.cells / this.columns.length)));
    if (rows.length < learningRows.length) this.sampledRows = rows.length;
    const room = new Float64Array(rows.length);
    this.known = this.columns.map((column) => experienceOf(column, rows, room));
    this.described = this.columns.map(({ name, levels }, place) => {
      const { least, greatest } = this.known[place];
      const follows = followers.find((follower) => follower.name === name)?.uses;
      return {
        name,
        ...(levels.length === 0 && least <= greatest && { range: [least, greatest] }),
        ...(follows && { follows }),
        ...(detached.has(name) && { detached: true }),
      };
    });
  }

  open(row: number): OpenRow {
    const { table, target, learningRows, testRows } = this.layout;
    const cells = this.cellsOf(row);
    const actual = table.columns.find(({ name }) => name === target)!;
    return {
      row,
      columns: this.described,
      cells: this.columns.map((column, place) => cellValue(column, cells[place])),
      actual: cellValue(actual, cellAt(actual.blocks, row)),
      part: learningRows.includes(row) ? 'learning' : testRows?.includes(row) ? 'test' : 'neither',
      ...(this.sampledRows && { sampledRows: this.sampledRows }),
    };
  }

  answer({ models, row, changes }: Question): WhatIf {
    this.models = new Map(models.map(({ key, predictor }) => [key, predictor ? { predictor } : this.models.get(key)!]));
    const outputsOf = (predictor: Predictor): number[] => [...predict(predictor, this.features, ONLY_ROW)];
    this.cells.set(this.cellsOf(row));
    for (const model of this.models.values())
      if (model.own?.row !== row) model.own = { row, outputs: outputsOf(model.predictor) };

    for (const change of changes) this.set(change);
    const followed = this.follow(new Set(changes.map(({ column }) => column)));
    const predictions = models.map(({ key, costs }) => {
      const { predictor, own } = this.models.get(key)!;
      const decided = (outputs: number[]): RowPrediction => ({
        outputs,
        ...(outputs.length > 1 && { predicted: predictedClass(outputs, 0, outputs.length, costs ?? predictor.costs) }),
      });
      return { own: decided(own!.outputs), changed: decided(changes.length ? outputsOf(predictor) : own!.outputs) };
    });
    return { predictions, followed, departures: this.departures([...changes, ...followed]) };
  }

  private placeOf(name: string): number {
    const place = this.places.get(name);
    if (place === undefined) throw new InputError(`The models make no use of a column "${name}".`);
    return place;
  }

  private cellsOf(row: number): Float64Array {
    const { rows } = this.layout.table;
    if (row >= rows) throw new InputError(`The table’s last row is ${formatFixed(rows, 0)}.`);
    if (this.last?.row !== row)
      this.last = { row, cells: Float64Array.from(this.columns, ({ blocks }) => cellAt(blocks, row)) };
    return this.last.cells;
  }

  /** A level that the table lacks is missing to the models, as it is when a file is scored. */
  private set({ column, value }: Change): void {
    const place = this.placeOf(column);
    const { type, levels } = this.columns[place];
    const ordered = type === 'numeric' || type === 'date';
    if (value !== null && ordered !== (typeof value === 'number'))
      throw new InputError(`"${column}" holds ${ordered ? 'numbers' : 'categories'}, and ${value} is not one.`);
    if (typeof value === 'string') this.cells[place] = levels.includes(value) ? levels.indexOf(value) : NaN;
    else this.cells[place] = value ?? NaN;
  }

  private follow(changed: Set<string>): Change[] {
    const followed: Change[] = [];
    for (const follower of this.followers) {
      if (!follower.uses.some((name) => changed.has(name))) continue;
      const change = { column: follower.name, value: follower.compute((name) => this.cells[this.placeOf(name)]) };
      this.set(change);
      changed.add(change.column);
      followed.push(change);
    }
    return followed;
  }

  private departures(changes: Change[]): Departure[] {
    const given = new Map<string, Cell>(changes.map(({ column, value }) => [column, value]));
    return this.columns.flatMap((column, place) => {
      const cell = this.cells[place];
      const value = given.get(column.name) ?? cellValue(column, cell);
      const kind = value !== null && Number.isNaN(cell) ? 'level' : departureOf(this.known[place], cell);
      return kind ? [{ column: column.name, value, kind }] : [];
    });
  }
}

/** These tasks share it, so they have to be given to one and the same thread. */
let bench: Bench;

export const layOutBenchTask = defineTask('whatIf.layOut', (layout: Layout) => void (bench = new Bench(layout)));
export const openRowTask = defineTask('whatIf.open', (row: number) => bench.open(row));
export const whatIfTask = defineTask('whatIf.answer', (question: Question) => bench.answer(question));

export const WHAT_IF_TASKS = [layOutBenchTask, openRowTask, whatIfTask];
