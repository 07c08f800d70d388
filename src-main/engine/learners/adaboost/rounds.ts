import { sumOf } from '$shared/numbers';
import { predictedClass } from '$shared/predicted-class';
import { singleTree } from '../../model/model';
import { predict } from '../../model/predict';
import { Random } from '../../random';
import { defineTask, type TaskContext } from '../../run';
import type { Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import type { Trees } from '../../trees/tree';
import { Sampler, type Sample } from '../../validation/resample';
import { record, type History } from '../boosting/history';
import { Grower, type Soil } from '../forest/grower';
import { adapt, type Learning, type Settings } from './rules';
import { Tally } from './tally';

/** The grower counts in whole numbers, so the weight of all rows is cut into this many parts. */
const WEIGHT_PARTS = 2 ** 29;
const CURVE_ROWS = 1000;
const VALIDATION_ROWS = 4000;
/** A trial ends when it has twice the trees of its best size, and this many more. */
const PATIENCE = 40;

export interface Rounds {
  soil: Soil;
  seat: number;
  data: Dataset;
  mean: number[];
  settings: Settings;
  seed: number;
  /** The numbers of trees at which `history` gets a point, from 0 to the most to grow. */
  sizes: number[];
  history: History | null;
  /** In a trial, the rows of this fold are only scored. */
  heldOut?: { foldOf: Uint8Array; fold: number };
  share: number;
}

export interface Member {
  tree: Trees;
  say: number;
  /** By column; they add up to `say`. */
  gains: Float64Array;
}

interface Grown {
  /** A trial returns none. */
  members: Member[];
  /** For each size reached: the score that a unanimous vote should give. */
  sharpness: number[];
}

function rowsWhere({ soil, data }: Rounds, wanted: (place: number) => boolean): Learning {
  const { target } = soil;
  const places = new Int32Array(target.length).map((_, place) => place).filter(wanted);
  const weights = data.weights ? gather(data.weights, data.rows) : new Float64Array(target.length).fill(1);
  const total = places.reduce((sum, place) => sum + weights[place], 0);
  return { places, target, weights: weights.map((weight, place) => (wanted(place) ? weight / total : 0)) };
}

/** Returns a function that gives the next tree's rows, by the weights as they then are. */
function samplesOf({ places, weights }: Learning, { settings, data }: Rounds): (random: Random) => Sample {
  if (settings.adapt === 'resampling' || (settings.adapt === 'auto' && data.classes === 0)) {
    const running = new Float64Array(weights.length);
    const sampler = new Sampler(weights.length, running, { size: places.length, replace: true });
    return (random) => {
      for (let place = 0, sum = 0; place < weights.length; place++) running[place] = sum += weights[place];
      return sampler.draw(random);
    };
  }
  const counts = new Int32Array(weights.length);
  return () => {
    for (let i = 0; i < places.length; i++) counts[places[i]] = Math.max(1, weights[places[i]] * WEIGHT_PARTS + 0.5);
    return { places, counts };
  };
}

/** Writes the tree's number, or its class, for each row. */
function ask(tree: Trees, { features, rows, classes }: Dataset, answers: Float64Array, context: TaskContext): void {
  const values = classes ? new Float64Array(tree.values.length) : tree.values;
  for (let leaf = 0; classes && leaf * classes < values.length; leaf++)
    values[leaf * classes] = predictedClass(tree.values, leaf, classes);
  predict(singleTree({ ...tree, values }), features, rows, answers, context);
}

export const roundsTask = defineTask('adaboost.rounds', (input: Rounds, context): Grown => {
  const { soil, data, mean, settings, sizes, history, heldOut } = input;
  const { classes } = data;
  const isHeldOut = (place: number): boolean => !!heldOut && heldOut.foldOf[place] === heldOut.fold;
  const learning = rowsWhere(input, (place) => !isHeldOut(place));
  const nextSample = samplesOf(learning, input);
  const learned = new Tally(learning, history ? CURVE_ROWS : 0, classes, mean);
  const validation = heldOut && new Tally(rowsWhere(input, isHeldOut), VALIDATION_ROWS, classes, mean);
  const tallies = validation ? [learned, validation] : [learned];
  const classesSeen = classes && mean.filter((share) => share > 0).length;
  const answers = new Float64Array(data.rows.length);
  const grown: Grown = { members: [], sharpness: [] };
  const most = sizes.at(-1)!;
  let [size, allSays, scale] = [0, 0, 1];
  let best = { size, loss: Infinity };

  function measure(): void {
    scale = validation?.bestScale(scale) ?? 1;
    const loss = validation?.loss(scale) ?? NaN;
    if (loss < best.loss) best = { size, loss };
    grown.sharpness.push(scale * allSays);
    if (history) record(history, { learning: learned.loss(scale), validation: loss, improvement: NaN });
  }

  /** Returns whether another may follow. */
  function addTree(): boolean {
    const random = new Random(input.seed, 'tree', size);
    const grower = new Grower(soil, input.seat, context);
    grower.addTree(random, nextSample(random));
    const tree = grower.builder.finish();
    ask(tree, data, answers, context);
    const picked = tallies.map((tally) => tally.pick(answers));
    const verdict = adapt(answers, learning, classesSeen, settings);
    // For numbers "chance" is only relative to the largest miss, so a first tree still beats the mean.
    const say = verdict.say || +(size === 0 && classes === 0 && tree.cuts.length > 0);
    if (say === 0) return false;
    tallies.forEach((tally, i) => tally.add(picked[i], say));
    const gain = sumOf(grower.gains) || 1;
    if (!heldOut) grown.members.push({ tree, say, gains: grower.gains.map((own) => (say * own) / gain) });
    size++;
    allSays += say;
    context.advance(input.share / most);
    return verdict.say > 0 && !verdict.perfect;
  }

  measure();
  for (let going = true, point = 1; going && point < sizes.length; point++) {
    while (going && size < sizes[point]) going = addTree();
    if (size > sizes[point - 1]) measure();
    if (validation && size > 2 * best.size + PATIENCE) break;
  }
  context.advance(input.share * (1 - size / (most || 1)));
  return grown;
});
