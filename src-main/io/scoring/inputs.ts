// Reads the columns that a model needs, and its target where the file has that too.
import { InputError } from '$shared/errors';
import { counted } from '$shared/format';
import type { Unseen } from '$shared/scoring';
import type { ColumnInfo, Notice, TableSource } from '$shared/table';
import type { Model } from '../../engine/model/model';
import { defineTask } from '../../engine/run';
import { replayTask, type Replay } from '../../engine/shaping/replay';
import { featureOf, withoutNewLevels } from '../../engine/table/conform';
import type { Feature } from '../../engine/table/dataset';
import type { BlockSink } from '../../engine/table/sink';
import { type Column, type Table } from '../../engine/table/table';
import { placesOf } from '../columns/names';
import { listed, quoted } from '../columns/words';
import type { Importing } from '../import/columns';
import type { importTableLike } from '../import/read-table';
import { actualTask, type Actual } from './errors';

const EXAMPLES = 5;

export interface Reading extends Importing {
  read: typeof importTableLike;
}

export interface Inputs {
  rows: number;
  features: Feature[];
  actual?: Actual;
  unseen: Unseen[];
  notices: Notice[];
}

export const inputsOf = ({ replay, columns }: Model): ColumnInfo[] => replay?.inputs ?? columns;

/** The columns that give the target, if a file with these names has them all. */
export function targetInputs({ target, targetReplay }: Model, names: string[]): ColumnInfo[] | null {
  const inputs = targetReplay?.inputs ?? [target];
  const wanted = inputs.map(({ name }) => name);
  return placesOf(wanted, names).every((places) => places.length === 1) ? inputs : null;
}

/** Makes the levels that the model has not seen missing, and says so. */
export const featuresTask = defineTask(
  'scoring.features',
  ({ columns, known, sink }: Pick<Table, 'columns'> & { known: number[]; sink?: BlockSink }, context) => {
    const unseen: Unseen[] = [];
    const notices: Notice[] = [];
    const features = columns.map((given, feature): Feature => {
      context.advance(0);
      const { column, count, names } = withoutNewLevels(given, known[feature], sink);
      if (names.length > 0) {
        unseen.push({
          column: column.name,
          cells: count,
          categories: names.length,
          examples: names.slice(0, EXAMPLES),
        });
        const message = `${quoted(column.name)} has ${counted(count, 'cell')} in categories that the model has not seen, treated as missing: ${listed(names, EXAMPLES)}.`;
        notices.push({ column: column.name, message });
      }
      return featureOf(column);
    });
    return { features, unseen, notices };
  },
);

/** The `wanted` columns of a table that was read `like` these, made by the replay's steps where there is one. */
async function shaped(
  { table, like }: { table: Table; like: ColumnInfo[] },
  wanted: ColumnInfo[],
  replay: Replay | undefined,
  { run, sink }: Importing,
): Promise<Column[]> {
  const placeOf = new Map(like.map(({ name }, place) => [name, place]));
  const places = (replay?.inputs ?? wanted).map(({ name }) => placeOf.get(name)!);
  const columns = places.map((place) => table.columns[place]);
  if (!replay) return columns;
  const own = { ...replay, inputs: places.map((place) => like[place]) };
  return (await run.spawn(replayTask, { table: { ...table, columns }, replay: own, wanted, sink })).columns;
}

const noErrors = ({ target }: Model, { message }: InputError): Notice => ({
  column: target.name,
  message: `The errors are not measured. ${message}`,
});

/** `ofTarget` is as `targetInputs` gives it. No fault in those columns stops the scoring. */
export async function readInputs(
  model: Model,
  source: TableSource,
  ofTarget: ColumnInfo[] | null,
  { read, ...importing }: Reading,
): Promise<Inputs> {
  const { run, sink } = importing;
  const { task, target, targetReplay } = model;
  const needed = new Set(inputsOf(model).map(({ name }) => name));
  const further = (ofTarget ?? []).filter(({ name }) => !needed.has(name));
  const like = [...inputsOf(model), ...further];
  let given;
  try {
    given = { ...(await read(source, like, importing)), like };
  } catch (error) {
    if (!(error instanceof InputError) || !further.some(({ name }) => error.message.includes(quoted(name))))
      throw error;
    const inputs = await readInputs(model, source, null, { read, ...importing });
    return { ...inputs, notices: [...inputs.notices, noErrors(model, error)] };
  }
  const columns = await shaped(given, model.columns, model.replay, importing);
  const { rows } = given.table;
  const known = model.columns.map(({ levels }) => levels.length);
  const { features, unseen, notices } = await run.spawn(featuresTask, { columns, known, sink });
  const inputs = { rows, features, unseen, notices: [...given.notices, ...notices] };
  if (!ofTarget) return inputs;
  try {
    const [column] = await shaped(given, [target], targetReplay, importing);
    const { actual, notices } = await run.spawn(actualTask, { task, target, column, sink });
    return { ...inputs, actual, notices: [...inputs.notices, ...notices] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...inputs, notices: [...inputs.notices, noErrors(model, error)] };
  }
}
