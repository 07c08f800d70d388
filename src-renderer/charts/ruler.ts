import { formatCompact, formatDate, formatNumber, formatPercent } from '$shared/format';
import { axis, shortened, type Theme } from './style';

const DAY = 86_400_000;
const MISSING = 'Missing';
/** Where dates are written beside the missing cell, as shares of the axis. */
const DATE_TICKS = [0.05, 0.27, 0.49, 0.71];

/** What the numbers along one side of a chart stand for. */
export interface Ruler {
  title: string;
  unit?: 'date' | 'share';
  /** The names of the places 0, 1, 2 … */
  levels?: string[];
  /** The place, past all others, that stands for a missing cell. */
  missingAt?: number;
  /** The ends of the axis, where they are not to follow what is drawn. */
  range?: [number, number];
}

export function readingOf({ unit, levels, missingAt }: Ruler, value: number): string {
  if (value === missingAt) return MISSING;
  if (levels) return levels[Math.round(value)];
  if (unit === 'date') return formatDate(value);
  return unit === 'share' ? formatPercent(value) : formatNumber(value);
}

/** A line of a tooltip. */
export const tipOf = (ruler: Ruler, value: number): string =>
  `${shortened(ruler.title, 32)}: ${shortened(readingOf(ruler, value), 40)}`;

/** Large numbers are shortened, unless their ticks would then read alike. */
export function ticksFor(low: number, high: number, unit?: Ruler['unit']): (value: number) => string {
  const step = high - low > 7 * DAY ? DAY : 1000;
  if (unit === 'date') return (value) => formatDate(Math.round(value / step) * step);
  if (unit === 'share') return (value) => `${formatNumber(Number((100 * value).toFixed(8)))}%`;
  return high >= 1e5 && high - low > high / 10 ? formatCompact : formatNumber;
}

/** Where the cell around each of the ascending places starts and ends. A gap sets the missing cell's apart. */
export function spansOf(places: number[], { missingAt }: Ruler): [number, number][] {
  const present = places.filter((place) => place !== missingAt);
  const spans = present.map((place, index): [number, number] => {
    const [before, after] = [place - present[index - 1], present[index + 1] - place];
    return [place - (before || after || 1) / 2, place + (after || before || 1) / 2];
  });
  if (missingAt === undefined) return spans;
  const half = 0.7 * (missingAt - (spans.at(-1)?.[1] ?? missingAt - 1));
  return [...spans, [missingAt - half, missingAt + half]];
}

export function rulerAxis(ruler: Ruler, ends: [number, number], theme: Theme): ReturnType<typeof axis> {
  const { title, unit, levels, missingAt, range: [min, max] = ends } = ruler;
  const tick = ticksFor(min, max, unit);
  const plain = axis(title, theme, (value) =>
    levels || value === missingAt ? shortened(readingOf(ruler, value), 16) : tick(value),
  );
  if (!levels && missingAt === undefined) return { ...plain, min, max };
  return {
    ...plain,
    min,
    max,
    ticks: {
      ...plain.ticks,
      autoSkip: false,
      ...(levels && { maxRotation: 60, maxTicksLimit: levels.length + 1 }),
    },
    afterBuildTicks(scale) {
      if (levels) scale.ticks = levels.map((_, value) => ({ value }));
      if (missingAt === undefined) return;
      if (unit === 'date') scale.ticks = DATE_TICKS.map((share) => ({ value: min + share * (max - min) }));
      // The word needs room, and no number belongs in the gap before it.
      const last = levels ? missingAt : missingAt - 0.11 * (max - min);
      scale.ticks = [...scale.ticks.filter(({ value }) => value < last), { value: missingAt }];
    },
  };
}
