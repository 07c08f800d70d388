import { counted, formatNumber } from '$shared/format';
import { sumOf } from '$shared/numbers';
import type { Tuning } from '$shared/results';
import { Random } from '../../random';
import { defineTask, settle, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { holdOut } from '../../validation/folds';
import { lessonTask, type Choice, type Lesson, type Settings } from './lesson';
import { trialTask } from './trial';
import { withWorkplace } from './workplace';

const RADIAL_COSTS = [0.25, 1, 4, 16, 64];
/** These, and the first gamma, are divided by the total variance of the columns, which makes them free of units. */
const LINEAR_COSTS = [0.2, 1, 5, 25, 125];
const HARDEST = 100;
const GAMMA_STEP = 3;
const MOST_GAMMA_STEPS = 3;
/** Gamma moves on only while that lowers the loss to this share. */
const WORTH_A_STEP = 0.995;
/** Losses within these multiples of the least are taken as ties. */
const COST_TIE = 1.002;
const GAMMA_TIE = 1.005;
/** Fewer rows say nothing about the settings. */
const LEAST_ROWS = 10;

interface Series extends Omit<Choice, 'cost'> {
  points: Tuning['series'][number]['points'];
  best: Tuning['series'][number]['points'][number];
}

/** Two digits, so that what the page shows can be typed back in. */
const rounded = (value: number): number => Number(value.toPrecision(2));

const spreadOf = ({ variances }: Lesson): number => sumOf(variances) || 1;

/** Whether a linear cost suits unscaled columns so much worse than standardised ones, as dates do, that the solver would crawl. */
const isFarTooHigh = (cost: number, standardised: Lesson, unscaled: Lesson): boolean =>
  spreadOf(unscaled) > HARDEST * Math.max(spreadOf(standardised), LINEAR_COSTS.at(-1)! / cost);

const bestOf = (series: Series[]): Series =>
  series.reduce((best, own) => (own.best.loss.value < best.best.loss.value ? own : best));

/** All the rows can bear more bending than a small sample of them, so a tie goes to the higher gamma. */
function mostFlexible(series: Series[]): Series {
  const leader = bestOf(series);
  return series
    .filter(({ scale, best }) => scale === leader.scale && best.loss.value <= GAMMA_TIE * leader.best.loss.value)
    .reduce((most, own) => (own.gamma! > most.gamma! ? own : most), leader);
}

/** More classes get more rows, since a machine sees only two of them. */
export function sampleSize({ rows, classes }: Dataset, { kernel }: Settings): number {
  const forTwo = kernel === 'radial' ? 2000 : 4000;
  return Math.min(rows.length, Math.round(forTwo * Math.max(1, classes / 2) ** (kernel === 'radial' ? 0.3 : 0)));
}

export const isTuned = ({ kernel, cost, gamma, scale }: Settings): boolean =>
  cost === 'auto' || scale === 'auto' || (kernel === 'radial' && gamma === 'auto');

/** Of rows, since one group may be far larger than the sample. The folds within it keep groups together. */
export const sampleTask = defineTask(
  'svm.sample',
  ({ data, size, seed }: { data: Dataset; size: number; seed: number }) =>
    holdOut({ ...data, grouping: undefined }, 1 - size / data.rows.length, new Random(seed, 'svm sample')).kept,
);

function describe(series: Series[], best: Series, { classes, folds, target }: Lesson, allRows: number): Tuning {
  const ordered = series.toSorted((a, b) => +b.scale - +a.scale || (a.gamma ?? 0) - (b.gamma ?? 0));
  const labelOf = ({ scale, gamma }: Series): string =>
    `${scale ? 'Standardised' : 'Unscaled'}${gamma === undefined ? '' : `, gamma ${formatNumber(gamma)}`}`;
  return {
    setting: 'Cost',
    logScale: true,
    loss: classes.length === 0 ? 'RMSE' : classes.length > 2 ? 'Log loss within pairs' : 'Log loss',
    series: ordered.map((own) => ({ label: labelOf(own), points: own.points })),
    chosen: { series: ordered.indexOf(best), at: best.best.at },
    note: `From ${folds} folds of ${target.length < allRows ? 'a sample of ' : ''}${counted(target.length, 'learning row')}.`,
  };
}

/**
 * Chooses what is `auto` by cross-validation on a sample: first the scaling, then gamma by walking from its usual value for as
 * long as that helps. Each of those is tried along a path of costs.
 */
export async function tune(
  data: Dataset,
  settings: Settings,
  seed: number,
  run: Run,
): Promise<{ choice: Choice; tuning?: Tuning }> {
  const { kernel, cost, gamma, epsilon } = settings;
  const size = sampleSize(data, settings);
  const rows =
    size < data.rows.length ? await run.spawn(sampleTask, { data: { ...data, features: [] }, size, seed }) : data.rows;
  const scales = settings.scale === 'auto' ? [true, false] : [settings.scale === 'true'];
  const folds = size < 1000 ? 5 : 3;
  const lessons = await settle(
    scales.map((scale) => run.spawn(lessonTask, { data: { ...data, rows }, settings, scale, folds, seed })),
  );

  const firstGamma = (lesson: Lesson): number | undefined =>
    kernel === 'linear' ? undefined : gamma === 'auto' ? rounded(1 / spreadOf(lesson)) : gamma;
  const costsFor = (lesson: Lesson): number[] =>
    cost !== 'auto'
      ? [cost]
      : kernel === 'radial'
        ? RADIAL_COSTS
        : LINEAR_COSTS.map((own) => rounded(own / spreadOf(lesson)));
  const [usual] = lessons;
  if (size < LEAST_ROWS || usual.classes.length === 1)
    return { choice: { scale: scales[0], gamma: firstGamma(usual), cost: costsFor(usual).at(1) ?? Number(cost) } };
  if (kernel === 'linear' && cost !== 'auto' && isFarTooHigh(cost, usual, lessons.at(-1)!))
    return { choice: { scale: true, cost } };

  const walks = kernel === 'radial' && gamma === 'auto';
  const attempt = async (scale: boolean, gamma: number | undefined, share: number): Promise<Series> => {
    const lesson = lessons[scales.indexOf(scale)];
    const costs = costsFor(lesson);
    const losses = await withWorkplace(lesson, gamma, run, (workplace) =>
      run.spawn(trialTask, { lesson, workplace, epsilon, costs }, 'normal', share),
    );
    const points = losses.map((loss, step) => ({ at: costs[step], loss }));
    const least = Math.min(...losses.map(({ value }) => value));
    // A lower cost is quicker to fit.
    return { scale, gamma, points, best: points.find(({ loss }) => loss.value <= COST_TIE * least) ?? points[0] };
  };
  const firstShare = 1 / (scales.length + (walks ? 2 : 0));
  const series = await settle(scales.map((scale, place) => attempt(scale, firstGamma(lessons[place]), firstShare)));
  const start = bestOf(series);
  const walk = async (factor: number): Promise<Series[]> => {
    const path = [start];
    for (let step = 1; step <= MOST_GAMMA_STEPS; step++) {
      path.push(await attempt(start.scale, rounded(start.gamma! * factor ** step), step === 1 ? firstShare : 0));
      if (!(path[step].best.loss.value < WORTH_A_STEP * path[step - 1].best.loss.value)) break;
    }
    return path.slice(1);
  };
  if (walks) series.push(...(await settle([walk(1 / GAMMA_STEP), walk(GAMMA_STEP)])).flat());

  const best = walks && 2 * size < data.rows.length ? mostFlexible(series) : bestOf(series);
  return {
    choice: { scale: best.scale, gamma: best.gamma, cost: best.best.at },
    tuning: describe(series, best, usual, data.rows.length),
  };
}
