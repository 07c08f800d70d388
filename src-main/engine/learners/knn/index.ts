import { counted } from '$shared/format';
import type { knn as spec } from '$shared/learners/knn';
import type { Tuning } from '$shared/results';
import type { SettingsOf } from '$shared/settings';
import type { Knn } from '../../model/knn';
import { prepare } from '../../prepare';
import { partOf, type Run } from '../../run';
import { outputsOf, type Dataset } from '../../table/dataset';
import { baseline } from '../baseline';
import { sampleTask } from '../forest/sample';
import { roughWidth, type Fit, type FitRequest, type Learner } from '../learner';
import { BUILD_TASKS, buildIndex } from './build';
import { foldsTask, judgesOf, votersTask } from './judges';
import { othersTask } from './others';
import { countsToTry, leaveOneOut, leaveOneOutSparingly, TUNING_TASKS } from './tuning';

type Settings = SettingsOf<typeof spec>;

/** Among many columns a search is dear, and the more so the more neighbours it finds. */
const isWide = ({ features }: Dataset): boolean => features.length > 100;

/** The rows that are left out in turn. */
const triedRows = (data: Dataset): number => (isWide(data) ? 2000 : 5000);

/** Null where no column varies, so that no row is nearer than another. */
async function modelOf({ data, settings }: FitRequest<Settings>, scale: boolean, run: Run): Promise<Knn | null> {
  const { features, rows, classes } = data;
  const { k, distance, votes } = settings;
  // Weights are for the vote, and leave the distances as they are.
  const preparation = await prepare({ features, rows }, { ...settings, scale, use: 'distances' }, run);
  if (preparation.width === 0) return null;
  return {
    form: 'knn',
    outputs: outputsOf(data),
    classify: classes > 0,
    k: k === 'auto' ? 1 : Math.min(k, rows.length),
    votes,
    distance,
    preparation,
    index: await buildIndex({ preparation, distance, features, rows }, run),
    ...(await run.spawn(votersTask, { ...data, features: [] })),
  };
}

/** The least loss wins. A tie goes to more neighbours, whose probabilities are steadier, and between equals to scaling. */
async function tunedModel(request: FitRequest<Settings>, run: Run): Promise<{ model: Knn; tuning: Tuning } | null> {
  const { data, settings, seed } = request;
  const scales = scalesToTry(request);
  const counts = countsToTry(settings.k === 'auto' ? 'auto' : Math.min(settings.k, data.rows.length), data.rows.length);
  const sample = await run.spawn(sampleTask, { data: { ...data, features: [] }, most: triedRows(data), seed });
  const half = partOf(run, 0.5 / scales.length);
  const series: Tuning['series'] = [];
  let best: { model: Knn; series: number; loss: number } | undefined;
  for (const scale of scales) {
    const model = await modelOf(request, scale, half);
    if (!model) return null;
    const measure = settings.k === 'auto' && isWide(data) ? leaveOneOutSparingly : leaveOneOut;
    const points = await measure(await judgesOf(model, data, sample, seed, half), data.features, sample, counts, half);
    for (const { at, loss } of settings.k === 'auto' ? points : points.slice(-1)) {
      if (!best || loss.value < best.loss || (loss.value === best.loss && at > best.model.k))
        best = { model: { ...model, k: at }, series: series.length, loss: loss.value };
    }
    series.push({ label: scale ? 'Scaled' : 'Not scaled', points });
  }
  const tried = sample.rows.length < data.rows.length ? counted(sample.rows.length, 'sampled row') : 'the rows';
  const others = data.grouping
    ? `the learning rows of other ${data.grouping.by === 'time' ? 'periods' : 'groups'}`
    : 'all the other learning rows';
  const tuning = {
    setting: 'Neighbours',
    loss: data.classes ? 'Error' : 'RMSE',
    logScale: true,
    series,
    chosen: { series: best!.series, at: best!.model.k },
    note: `Each of ${tried} was predicted from ${others}.`,
  };
  return { model: best!.model, tuning };
}

/** Scaling leaves categories as they are. */
function scalesToTry({ data, settings: { scale } }: FitRequest<Settings>): boolean[] {
  if (scale !== 'auto') return [scale === 'true'];
  return data.features.every(({ levels }) => levels > 0) ? [false] : [true, false];
}

async function fit(request: FitRequest<Settings>, run: Run): Promise<Fit> {
  const { data, settings } = request;
  const scales = scalesToTry(request);
  const tuned = settings.k === 'auto' || scales.length > 1;
  const { model, tuning } = tuned
    ? ((await tunedModel(request, run)) ?? {})
    : { model: await modelOf(request, scales[0], run), tuning: undefined };
  if (!model) {
    const { predictor } = await baseline.fit({ ...request, settings: {} }, run);
    return {
      predictor,
      details: { facts: [], notices: ['No predictor varies, so every row gets the same prediction.'] },
    };
  }
  const facts = [
    { label: 'Neighbours', value: model.k },
    { label: 'Rows kept', value: data.rows.length },
    { label: settings.components ? 'Components' : 'Coded columns', value: model.index.width },
  ];
  const tooMany = settings.k !== 'auto' && settings.k > model.k;
  const notices = [`With only ${counted(model.k, 'learning row')}, all of them are every row’s neighbours.`];
  return { predictor: model, details: { facts, ...(tuning && { tuning }), ...(tooMany && { notices }) } };
}

const bytesPerPoint = (data: Dataset): number => 8 * roughWidth(data) + 32;

export const knn: Learner<Settings> = {
  tasks: [...BUILD_TASKS, ...TUNING_TASKS, votersTask, foldsTask, othersTask, sampleTask],
  cost(data, { k, scale }) {
    const [rows, width] = [data.rows.length, data.features.length];
    const queries = rows / 4 + (k === 'auto' || scale === 'auto' ? 4 * Math.min(rows, triedRows(data)) : 0);
    return 4e-8 * rows * width + queries * (5e-6 + 3e-11 * rows * Math.min(width, 100));
  },
  // Tuning holds two models, each with its points and an index of them.
  need: (data) => (rows, threads) => rows * (3 * bytesPerPoint(data) + 16 * threads),
  keeps: bytesPerPoint,
  fit,
};
