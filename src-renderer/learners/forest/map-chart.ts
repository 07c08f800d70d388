import type { RowMap } from '$shared/forest';
import { formatPercent } from '$shared/format';
import type { Study } from '$shared/results';
import { axis, faded, frame, rangeOf, shortened, type Plot, type Series, type Theme } from '../../charts/style';
import { plainColours } from '../../tree/export/colours';
import { rowNumber, targetText, type Groups } from './colours';

/** With more classes than this, the legend would take the map's room. */
const LEGEND_ENTRIES = 30;

interface MapView {
  map: RowMap;
  study: Study;
  groups: Groups;
  /** The chosen row, and then its neighbours. */
  marked: number[];
  choose(row: number): void;
}

export function mapChart({ map, study, groups, marked, choose }: MapView, theme: Theme): Plot {
  const { points, shares } = map;
  const plain = plainColours();
  const colours = groups.entries.map(({ colour }) => plain(colour));
  const crowded = points.length > 500;
  const fills = colours.map((colour) => faded(colour, crowded ? 0.65 : 0.85));
  const rings = (rows: number[], pointRadius: number, borderWidth: number): Series => ({
    data: points.filter(({ row }) => rows.includes(row)),
    backgroundColor: 'transparent',
    borderColor: theme.text,
    pointRadius,
    borderWidth,
    pointHoverRadius: pointRadius,
    clip: false,
  });
  // One series for all rows, so that no class is drawn over another.
  const rows: Series = {
    data: points.map((point) => ({
      ...point,
      tip: `Row ${rowNumber(point.row)}\n${shortened(study.target, 24)}: ${shortened(targetText(study, point.target), 40)}`,
    })),
    backgroundColor: points.map(({ target }) => fills[groups.of(target)]),
    borderWidth: 0,
    pointRadius: crowded ? 2.25 : 3.5,
    pointHoverRadius: 5,
    pointHitRadius: 4,
  };
  const legend = groups.entries.map(({ label }, group): Series => ({
    label: shortened(label, 20),
    data: [],
    backgroundColor: colours[group],
    borderWidth: 0,
  }));
  const datasets = [rings(marked.slice(0, 1), 7, 2), rings(marked.slice(1), 4, 1), rows, ...legend];
  const options = frame(theme, { legend: legend.length <= LEGEND_ENTRIES });
  const [x, y] = ['First', 'Second'].map((name, place) => ({
    ...axis(`${name} axis (${formatPercent(shares[place])} of the spread)`, theme),
    grid: { display: false },
    ticks: { display: false },
    border: { color: theme.grid },
    ...rangeOf(points.map(({ x, y }) => (place === 0 ? x : y))),
  }));
  return {
    type: 'scatter',
    data: { datasets },
    options: {
      ...options,
      interaction: { mode: 'nearest', intersect: true },
      plugins: {
        ...options.plugins,
        tooltip: {
          ...options.plugins?.tooltip,
          filter: (_, place, all) => all.findIndex(({ datasetIndex }) => datasetIndex === 2) === place,
        },
      },
      onHover: (_, [under], { canvas }) => void (canvas.style.cursor = under ? 'pointer' : ''),
      onClick(_, [under]) {
        // Choosing draws the chart anew, which has to wait until it has dealt with the click.
        if (under) setTimeout(choose, 0, (datasets[under.datasetIndex].data[under.index] as RowMap['points'][0]).row);
      },
      scales: { x, y },
    },
  };
}
