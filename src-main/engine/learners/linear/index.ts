import type { linear as spec } from '$shared/learners/linear';
import type { SettingsOf } from '$shared/settings';
import { prepare } from '../../prepare';
import { outputsOf, type Dataset } from '../../table/dataset';
import { columnsOf, roughWidth, type Learner } from '../learner';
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
import { linearNeed, streamOf } from './streaming';
import { readingsOf } from './terms';

type Settings = SettingsOf<typeof spec>;

function roughTerms(data: Dataset, { degree, interactions }: Settings): number {
  const coded = roughWidth(data);
  return coded * degree + (interactions === 'all' ? coded ** 2 / 2 : 0);
}

/** Least squares, and logistic regression for any number of classes. */
export const linear: Learner<Settings> = {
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
  cost(data, settings) {
    const width = roughTerms(data, settings);
    return (
      3e-10 * data.rows.length * width * (Math.min(width, 2000) + (data.classes ? 1000 : 60) + 200 * outputsOf(data))
    );
  },
  need: (data, settings) => linearNeed(data, roughTerms(data, settings)),
  pages: true,
  async fit(request, whole) {
    const { data, settings, seed, purpose, memory } = request;
    const { run, sample, noted } = streamOf(data, linear.need(data, settings), memory, whole);
    const columns = columnsOf(request);
    const preparation = await prepare(sample, { ...settings, scale: true, use: 'coefficients' }, run);
    const basis = { preparation, expansion: await expand(sample, preparation, columns, settings, run) };
    const response = await run.spawn(responseTask, { ...data, features: [] });
    const problem = { data, basis, response, streamed: Boolean(memory) };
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
    return { predictor: model, details: noted(details) };
  },
};
