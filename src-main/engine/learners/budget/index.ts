import { counted, formatFixed } from '$shared/format';
import type { FitDetails } from '$shared/results';
import { partOf, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import type { FitRequest, Learner } from '../learner';
import { bytesToLoad, copyBytes, copyOfSample, copyTask, inMemory } from './copy';
import { countTask, drawTask, planDrawing } from './draw';
import { whenRoom } from './ledger';
import { narrowed, rowsWithin, type Need } from './need';

export const BUDGET_TASKS = [countTask, drawTask, copyTask];

/** Says on how many of the `learningRows` a model was fitted, and `how`. */
export function noteRows(details: FitDetails, rows: number, learningRows: number, how: string): FitDetails {
  const part = rows < learningRows ? `${formatFixed(rows, 0)} of the` : 'all';
  const notice = `To stay within the memory budget, it was fitted on ${part} ${counted(learningRows, 'learning row')}, ${how}`;
  return {
    ...details,
    fittedRows: rows,
    facts: [...details.facts, { label: 'Rows fitted on', value: rows }],
    notices: [notice, ...(details.notices ?? [])],
  };
}

type Subject<Settings> = Pick<FitRequest<Settings>, 'data' | 'settings' | 'seed'>;

/** What a learner that does not page is given, in how many rows, and what it then needs. */
function intakeOf<Settings>(
  learner: Learner<Settings>,
  { data, settings, seed }: Subject<Settings>,
  memory: number,
): { rows: number; need: Need; load(run: Run): Promise<{ data: Dataset; rows?: Int32Array }> } {
  const own = learner.need(data, settings);
  const { length } = data.rows;
  const loaded = learner.pages ? 0 : bytesToLoad(data);
  if (own(length, 1) + loaded <= memory) {
    return {
      rows: length,
      need: (rows, threads) => own(rows, threads) + loaded,
      load: async (run) => ({ data: loaded ? await inMemory(data, run) : data }),
    };
  }
  const rowBytes = copyBytes(data);
  const need: Need = (rows, threads) => own(rows, threads) + rows * rowBytes;
  const rows = rowsWithin(need, length, memory);
  return {
    rows,
    need,
    load: async (run) => copyOfSample(data, await planDrawing(data, rows, rows, seed, run), 0, run),
  };
}

/** The very data that the learner's fit gets. Where that is a sample, `rows` are its rows in the table. */
export const dataFor = <Settings>(
  learner: Learner<Settings>,
  subject: Subject<Settings>,
  run: Run,
): Promise<{ data: Dataset; rows?: Int32Array }> => intakeOf(learner, subject, run.memory).load(run);

/** Keeps fits within `Run.memory`, each and all together. One that has room is as it would be without a budget. */
export function withinBudget<Settings>(learner: Learner<Settings>): Learner<Settings> {
  return {
    ...learner,
    async fit(request, whole) {
      const { memory } = whole;
      if (memory === Infinity) return learner.fit(request, whole);
      // Its need covers its members, which must not wait for room of their own.
      const run = { ...partOf(whole, 1), memory: Infinity };
      const { data, settings } = request;
      const { length } = data.rows;
      if (learner.pages && learner.need(data, settings)(length, 1) > memory)
        return whenRoom(memory, memory, () => learner.fit({ ...request, memory }, run));

      const { rows, need, load } = intakeOf(learner, request, memory);
      const fewer = narrowed(run, need, rows, memory);
      return whenRoom(Math.ceil(need(rows, fewer.threads)), memory, async () => {
        const given = await load(fewer);
        if (!given.rows) return learner.fit({ ...request, data: given.data }, fewer);
        const fit = await learner.fit({ ...request, data: given.data, fitted: undefined }, fewer);
        if (given.rows.length === length) return fit;
        const how = `a sample from all parts of the table${data.classes ? ' and from every class' : ''}.`;
        return { ...fit, rows: given.rows, details: noteRows(fit.details, given.rows.length, length, how) };
      });
    },
  };
}
