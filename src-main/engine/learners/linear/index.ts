import { extentOf } from '$shared/extent';
import type { linear as spec } from '$shared/learners/linear';
import type { SettingsOf } from '$shared/settings';
import { prepare } from '../../prepare';
import { outputsOf, type Dataset } from '../../table/dataset';
import { columnsOf, type Learner } from '../learner';
import { factorTask } from './curvature';
import { describe } from './describe';
import { estimate } from './estimate';
import { expand, polynomialsTask } from './expand';
import { importanceTask } from './importance';
import { equationsTask } from './inference';
import { finishTask, Pace } from './pace';
import { PASS_TASKS } from './passes';
import { predictorOf, responseTask } from './problem';
import { residualsTask } from './residuals';
import { splitsTask } from './ridge';
import { Solver } from './solver';
import { readingsOf } from './terms';

export const roughWidth = ({ classes, rows, features }: Dataset): number =>
  extentOf(
    classes,
    rows.length,
    features.map(({ levels }) => levels),
  ).width;

/** Least squares, and logistic regression for any number of classes. */
export const linear: Learner<SettingsOf<typeof spec>> = {
  tasks: [
    responseTask,
    polynomialsTask,
    ...PASS_TASKS,
    factorTask,
    splitsTask,
    equationsTask,
    residualsTask,
    importanceTask,
    finishTask,
  ],
  cost(data, { degree, interactions }) {
    const coded = roughWidth(data);
    const width = coded * degree + (interactions === 'all' ? coded ** 2 / 2 : 0);
    return (
      3e-10 * data.rows.length * width * (Math.min(width, 2000) + (data.classes ? 1000 : 60) + 200 * outputsOf(data))
    );
  },
  async fit(request, run) {
    const { data, settings, seed, purpose } = request;
    const columns = columnsOf(request);
    const preparation = await prepare(data, { ...settings, scale: true, use: 'coefficients' }, run);
    const basis = { preparation, expansion: await expand(data, preparation, columns, settings, run) };
    const problem = { data, basis, response: await run.spawn(responseTask, { ...data, features: [] }) };
    const readings = readingsOf(basis, columns);
    const pace = new Pace(run, data.classes || readings.length >= data.rows.length ? 0.025 : 0.4);
    const solver = new Solver(
      problem,
      Float64Array.from(readings, ({ unit }) => unit),
      pace,
    );
    const found = await estimate(solver, settings.ridge, seed, run);
    const model = predictorOf(problem, found.point);
    const details =
      purpose === 'fold' ? { facts: [] } : await describe(solver, found, { model, readings, columns }, run);
    await pace.finish();
    return { predictor: model, details };
  },
};
