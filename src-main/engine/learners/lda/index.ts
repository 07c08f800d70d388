import { formatNumber, someOf } from '$shared/format';
import type { lda as spec } from '$shared/learners/lda';
import type { Discriminants } from '$shared/linear';
import type { SettingsOf } from '$shared/settings';
import { dot } from '../../algebra/vectors';
import { prepare } from '../../prepare';
import { defineTask, partOf } from '../../run';
import { spacedRows } from '../../table/sample';
import { columnsOf, roughWidth, type Learner } from '../learner';
import { collinearNotice } from '../linear/describe';
import { importanceOf } from '../linear/importance';
import { gramParts, lossWork, scoreBatch } from '../linear/passes';
import { batchesOf, inParts, predictorOf, responseTask, widthOf, withRows, type Problem } from '../linear/problem';
import { linearNeed, streamOf } from '../linear/streaming';
import { readingsOf } from '../linear/terms';
import { analyseTask, classSumsTask, type Analysis } from './discriminate';

const MOST_POINTS = 2500;
const MOST_AXES = 6;
const MOST_TERMS = 8;

const pictureTask = defineTask(
  'lda.picture',
  ({ problem, analysis, names }: { problem: Problem; analysis: Analysis; names: string[] }, context): Discriminants => {
    const { present } = problem.response;
    const axes = analysis.axes.slice(0, MOST_AXES);
    const classes: number[] = [];
    const scores = axes.map((): number[] => []);
    for (const batch of batchesOf(withRows(problem, spacedRows(problem.data.rows, MOST_POINTS)), context)) {
      for (const place of batch.target) classes.push(present[place]);
      axes.forEach(({ direction }, axis) => scores[axis].push(...scoreBatch(batch, direction, widthOf(problem))));
    }
    return {
      axes: axes.map(({ share, direction }) => ({
        share,
        terms: names
          .map((name, term) => ({ name, weight: direction[term] * analysis.deviations[term] }))
          .filter(({ weight }) => weight !== 0)
          .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
          .slice(0, MOST_TERMS),
      })),
      classes,
      scores,
      means: analysis.means.map((mean, k) => ({
        class: present[k],
        scores: axes.map(({ direction }) => dot(direction, mean)),
      })),
    };
  },
);

function noticesOf({ collinear, separating, shrinkage }: Analysis, given: number | 'auto', names: string[]): string[] {
  const named = (terms: number[]): string[] => terms.map((term) => names[term]);
  const notices = collinearNotice(named(collinear));
  if (separating.length > 0)
    notices.push(
      `The classes are told apart without error by ${someOf(named(separating), 6)}, which never varies within a class. Check that it is known before the target is.`,
    );
  if (given === 0 && shrinkage > 0)
    notices.push(
      `There are too few rows to estimate the correlations without shrinkage, so ${formatNumber(shrinkage, 3)} is used.`,
    );
  return notices;
}

/** Fisher's linear discriminants. Class weights change the priors alone, and neither the means nor the covariance. */
export const lda: Learner<SettingsOf<typeof spec>> = {
  tasks: [classSumsTask, analyseTask, pictureTask],
  cost: (data) => 3e-10 * data.rows.length * roughWidth(data) * (roughWidth(data) / 2 + 60),
  need: (data) => linearNeed(data),
  pages: true,
  async fit(request, whole) {
    const { settings, purpose, data: weighted, judgedOn: data = weighted } = request;
    const { run, sample, noted } = streamOf(data, linearNeed(data), request.memory, whole);
    const basis = { preparation: await prepare(sample, { ...settings, scale: true, use: 'coefficients' }, run) };
    const [response, { shares: priors }] = await Promise.all(
      [data, weighted].map((own) => run.spawn(responseTask, { ...own, features: [] })),
    );
    const problem = { data, basis, response };
    const gram = await gramParts(problem, partOf(run, 0.8));
    const sums = await inParts(partOf(run, 0.2), classSumsTask, { problem }, { work: lossWork(problem) });
    const analysis = await run.spawn(analyseTask, {
      gram,
      sums,
      priors,
      rows: data.rows.length,
      shrinkage: settings.shrinkage,
    });
    const predictor = predictorOf(problem, analysis.point);
    if (purpose === 'fold') return { predictor, details: { facts: [] } };

    const readings = readingsOf(basis, columnsOf(request));
    const names = readings.map(({ name }) => name);
    const [discriminants, importance] = await Promise.all([
      partOf(run, 0).spawn(pictureTask, { problem, analysis, names }),
      importanceOf(problem, analysis.point, readings, run),
    ]);
    const facts = [
      { label: 'Terms', value: names.length - 1 - analysis.collinear.length },
      { label: 'Discriminants', value: analysis.axes.length },
      { label: 'Shrinkage', value: analysis.shrinkage },
    ];
    return {
      predictor,
      details: noted({ facts, importance, discriminants, notices: noticesOf(analysis, settings.shrinkage, names) }),
    };
  },
};
