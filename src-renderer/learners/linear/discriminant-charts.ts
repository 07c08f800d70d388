import { formatNumber, formatPercent } from '$shared/format';
import type { Discriminants } from '$shared/linear';
import { pointMarks } from '../../charts/marks';
import { axis, faded, frame, rangeOf, shortened, type Plot, type Series, type Theme } from '../../charts/style';
import { classColour } from '../../styles/palette';
import { plainColours } from '../../tree/export/colours';

/** With more classes than this, the legend would take the chart's room. */
const LEGEND_ENTRIES = 30;
const CURVE_POINTS = 120;

export const axisName = ({ axes }: Discriminants, place: number): string =>
  `Discriminant ${place + 1}${axes.length > 1 ? ` (${formatPercent(axes[place].share)} of the separation)` : ''}`;

function coloursOf(names: string[]): string[] {
  const plain = plainColours();
  return names.map((_, code) => plain(classColour(code)));
}

/** The rows on two discriminants, with each class's name at its mean. */
export function planeChart(found: Discriminants, [across, up]: number[], names: string[], theme: Theme): Plot {
  const { classes, scores, means } = found;
  const colours = coloursOf(names);
  const crowded = classes.length > 500;
  const fills = colours.map((colour) => faded(colour, crowded ? 0.5 : 0.8));
  // One series for all rows, so that no class is drawn over another.
  const rows: Series = {
    data: classes.map((code, row) => ({ x: scores[across][row], y: scores[up][row], tip: shortened(names[code], 40) })),
    backgroundColor: classes.map((code) => fills[code]),
    borderWidth: 0,
    pointRadius: crowded ? 2 : 3,
  };
  const centres = means.map(({ class: code, scores }): Series => ({
    label: shortened(names[code], 20),
    data: [
      {
        x: scores[across],
        y: scores[up],
        note: shortened(names[code], 14),
        tip: `Mean of ${shortened(names[code], 40)}`,
      },
    ],
    backgroundColor: colours[code],
    borderColor: theme.text,
    borderWidth: 1,
    pointStyle: 'rectRot',
    pointRadius: 6,
    pointHoverRadius: 7,
  }));
  const [x, y] = [across, up].map((place) => ({
    ...axis(axisName(found, place), theme),
    ...rangeOf([...scores[place], ...means.map((mean) => mean.scores[place])]),
  }));
  return {
    type: 'scatter',
    data: { datasets: [...centres, rows] },
    plugins: [pointMarks({ ...theme, muted: theme.text })],
    options: {
      ...frame(theme, { legend: means.length <= LEGEND_ENTRIES }),
      interaction: { mode: 'nearest', intersect: true },
      scales: { x, y },
    },
  };
}

/** Each class's density along one discriminant. A class's spread there is about 1, which gives the bandwidth. */
export function densityChart(found: Discriminants, names: string[], theme: Theme): Plot {
  const [scores] = found.scores;
  const colours = coloursOf(names);
  const ends = rangeOf(scores);
  const [min, max] = [ends.min - 1, ends.max + 1];
  const step = (max - min) / (CURVE_POINTS - 1);
  const datasets = found.means.map(({ class: code, scores: [mean] }): Series => {
    const own = scores.filter((_, row) => found.classes[row] === code);
    const width = Math.max(step, 0.9 * (own.length || 1) ** -0.2);
    const densityAt = (x: number): number =>
      own.reduce((sum, score) => sum + Math.exp(-(((x - score) / width) ** 2) / 2), 0) /
      ((own.length || 1) * width * Math.sqrt(2 * Math.PI));
    const tip = `${shortened(names[code], 40)}: mean ${formatNumber(mean, 3)}`;
    return {
      label: shortened(names[code], 20),
      data: Array.from({ length: CURVE_POINTS }, (_, place) => min + place * step).map((x) => ({
        x,
        y: densityAt(x),
        tip,
      })),
      showLine: true,
      borderColor: colours[code],
      backgroundColor: colours[code],
      borderWidth: 2,
      pointRadius: 0,
      pointHitRadius: 4,
    };
  });
  return {
    type: 'scatter',
    data: { datasets },
    options: {
      ...frame(theme, { legend: datasets.length <= LEGEND_ENTRIES }),
      interaction: { mode: 'nearest', intersect: true },
      scales: {
        x: { ...axis(axisName(found, 0), theme), min, max },
        y: { ...axis('Density within the class', theme), min: 0 },
      },
    },
  };
}
