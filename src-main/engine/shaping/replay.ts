import { InputError } from '$shared/errors';
import { describeStep, type DeduplicateStep, type Step, type StepReport } from '$shared/shaping';
import type { ColumnInfo } from '$shared/table';
import { defineTask } from '../run';
import type { BlockSink } from '../table/sink';
import type { Column, Table } from '../table/table';
import { Draft, type Relabel } from './draft';
import type { Field } from './frame';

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
const withUnseen = (read: Column[], inputs: ColumnInfo[]): (Column & Field)[] =>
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

/** Makes the `wanted` columns of a file that has been read with the replay's inputs. */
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
        throw new InputError(`The step ${describeStep(step)} cannot be applied to this file. ${error.message}`);
      }
    }
    const byName = new Map(draft.columns.map((column) => [column.name, column]));
    const columns = wanted.map(({ name, levels }) => {
      const column = byName.get(name);
      if (!column) throw new InputError(`No step makes "${name}". Train the model again.`);
      return draft.finish(column, likeKnown(levels));
    });
    return { rows: draft.keptRows, columns };
  },
);
