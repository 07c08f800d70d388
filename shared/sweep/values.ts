import { InputError } from '../errors';
import type { Extent } from '../extent';
import { counted } from '../format';
import {
  parseSetting,
  type AutoNumberSetting,
  type ChoiceSetting,
  type NumberSetting,
  type PerClassSetting,
  type Setting,
  type SettingValue,
} from '../settings';

type Numeric = NumberSetting | AutoNumberSetting;
export type Sweepable = Numeric | ChoiceSetting | PerClassSetting;

const USUAL_COUNT = 9;
const MOST_VALUES = 50;
const SHARES = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1];
/** A smaller sample says more about its draw than about the learner. */
const LEAST_ROWS = 20;

export const isSweepable = (setting: Setting): setting is Sweepable =>
  setting.kind === 'number' || 'options' in setting;

/** `tree.maxDepth` within bagging is a `maxDepth`. */
export const baseKey = (key: string): string => key.slice(key.lastIndexOf('.') + 1);

/** Where a setting's effect shows, for those whose allowed range is far wider. `rows` are those that a split learns from. */
function spanOf(key: string, { initial, min, max }: Numeric, { rows, levels, width, classes }: Extent): number[] {
  switch (baseKey(key)) {
    case 'maxDepth':
      return [1, 2 * Math.log2(rows)];
    case 'minLeaf':
    case 'minSplit':
    case 'rareLevels':
    case 'k':
      return [1, rows / 4];
    case 'sampleRows':
      return [rows / 100, rows];
    case 'columnsPerSplit':
      return [1, levels.length];
    case 'components':
      return [1, Math.min(width, rows)];
    case 'trees':
      return [1, initial === 'auto' ? 200 : initial];
    case 'leaves':
      return [2, Math.min(256, rows / 4)];
    case 'folds':
      return [2, 10];
    case 'cp':
      return [1e-4, 0.1];
    case 'learningRate':
      return [0.01, 1];
    case 'span':
      return [0.05, 2];
    case 'epsilon':
      return [0.01, 1];
    case 'cost':
      return [0.01, 100];
    case 'gamma':
      return [0.01 / width, 100 / width];
    case 'ridge':
      return [0.01, 1e4];
    // These two are in the units of a numeric target.
    case 'penalty':
      return classes ? [1e-4, 1] : [1e-3, 1e5];
    case 'huberDelta':
      return [0.01, 1e6];
    default:
      return max === 1 && min > 0 ? [0.1, 0.9] : [min, max];
  }
}

/** Round numbers from `low` to `high`: evenly apart over a short range, and by a constant factor over a long one. */
function spread(low: number, high: number, whole: boolean): number[] {
  const even = low === 0 || high / low < 10;
  return Array.from({ length: USUAL_COUNT }, (_, step) => {
    const along = step / (USUAL_COUNT - 1);
    const value = even ? low + along * (high - low) : low * (high / low) ** along;
    return whole ? Math.round(Number(value.toPrecision(2))) : Number(value.toPrecision(even ? 3 : 1));
  });
}

/** Why a value is more than the table has to give; null if it is not. */
export function beyondTable(key: string, value: SettingValue, { rows, levels }: Extent): string | null {
  const base = baseKey(key);
  if (base === 'columnsPerSplit' && Number(value) > levels.length)
    return `The table has only ${counted(levels.length, 'predictor')}.`;
  if (['k', 'minLeaf', 'minSplit', 'sampleRows'].includes(base) && Number(value) > rows)
    return `A split learns from only about ${counted(rows, 'row')}.`;
  return null;
}

/** Each value once: numbers ascending, then words in the order given. */
export function inOrder(values: SettingValue[]): SettingValue[] {
  const distinct = [...new Set(values)];
  const numbers = distinct.filter((value) => typeof value === 'number').sort((a, b) => a - b);
  return [...numbers, ...distinct.filter((value) => typeof value === 'string')];
}

export function usualValues(key: string, setting: Sweepable, extent: Extent): SettingValue[] {
  if (setting.kind !== 'number') return Object.keys(setting.options);
  const { min, max, whole = false, tune } = setting;
  const within = (value: number): number => Math.min(max, Math.max(min, value));
  const fits = (value: number): boolean => !beyondTable(key, value, extent);
  const listed = tune?.filter(fits) ?? [];
  if (listed.length > 2) return inOrder([...listed]);
  const [low, high] = spanOf(key, setting, extent).map(within);
  return inOrder(spread(low, high, whole).map(within).filter(fits));
}

export function usualShares({ rows, classes }: Extent): number[] {
  return SHARES.filter((share) => share >= 1 / 2 || share * rows >= Math.max(LEAST_ROWS, 2 * classes));
}

/** Reads a list with commas, semicolons or spaces between its values. */
export function typedValues(setting: Sweepable, text: string): SettingValue[] {
  const words = text.split(/[\s,;]+/).filter(Boolean);
  if (words.length > MOST_VALUES) throw new InputError(`A sweep takes at most ${MOST_VALUES} values.`);
  return inOrder(words.map((word) => parseSetting(setting.label, setting, word)));
}
