import { InputError } from '$shared/errors';
import { describeStep, type DeduplicateStep, type Step, type StepReport } from '$shared/shaping';
import type { ColumnInfo } from '$shared/table';
import { defineTask } from '../run';
import type { BlockSink } from '../table/sink';
import type { Table } from '../table/table';
import { Draft, type Relabel } from './draft';
import { lookUp, placesIn, withCells, type Field, type Frame } from './frame';
import { operationOf, withField, type Operation } from './operations';

/** How to make some columns of a shaped table from another file. */
export interface Replay {
  /** What the file must have, as the learning file had it. */
  inputs: ColumnInfo[];
  steps: Exclude<Step, DeduplicateStep>[];
}

/** The steps that `wanted` depend on, with the filters or without; undefined if there are none. `read` is before all steps. */
export function replayFor(
  wanted: ColumnInfo[],
  read: ColumnInfo[],
  reports: StepReport[] = [],
  { filters = false } = {},
): Replay | undefined {
  const needed = new Set(wanted.map(({ name }) => name));
  const steps: Replay['steps'] = [];
  const sources = new Set<string>();
  for (const { step, uses } of reports.toReversed()) {
    if (step.kind === 'deduplicate') continue;
    if (!(step.kind === 'filter' ? filters : needed.has(step.kind === 'formula' ? step.name : uses[0]))) continue;
    steps.unshift(step);
    for (const name of uses) [needed, sources].forEach((names) => names.add(name));
  }
  if (steps.length === 0) return undefined;
  const shaped = new Map(wanted.map((column) => [column.name, column]));
  const inputs = read
    .filter(({ name }) => needed.has(name))
    .map((column) => (sources.has(column.name) ? column : shaped.get(column.name)!))
    // A text column's values are many, and often personal, and no step needs to know them beforehand.
    .map(({ name, type, levels }) => ({ name, type, levels: type === 'text' && sources.has(name) ? [] : levels }));
  return { inputs, steps };
}

/** `read` are the inputs as another file has them: its new levels follow the known ones. */
const withUnseen = <Read extends ColumnInfo>(read: Read[], inputs: ColumnInfo[]): (Read & Field)[] =>
  read.map((column, place) =>
    column.type === 'text' ? column : { ...column, unseen: new Set(column.levels.slice(inputs[place].levels.length)) },
  );

/** Known levels come first. A new one that differs from just one of them only in letter case is that one, as in reading. */
function likeKnown(known: string[]): Relabel {
  const exact = new Set(known);
  const folded = new Map<string, string | null>();
  for (const level of known) folded.set(level.toLowerCase(), folded.has(level.toLowerCase()) ? null : level);
  return (present) => {
    const names = present.map((level) => (exact.has(level) ? level : (folded.get(level.toLowerCase()) ?? level)));
    return { names, levels: [...new Set([...known, ...names])] };
  };
}

/** Makes the `wanted` columns of a test file that has been read with the replay's inputs. */
export const replayTask = defineTask(
  'replay',
  (input: { table: Table; replay: Replay; wanted: ColumnInfo[]; sink?: BlockSink }, context): Table => {
    const { table, replay, wanted, sink } = input;
    const draft = new Draft({ ...table, columns: withUnseen(table.columns, replay.inputs) }, context, sink);
    for (const step of replay.steps) {
      try {
        draft.apply(step);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        throw new InputError(`The step ${describeStep(step)} cannot be applied to the test file. ${error.message}`);
      }
    }
    const byName = new Map(draft.columns.map((column) => [column.name, column]));
    const columns = wanted.map(({ name, levels }) => draft.finish(byName.get(name)!, likeKnown(levels)));
    return { rows: draft.keptRows, columns };
  },
);

/** Makes a model's columns from a file's, some rows at a time. Levels that the model has not seen become missing. */
export class Replayer {
  private readonly operations: Operation[] = [];
  private readonly places: Map<string, number>;
  /** By wanted column: the model's code for each level, and the cells so far of each that has none. */
  private readonly outputs: { name: string; levels: string[]; codes: Float64Array; lost: Float64Array }[];

  constructor(read: ColumnInfo[], { inputs, steps }: Replay, wanted: ColumnInfo[]) {
    this.places = new Map(read.map(({ name }, place) => [name, place]));
    let fields: Field[] = withUnseen(read, inputs);
    for (const step of steps) {
      const operation = operationOf(step, fields);
      if (operation.makes) fields = withField(fields, operation.makes);
      this.operations.push(operation);
    }
    const byName = new Map(fields.map((field) => [field.name, field]));
    this.outputs = wanted.map(({ name, levels: known }) => {
      const levels = byName.get(name)?.levels;
      if (!levels) throw new InputError(`The model is damaged: no step makes "${name}". Train it again.`);
      const codes = placesIn(known, likeKnown(known)(levels).names);
      return { name, levels, codes, lost: new Float64Array(levels.length) };
    });
  }

  /** `cells` are by input, and the result is by wanted column. */
  apply(cells: Float64Array[], rows: number): Float64Array[] {
    let frame: Frame = { rows, cells: (name) => cells[this.places.get(name)!] };
    for (const { makes, compute } of this.operations) if (makes) frame = withCells(frame, makes.name, compute);
    return this.outputs.map(({ name, codes, lost }) => {
      const own = frame.cells(name);
      if (codes.length === 0) return own;
      for (let i = 0; i < own.length; i++) if (own[i] === own[i] && Number.isNaN(codes[own[i]])) lost[own[i]]++;
      return lookUp(own, codes);
    });
  }

  /** The levels that have been made missing so far. */
  unseen(): { name: string; levels: string[]; cells: number }[] {
    return this.outputs
      .map(({ name, levels, lost }) => ({
        name,
        levels: levels.filter((_, code) => lost[code] > 0),
        cells: lost.reduce((sum, cells) => sum + cells, 0),
      }))
      .filter(({ cells }) => cells > 0);
  }
}
