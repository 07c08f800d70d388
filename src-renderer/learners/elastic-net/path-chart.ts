import { counted, formatNumber } from '$shared/format';
import type { PenaltyPath } from '$shared/penalty-path';
import type { Study } from '$shared/results';
import { chosenMark } from '../../charts/marks';
import { axis, faded, frame, logAxis, shortened, type Plot, type Series, type Theme } from '../../charts/style';

/** The largest lines get a colour and a name; the rest are grey, and named when pointed at. */
const NAMED_LINES = 9;

export function subjectOf({ classes, target }: Study, scores: number, score: number): string {
  if (classes.length === 0) return `the prediction of ${target}`;
  return scores > 1 ? `the score of ${classes[score]}` : `the log-odds of ${classes[1]}`;
}

export function describePath({ penalties, chosen, scores }: PenaltyPath, score: number): string {
  const { kept, lines } = scores[score];
  const largest = lines.slice(0, Math.min(3, kept[chosen])).map(({ name }) => name);
  return (
    `Coefficients against the penalty. ${counted(kept[chosen], 'term')} kept at ${formatNumber(penalties[chosen], 3)}` +
    (largest.length > 0 ? `, led by ${largest.join(', ')}.` : '.')
  );
}

export function pathChart({ penalties, chosen, scores }: PenaltyPath, score: number, theme: Theme): Plot {
  const { kept, lines } = scores[score];
  // The legend reads from the top down, as the lines do where they cross the chosen penalty.
  const named = lines.slice(0, NAMED_LINES).sort((a, b) => b.values[chosen] - a.values[chosen]);
  const datasets = [...named, ...lines.slice(NAMED_LINES)].map(({ name, values }, place): Series => {
    const isNamed = place < NAMED_LINES;
    const colour = isNamed ? theme.colour(place) : faded(theme.muted, 0.3);
    return {
      label: isNamed ? shortened(name, 28) : '',
      borderColor: colour,
      backgroundColor: colour,
      borderWidth: isNamed ? 1.75 : 1,
      showLine: true,
      pointRadius: 0,
      pointHoverRadius: 3,
      data: values.map((y, step) => ({
        x: penalties[step],
        y,
        tip: `${name}: ${formatNumber(y)}\nPenalty ${formatNumber(penalties[step], 3)}, ${counted(kept[step], 'term')}`,
      })),
    };
  });
  const options = frame(theme, { legend: true });
  Object.assign(options.plugins!.legend!, { position: 'right', align: 'start', maxWidth: 240 });
  return {
    type: 'scatter',
    data: { datasets },
    plugins: [chosenMark(penalties[chosen], `Kept: ${counted(kept[chosen], 'term')}`, theme, 'over')],
    options: {
      ...options,
      interaction: { mode: 'nearest', intersect: false },
      scales: {
        x: logAxis('Penalty', theme, penalties.at(-1)!, penalties[0]),
        y: { ...axis('Coefficient per standard deviation', theme), grace: '15%' },
      },
    },
  };
}
