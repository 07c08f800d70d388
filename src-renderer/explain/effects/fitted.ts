import type { Fitted, FittedValues, Steps } from '$shared/effects';
import { counted, formatDate, formatNumber, formatValue } from '$shared/format';
import { endsOf } from '$shared/numbers';
import { curvesChart } from '../../charts/curves';
import type { Ruler } from '../../charts/ruler';
import type { Plot, Theme } from '../../charts/style';
import { surfaceChart, type Paint } from '../../charts/surface';
import type { Overlaid } from '../../diagnosis/series';
import { rulerOf } from './steps';

const GOLDEN_RATIO = 0.618_034;

export interface FittedView {
  fitted: Fitted;
  /** In the order of the fitted values. */
  models: Overlaid[];
  outcome: Ruler;
  classes: string[];
  /** Null for boundaries. */
  positive: number | null;
  /** The place of the model whose members or stages are drawn, or -1. */
  opened: number;
}

export function heldText({ value, dates }: Fitted['held'][number]): string {
  if (typeof value !== 'number') return value ?? 'missing';
  return dates ? formatDate(value) : formatValue(value);
}

export function partsNote({ name }: Overlaid, { parts }: FittedValues): string {
  if (!parts) return '';
  const { kind, of, curves } = parts;
  if (kind === 'members')
    return ` Faint lines are ${curves.length < of ? `${curves.length} of ` : ''}the ${counted(of, 'member')} that ${name} combines.`;
  const counts = curves.map((_, power) => formatNumber(2 ** power));
  const listed = counts.length > 4 ? `1, 2, 4 … ${counts.at(-1)}` : counts.join(', ');
  return ` Faint lines are ${name} after ${listed} of its ${counted(of, 'step')}, growing stronger.`;
}

/** The rows of a level are spread across it, or they would hide each other. */
const spread = (places: number[], { levels, missingAt }: Steps, turn: number): number[] =>
  places.map((place, row) => (levels && place !== missingAt ? place + 0.6 * (((row * turn) % 1) - 0.5) : place));

/** Beside a probability, a row is 1 if it is of the class and 0 otherwise. */
const actualOf = ({ fitted: { points }, classes, positive }: FittedView): number[] =>
  classes.length > 0 && positive !== null ? points.targets.map((code) => Number(code === positive)) : points.targets;

export function fittedCurves(view: FittedView, theme: Theme): Plot {
  const { fitted, models, outcome, opened } = view;
  const [across] = fitted.steps;
  const lines = models.map(({ name, colour }, place) => {
    const { values, parts } = fitted.models[place];
    return {
      label: name,
      ys: values,
      colour: colour === null ? theme.mark : theme.colour(colour),
      ...(place === opened && { faint: parts?.curves, staged: parts?.kind === 'stages' }),
    };
  });
  const points = { xs: spread(fitted.points.places[0], across, GOLDEN_RATIO), ys: actualOf(view) };
  return curvesChart({ x: rulerOf(across), y: outcome, xs: across.places, lines, points }, theme);
}

/** All models share one scale of colours. */
export function fittedSurface(view: FittedView, place: number, theme: Theme): Plot {
  const { fitted, outcome, classes: names } = view;
  const [across, up] = fitted.steps;
  const { values, classes } = fitted.models[place];
  const paint: Paint = classes
    ? { kind: 'classes', names, chances: values }
    : { kind: 'numbers', ruler: outcome, range: endsOf(fitted.models.flatMap((model) => endsOf(model.values))) };
  const points = {
    xs: spread(fitted.points.places[0], across, GOLDEN_RATIO),
    ys: spread(fitted.points.places[1], up, Math.SQRT2),
    values: actualOf(view),
  };
  const sides = { x: rulerOf(across), y: rulerOf(up), xs: across.places, ys: up.places };
  return surfaceChart({ ...sides, values: classes ?? values, paint, points }, theme);
}
