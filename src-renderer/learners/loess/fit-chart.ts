import { formatDate, formatNumber } from '$shared/format';
import type { LoessPicture, LoessView } from '$shared/loess';
import type { Study } from '$shared/results';
import { ticksFor } from '../../charts/ruler';
import { axis, faded, frame, rangeOf, shortened, type Plot, type Series, type Theme } from '../../charts/style';
import { classColour } from '../../styles/palette';
import { plainColours } from '../../tree/export/colours';

/** From the lowest third to the highest. The lines differ in their dashes too. */
const LOOKS = [
  { colour: classColour(0), dash: [2, 3] },
  { colour: 'var(--text-muted)', dash: [] },
  { colour: classColour(5), dash: [7, 3] },
];

export const cellText = ({ dates }: LoessView, cell: number): string => (dates ? formatDate(cell) : formatNumber(cell));

export const targetTitle = ({ logged }: LoessPicture, { target }: Study): string =>
  logged ? `Logarithm of ${target}` : target;

const ticksOver = (values: number[], dates = false): ((value: number) => string) =>
  ticksFor(Math.min(...values), Math.max(...values), dates ? 'date' : undefined);

/** The curves of one predictor over its points. */
export function fitChart(picture: LoessPicture, along: number, study: Study, theme: Theme): Plot {
  const { targets, views } = picture;
  const view = views[along];
  const { cells, slices, by } = view;
  const plain = plainColours();
  const [name, target] = [study.predictors[along], targetTitle(picture, study)];
  const tip = (x: number, what: string, y: number): string =>
    `${shortened(name, 24)}: ${cellText(view, x)}\n${what}: ${formatNumber(y)}`;
  const crowded = targets.length > 300;
  const datasets = slices.flatMap(({ at, rows, curve }, place): Series[] => {
    const look = LOOKS[slices.length === 2 ? 2 * place : place];
    const colour = by === undefined ? theme.accent : plain(look.colour);
    const line: Series = {
      label: by === undefined ? 'Fit' : `${shortened(study.predictors[by], 16)} ${cellText(views[by], at)}`,
      data: curve.map(({ x, y }) => ({ x, y, tip: tip(x, 'Fit', y) })),
      showLine: true,
      borderColor: colour,
      backgroundColor: colour,
      borderWidth: 2.25,
      borderDash: by === undefined ? [] : look.dash,
      pointRadius: 0,
      pointHitRadius: 4,
    };
    const points: Series = {
      order: 1,
      data: rows.flatMap((row) => {
        const [x, y] = [cells[row], targets[row]];
        return x === null ? [] : [{ x, y, tip: tip(x, shortened(target, 24), y) }];
      }),
      backgroundColor: faded(by === undefined ? theme.muted : colour, crowded ? 0.3 : 0.55),
      borderWidth: 0,
      pointRadius: crowded ? 2 : 3,
    };
    return [line, points];
  });
  const line = slices.flatMap(({ curve }) => curve);
  const present = targets.length > 0 ? cells.filter((cell) => cell !== null) : line.map(({ x }) => x);
  return {
    type: 'scatter',
    data: { datasets },
    options: {
      ...frame(theme, { legend: by !== undefined }),
      scales: {
        x: { ...axis(name, theme, ticksOver(present, view.dates)), ...rangeOf(present) },
        y: axis(target, theme, ticksOver(targets.length > 0 ? targets : line.map(({ y }) => y))),
      },
    },
  };
}
