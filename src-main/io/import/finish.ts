import { counted } from '$shared/format';
import { UNKEPT, type ColumnSummary, type Notice } from '$shared/table';
import { defineTask } from '../../engine/run';
import { keepBlock, type BlockSink } from '../../engine/table/sink';
import { summariseColumn } from '../../engine/table/summary';
import type { Block, Column } from '../../engine/table/table';
import { blocksOf, type Draft } from '../columns/draft';
import { infer, noticesOf, readAs, readLike } from '../columns/interpret';
import type { FileContext, Plan } from '../columns/plan';
import type { Reading } from '../columns/reading';
import { spellingOf } from '../columns/spelling';
import { rowsOf, type Entry, type Tally } from '../columns/tally';
import { expectsDates, type Tallied } from '../columns/whole-tally';
import { quoted } from '../columns/words';

export interface Finished {
  column: Column;
  /** Absent for a column that is read like another. */
  summary?: ColumnSummary;
  notices: Notice[];
}

/** A finished column, or the plan for another pass over it, or null if it is left out. */
export type Outcome = Finished | { again: Plan } | null;

interface Input {
  /** The columns to finish, the first of which is column `first` of the drafts. */
  columns: { plan: Plan; tallied: Tallied }[];
  first: number;
  drafts: Draft[];
  context: FileContext;
  sink?: BlockSink;
}

function interpret({ choice, known, settled }: Plan, tally: Tally, context: FileContext): Reading | null {
  if (settled) return { type: settled.type, levels: [], values: new Float64Array(0), notes: settled.notes };
  return known ? readLike(known, tally, context) : choice ? readAs(choice, tally, context) : infer(tally, context);
}

function oneOfEachSpelling(plan: Plan, entries: Entry[]): Entry[] {
  const witnesses = new Map<string | null, Entry>();
  for (const entry of entries) {
    const spelling = spellingOf(entry.text, expectsDates(plan));
    if (!witnesses.has(spelling)) witnesses.set(spelling, entry);
  }
  return [...witnesses.values()];
}

/** Gives the texts that were not kept one level, the last, and says so. */
function markUnkept(reading: Reading, { entries, standIns }: Tallied): void {
  for (const place of standIns) reading.values[place] = reading.levels.length;
  const cells = counted(rowsOf(standIns.map((place) => entries[place])), 'cell');
  reading.notes.push(
    `has more different texts than fit in memory. The first ${counted(reading.levels.length, 'text')} are kept, and ${cells} read ${quoted(UNKEPT)}.`,
  );
  reading.levels.push(UNKEPT);
}

function finish({ columns, first, drafts, context, sink }: Input, index: number, check: () => void): Outcome {
  const { plan, tallied } = columns[index];
  const { name } = plan;
  if (plan.optional && tallied.plainRows === 0 && tallied.entries.every(({ text }) => text === '')) return null;
  const reading = interpret(plan, tallied, context);
  if (!reading) return { again: { ...plan, asText: true } };
  const { type, levels, values, notes } = reading;
  if (tallied.standIns.length > 0) {
    if (type === 'numeric' || type === 'date') {
      const witnesses = { ...tallied, entries: oneOfEachSpelling(plan, tallied.entries) };
      return { again: { ...plan, settled: { type, witnesses, notes } } };
    }
    markUnkept(reading, tallied);
  }
  const blocks: Block[] = [];
  for (const cells of blocksOf(drafts, first + index, values)) {
    check();
    blocks.push(keepBlock(cells, sink));
  }
  // Texts that were not kept cannot be told apart, so they must not pass for a category.
  const column = { name, type: tallied.standIns.length > 0 && !plan.known ? 'text' : type, levels, blocks };
  const summary = plan.known ? undefined : summariseColumn(column, tallied);
  return { column, summary, notices: noticesOf(name, reading) };
}

/** Decides what some columns hold, and turns their drafts into blocks. */
export const finishTask = defineTask('finishColumns', (input: Input, context): Outcome[] =>
  input.columns.map((_, index) => {
    const outcome = finish(input, index, () => context.advance(0));
    context.advance(outcome && 'again' in outcome ? 0 : 1);
    return outcome;
  }),
);
