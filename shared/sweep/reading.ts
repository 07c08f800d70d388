import { allOf, counted, formatMetric } from '../format';
import { pairedGaps } from '../paired';
import type { Study } from '../results';
import { isOwn, measuredSteps, ROWS, valueLabel, type Errors, type MeasuredStep, type Sweep } from './sweep';

/** A smaller gain than this share of the error is not worth more rows. */
const WORTH_HAVING = 0.02;
/** A training error under this share of the validation error is a wide gap. */
const WIDE_GAP = 0.75;

/** By the paired test of the comparison. */
const isClearlyAbove = (higher: Errors, lower: Errors, study: Study): boolean =>
  higher.value > lower.value && pairedGaps(lower, [higher], study)[0]?.clear === true;

/** Of equals, the one that fits its training rows least closely, as the simplest. */
export function bestStep(sweep: Sweep): MeasuredStep | undefined {
  return measuredSteps(sweep).sort(
    ({ measured: a }, { measured: b }) =>
      a.validation.value - b.validation.value || b.training.value - a.training.value,
  )[0];
}

/** A stretch of steps whose validation error is clearly above the best's. */
export interface Flank {
  /** Whether they fit the training rows more closely than the best does, or less. */
  fault: 'underfits' | 'overfits';
  /** The nearest to the best, and the farthest. */
  from: MeasuredStep;
  to: MeasuredStep;
  side: 'down' | 'up';
}

/** The ends of a sweep over numbers at which the model does clearly worse. */
export function flanksOf(sweep: Sweep, study: Study): Flank[] {
  const best = bestStep(sweep);
  if (typeof best?.value !== 'number') return [];
  const steps = measuredSteps(sweep).filter(({ value }) => typeof value === 'number');
  const place = steps.indexOf(best);
  const sides = [
    ['down', steps.slice(0, place).reverse()],
    ['up', steps.slice(place + 1)],
  ] as const;
  return sides.flatMap(([side, outwards]): Flank[] => {
    const faults = outwards.map(({ measured: { training, validation } }) => {
      if (!isClearlyAbove(validation, best.measured.validation, study)) return null;
      return training.value > best.measured.training.value ? 'underfits' : 'overfits';
    });
    const fault = faults.at(-1);
    if (!fault) return [];
    return [{ fault, side, from: outwards[faults.findLastIndex((own) => own !== fault) + 1], to: outwards.at(-1)! }];
  });
}

function readSetting(sweep: Sweep, best: MeasuredStep, study: Study): string[] {
  const steps = measuredSteps(sweep);
  const { validation } = best.measured;
  const label = ({ value }: MeasuredStep): string =>
    typeof value === 'number' ? valueLabel(sweep, value) : `“${valueLabel(sweep, value)}”`;
  const figure = ({ value }: Errors): string => formatMetric(sweep.metric, value);
  const worse = steps.filter(({ measured }) => isClearlyAbove(measured.validation, validation, study));
  const flanks = flanksOf(sweep, study);
  const sentences = [`Validation error is lowest at ${label(best)} (${figure(validation)}).`];

  for (const { fault, from, to, side } of flanks) {
    const where = from === to ? `At ${label(from)}` : `From ${label(from)} ${side}`;
    const sign =
      fault === 'underfits'
        ? 'it does worse even on its training rows'
        : 'it does worse on new rows, though not on its training rows';
    sentences.push(`${where} the model ${fault}: ${sign}.`);
  }
  if (worse.length === 0) sentences.push('No other value is clearly worse, given the spread across splits.');
  else if (flanks.length === 0) {
    const labels = allOf(worse.map(label));
    sentences.push(`${labels} ${worse.length === 1 ? 'is' : 'are'} clearly worse.`);
  }

  const own = sweep.own.measured?.validation;
  if (isOwn(sweep, best)) sentences.push('The model already has the best value.');
  else if (own) {
    const standing = isClearlyAbove(own, validation, study)
      ? 'is clearly worse than the best'
      : own.value <= validation.value
        ? 'does at least as well as any of these'
        : 'is not clearly worse than the best';
    sentences.push(`The model as it is (${figure(own)}) ${standing}.`);
  }
  return sentences;
}

/** Judges by the last doubling of the rows, or the nearest to one that was measured. */
function readRows(sweep: Sweep, study: Study): string[] {
  const steps = measuredSteps(sweep).map(({ measured }) => measured);
  const most = steps.pop()!;
  const fromHalf = (rows: number): number => Math.abs(Math.log((2 * rows) / most.rows));
  const [half] = steps.sort((a, b) => fromHalf(a.rows) - fromHalf(b.rows));
  const [before, after] = [half, most].map(({ validation }) => formatMetric(sweep.metric, validation.value));
  const change = `from ${counted(half.rows, 'row')} to ${counted(most.rows, 'row')}, validation error went from ${before} to ${after}`;
  if (most.validation.value < (1 - WORTH_HAVING) * half.validation.value) {
    return isClearlyAbove(half.validation, most.validation, study)
      ? [`More rows would probably help: ${change}.`]
      : [`More rows may help: ${change}, though the splits differ too much to be sure.`];
  }
  const remedy =
    most.training.value < WIDE_GAP * most.validation.value
      ? 'Training error is far lower, so try a simpler model, or better columns.'
      : 'Training error is not much lower, so try a more flexible model, or better columns.';
  return [`More rows would hardly help: ${change}.`, ...(most.validation.value > 0 ? [remedy] : [])];
}

/** What the picture says, in a few sentences; null until there are two points, and for a learning curve, the last one. */
export function readSweep(sweep: Sweep, study: Study): string | null {
  if (measuredSteps(sweep).length < 2 || (sweep.over === ROWS && !sweep.own.measured)) return null;
  const sentences = sweep.over === ROWS ? readRows(sweep, study) : readSetting(sweep, bestStep(sweep)!, study);
  return sentences.join(' ');
}
