import type { ClassCurves } from '$shared/diagnosis';
import { counted, formatNumber } from '$shared/format';
import { pointMarks } from '../charts/marks';
import { guide } from '../charts/scatter';
import { axis, shortened, type Point, type Theme } from '../charts/style';
import { level, percent, span, type Drawn, type Figure } from './figure';
import { lineOf, markOf, overlay, type Mark } from './series';

const MEASURES = {
  picked: 'Rows picked',
  recall: 'Class found (recall)',
  falseAlarms: 'False alarms among the rest',
  precision: 'Picks that are right (precision)',
  lift: 'Lift',
};

type Measure = keyof typeof MEASURES;

type Cut = Record<Measure | 'threshold', number>;

/** Of the share of rows picked: a longer stretch without a threshold is filled in. */
const LONGEST_STRETCH = 0.015;

function cutOf(share: number, threshold: number, recall: number, falseAlarms: number): Cut {
  const picked = share * recall + (1 - share) * falseAlarms;
  const lift = recall / picked;
  return { threshold, recall, falseAlarms, picked, lift, precision: share * lift };
}

/** All that can be said of the rows picked at each threshold. */
export const cutsOf = ({ share, thresholds, recall, falseAlarms }: ClassCurves): Cut[] =>
  thresholds.map((threshold, place) => cutOf(share, threshold, recall[place], falseAlarms[place]));

/**
 * Adds what picking only some of a run of tied rows gives. Precision and lift sag over such a run, so a straight line
 * would flatter a model with few different probabilities, such as a tree.
 */
export function throughTies(curves: ClassCurves): (Cut & { partway: boolean })[] {
  let last = { recall: 0, falseAlarms: 0, picked: 0 };
  return cutsOf(curves).flatMap((cut) => {
    const from = last;
    last = cut;
    const steps = Math.ceil(Math.max(cut.picked - from.picked, cut.recall - from.recall) / LONGEST_STRETCH) || 1;
    return Array.from({ length: steps }, (_, step) => {
      const along = (measure: keyof typeof from): number =>
        from[measure] + ((cut[measure] - from[measure]) * (step + 1)) / steps;
      return {
        ...cutOf(curves.share, cut.threshold, along('recall'), along('falseAlarms')),
        partway: step < steps - 1,
      };
    });
  });
}

const diagonal = (end = 1): Point[] => [0, end].map((x) => ({ x, y: x }));
const format = (measure: Measure, value: number): string =>
  measure === 'lift' ? `${formatNumber(value, 3)}×` : percent(value);

function calibrationFigure(models: Drawn<ClassCurves>[], positive: number, name: string): Figure {
  const highest = Math.max(
    ...models.flatMap(({ curves }) => curves.calibration.flatMap(({ to, found }) => [to, found.value])),
  );
  const max = Math.min(1, 1.2 * highest) || 1;
  const marks = (model: Drawn<ClassCurves>): Mark[] =>
    model.curves.calibration.map(({ at, from, to, rows, found }) =>
      markOf(
        model,
        { x: at, y: found.value, yRange: [found.low, Math.min(max, found.high)] },
        [`${percent(found.value)} of ${counted(rows, 'row')} (${span(found.low, found.high, percent)})`],
        {
          choice: { kind: 'probability', positive, from, to },
          title: `probability of ${name} ${span(from, to, percent)}`,
        },
      ),
    );
  return {
    title: 'Calibration',
    reading: `On the diagonal, the probabilities of ${name} can be taken at their word; under it they are too high. Upright lines are 90% intervals.`,
    drawing: (theme) => ({
      ...overlay(
        [
          ...models.map((model) => ({ ...lineOf(model, marks(model), theme), pointRadius: 3 })),
          guide(diagonal(max), theme),
        ],
        {
          x: { ...axis('Predicted probability', theme, percent), min: 0, max },
          y: { ...axis(`Share that are ${name}`, theme, percent), min: 0, max },
        },
        theme,
      ),
      plugins: [pointMarks(theme)],
    }),
    rows: () => [
      ['Model', 'From', 'To', 'Rows', 'Mean probability', 'Share found', 'Low', 'High'],
      ...models.flatMap((model) =>
        model.curves.calibration.map(({ from, to, rows, at, found }) => [
          model.name,
          from,
          to,
          rows,
          at,
          found.value,
          found.low,
          found.high,
        ]),
      ),
    ],
  };
}

export function classFigures(models: Drawn<ClassCurves>[], positive: number, className: string): Figure[] {
  const name = `“${shortened(className, 24)}”`;
  const [
    {
      curves: { share },
    },
  ] = models;

  function figure(title: string, x: Measure, y: Measure, chance: Point[], reading: string): Figure {
    const isRatio = y === 'precision' || y === 'lift';
    const marks = (model: Drawn<ClassCurves>): Mark[] => {
      const points = throughTies(model.curves).map((cut) =>
        markOf(
          model,
          { x: cut[x], y: cut[y] },
          [
            ...(cut.partway ? ['Partway to that threshold:'] : []),
            ...[x, y].map((measure) => `${MEASURES[measure]}: ${format(measure, cut[measure])}`),
          ],
          {
            choice: { kind: 'probability', positive, from: cut.threshold, to: 1 },
            title: `probability of ${name} at least ${percent(cut.threshold)}`,
          },
        ),
      );
      return [{ x: 0, y: isRatio ? points[0].y : 0 }, ...points];
    };
    const scale = (measure: Measure, theme: Theme): ReturnType<typeof axis> => ({
      ...axis(MEASURES[measure], theme, (value) => format(measure, value)),
      min: 0,
      max: measure === 'lift' ? undefined : 1,
    });
    return {
      title,
      reading,
      drawing: (theme) =>
        overlay(
          [...models.map((model) => lineOf(model, marks(model), theme)), guide(chance, theme)],
          { x: scale(x, theme), y: scale(y, theme) },
          theme,
        ),
      rows: () => [
        ['Model', 'Threshold', MEASURES[x], MEASURES[y]],
        ...models.flatMap((model) => cutsOf(model.curves).map((cut) => [model.name, cut.threshold, cut[x], cut[y]])),
      ],
    };
  }

  return [
    figure(
      'ROC curve',
      'falseAlarms',
      'recall',
      diagonal(),
      `The nearer the top left, the more rows of ${name} a model finds for each false alarm. The dashes are guessing.`,
    ),
    figure(
      'Precision and recall',
      'recall',
      'precision',
      level(share, 0, 1),
      `The higher, the more of the rows picked really are ${name}, as more of them are sought. Guessing gets ${percent(share)}.`,
    ),
    figure(
      'Cumulative gains',
      'picked',
      'recall',
      diagonal(),
      `Taking the likeliest rows first, how much of ${name} you have found. The steeper the start, the better.`,
    ),
    figure(
      'Lift',
      'picked',
      'lift',
      level(1, 0, 1),
      `How many times commoner ${name} is among the likeliest rows than among all. The far left rests on few rows.`,
    ),
    calibrationFigure(models, positive, name),
  ];
}
