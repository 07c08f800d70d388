import type { Steps } from '$shared/effects';
import { formatPercent } from '$shared/format';
import { endsOf } from '$shared/numbers';
import type { Study } from '$shared/results';
import { readingOf, type Ruler } from '../../charts/ruler';

export const rulerOf = ({ column, dates, levels, missingAt }: Steps): Ruler => ({
  title: column,
  levels,
  missingAt,
  ...(dates && { unit: 'date' }),
});

/** What a model predicts: the number, or one class's probability. */
export const outcomeOf = ({ task, target, classes }: Study, positive: number): Ruler =>
  task === 'classification'
    ? { title: `Probability of ${classes[positive]}`, unit: 'share' }
    : { title: `Predicted ${target}` };

export const namesOf = (steps: Steps[]): string => steps.map(({ column }) => column).join(' and ');

/** For a spreadsheet: the columns' values at one cell of their grid. */
export function cellsAt(steps: Steps[], cell: number): (string | number)[] {
  return steps.map((own, side) => {
    const place = own.places[Math.floor(cell / (side ? steps[0].places.length : 1)) % own.places.length];
    return own.levels || own.dates || place === own.missingAt ? readingOf(rulerOf(own), place) : place;
  });
}

export const leftOutNote = (steps: Steps[]): string =>
  steps
    .filter(({ beyond }) => beyond >= 0.0005)
    .map(
      ({ column, levels, beyond }) =>
        ` The ${levels ? 'rarest levels' : 'farthest values'} of ${column} (${formatPercent(beyond)} of the rows) are left out.`,
    )
    .join('');

export function rangeText(values: number[], outcome: Ruler): string {
  const [low, high] = endsOf(values).map((end) => readingOf(outcome, end));
  return low === high ? `stays at ${low}` : `runs from ${low} to ${high}`;
}
