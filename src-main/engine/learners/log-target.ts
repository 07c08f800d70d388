import { InputError } from '$shared/errors';
import type { SettingValues } from '$shared/settings';
import type { Exponential } from '../model/model';
import { predict } from '../model/predict';
import { logarithmFor } from '../prepare/codings';
import { logOf } from '../prepare/encode';
import { defineTask } from '../run';
import type { Dataset } from '../table/dataset';
import { spacedRows } from '../table/sample';
import type { BlockSink } from '../table/sink';
import { cellAt, gather } from '../table/table';
import { derivedColumn, sinkFor } from './budget/derived';
import type { Learner } from './learner';

/** Enough to settle one mean, and few enough for the learners that score slowly. */
const SMEARING_ROWS = 5000;

/** With a `sink`, the rows are too many to hold, and the shift is taken from this many. */
const SHIFT_ROWS = 100_000;

const logTask = defineTask(
  'logTarget',
  ({ target, rows, sink }: Pick<Dataset, 'target' | 'rows'> & { sink?: BlockSink }) => {
    let [least, most] = [Infinity, -Infinity];
    for (let i = 0; i < rows.length; i++) {
      least = Math.min(least, cellAt(target, rows[i]));
      most = Math.max(most, cellAt(target, rows[i]));
    }
    const cells = gather(target, sink ? spacedRows(rows, SHIFT_ROWS) : rows);
    if (cells.length < rows.length) cells.set([least, most]);
    const log = logarithmFor(cells);
    if (!log)
      throw new InputError(
        'The target has no logarithm, since it is negative in some rows or zero in all. Use the target as it is.',
      );
    const logged = derivedColumn(rows, sink, (row) => logOf(cellAt(target, row), log));
    // One wild cell can take a linear model's logarithm far out, and its exponential beyond all reason.
    return { target: logged, shift: log.shift, low: logOf(least, log) - Math.LN2, high: logOf(most, log) + Math.LN2 };
  },
);

/** The exponential of a mean logarithm is too low. Duan's (1983) factor is the mean exponential of the residuals. */
const smearTask = defineTask('smear', ({ model, data }: { model: Exponential; data: Dataset }, context) => {
  const rows = spacedRows(data.rows, SMEARING_ROWS);
  const predicted = predict({ ...model, shift: 0 }, data.features, rows, undefined, context);
  const weights = data.weights && gather(data.weights, rows);
  let [sum, total] = [0, 0];
  gather(data.target, rows).forEach((actual, i) => {
    sum += ((weights?.[i] ?? 1) * (actual + model.shift)) / predicted[i];
    total += weights?.[i] ?? 1;
  });
  return sum / total;
});

export const LOG_TARGET_TASKS = [logTask, smearTask];

/** Under the `logTarget` setting, the learner is given the target's logarithm, and its predictions are turned back. */
export function withLogTarget(learner: Learner<SettingValues>): Learner<SettingValues> {
  return {
    ...learner,
    async fit(request, run) {
      const { data, settings } = request;
      if (data.classes > 0 || settings.logTarget !== 'true') return learner.fit(request, run);
      const { target, ...scale } = await run.spawn(logTask, {
        target: data.target,
        rows: data.rows,
        sink: sinkFor(request),
      });
      const fit = await learner.fit({ ...request, data: { ...data, target } }, run);
      const model: Exponential = { form: 'exponential', inner: fit.predictor, factor: 1, ...scale };
      const notice =
        'It models the target’s logarithm, which its own curves, coefficients and trees are about. ' +
        'Predictions and their errors are in the target’s units.';
      return {
        predictor: { ...model, factor: await run.spawn(smearTask, { model, data }) },
        details: { ...fit.details, notices: [notice, ...(fit.details.notices ?? [])] },
      };
    },
  };
}
