import { termsOf } from '../../prepare/preparation';
import { partOf } from '../../run';
import { outputsOf, type Dataset } from '../../table/dataset';
import { columnsOf, roughWidth, type Learner } from '../learner';
import { LARGE_CACHE_BYTES } from './kernel-rows';
import { assembleTask } from './assemble';
import { lessonTask, type Choice, type Settings } from './lesson';
import { fitMachines, machinesTask } from './machines';
import { trialTask } from './trial';
import { isTuned, sampleSize, sampleTask, tune } from './tuning';
import { helpTask } from './workplace';

const CALIBRATION_FOLDS = 5;
/** Choosing the settings costs about this many fits on the sample. */
const FITS_IN_TUNING = 15;

function secondsFor(rows: number, { features }: Dataset, { kernel }: Settings): number {
  return kernel === 'radial' ? 3e-11 * rows ** 2 * (features.length + 40) : 5e-8 * rows * (features.length + 40);
}

const tuningSeconds = (data: Dataset, settings: Settings): number =>
  isTuned(settings) ? FITS_IN_TUNING * secondsFor(sampleSize(data, settings), data, settings) : 0;

const givenChoice = ({ kernel, scale, cost, gamma }: Settings): Choice => ({
  scale: scale === 'true',
  cost: Number(cost),
  gamma: kernel === 'radial' ? Number(gamma) : undefined,
});

/** Support vector machines (Cortes and Vapnik, 1995): one for each pair of classes, or epsilon regression. */
export const svm: Learner<Settings> = {
  tasks: [sampleTask, lessonTask, trialTask, machinesTask, helpTask, assembleTask],
  cost: (data, settings) => tuningSeconds(data, settings) + secondsFor(data.rows.length, data, settings),
  // Each thread has its own copy of the points and, for the radial kernel, a cache of their products.
  need:
    (data, { kernel }) =>
    (rows, threads) =>
      rows * (1 + threads) * (8 * roughWidth(data) + 64) +
      (kernel === 'radial' ? threads * Math.min(4 * rows ** 2, LARGE_CACHE_BYTES) : 0),
  keeps: (data, { kernel }) => (kernel === 'radial' ? 4 * roughWidth(data) + 8 * outputsOf(data) : 0),
  async fit(request, run) {
    const { data, settings, seed, purpose } = request;
    const share = tuningSeconds(data, settings) / svm.cost(data, settings);
    const { choice, tuning } = isTuned(settings)
      ? await tune(data, settings, seed, partOf(run, share))
      : { choice: givenChoice(settings), tuning: undefined };
    const lesson = await run.spawn(lessonTask, { data, settings, scale: choice.scale, folds: CALIBRATION_FOLDS, seed });
    const final = purpose !== 'fold';
    const machines = await fitMachines(lesson, choice, settings, final, partOf(run, tuning ? 1 - share : 1));
    const terms = final ? termsOf(lesson.preparation, columnsOf(request)).map(({ name }) => name) : undefined;
    const { predictor, details } = await run.spawn(assembleTask, {
      lesson,
      choice,
      machines,
      logged: settings.logTarget === 'true',
      outputs: outputsOf(data),
      terms,
    });
    return { predictor, details: { ...details, tuning } };
  },
};
