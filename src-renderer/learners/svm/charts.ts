import { counted, formatCompact, formatNumber, formatPercent } from '$shared/format';
import type { MachineView, SupportCount } from '$shared/svm';
import { chosenMark } from '../../charts/marks';
import { axis, faded, frame, shortened, type Bars, type Plot, type Series, type Theme } from '../../charts/style';

const CURVE_POINTS = 80;
const NAME_LENGTH = 22;

export const binCentre = ({ from, binWidth }: MachineView['histogram'], bin: number): number =>
  from + (bin + 0.5) * binWidth;

/** `names` are those of the machine's two classes, or the target's. */
export function marginChart({ classes, histogram, margin }: MachineView, names: string[], theme: Theme): Plot {
  const { from, binWidth, counts } = histogram;
  const to = from + binWidth * counts[0].length;
  const datasets = counts.map((own, side): Series => {
    const colour = classes ? theme.colour(classes[side]) : theme.accent;
    const steps = own.map((y, bin) => {
      const x = binCentre(histogram, bin);
      return { x, y, tip: `${classes ? `${names[side]}: ` : ''}${counted(y, 'row')} near ${formatNumber(x, 3)}` };
    });
    return {
      label: shortened(names[side], NAME_LENGTH),
      data: [{ ...steps[0], x: from }, ...steps, { ...steps.at(-1)!, x: to }],
      showLine: true,
      stepped: 'middle',
      fill: 'origin',
      borderColor: colour,
      backgroundColor: faded(colour, 0.25),
      borderWidth: 1.5,
      pointRadius: 0,
    };
  });
  const x = classes
    ? axis('Decision value', theme)
    : axis(
        `Actual less predicted ${shortened(names[0], NAME_LENGTH)}`,
        theme,
        to >= 1e4 ? formatCompact : formatNumber,
      );
  const y = axis('Rows', theme);
  return {
    type: 'scatter',
    data: { datasets },
    plugins: [chosenMark(-margin, '', theme, 'over'), chosenMark(margin, '', theme, 'over')],
    options: {
      ...frame(theme, { legend: Boolean(classes) }),
      interaction: { mode: 'index', intersect: false },
      scales: { x: { ...x, min: from, max: to }, y: { ...y, min: 0, ticks: { ...y.ticks, precision: 0 } } },
    },
  };
}

type Calibration = NonNullable<MachineView['calibration']>;

export const chanceAt = ({ sigmoid: { slope, offset } }: Calibration, decision: number): number =>
  1 / (1 + Math.exp(-slope * decision - offset));

export function calibrationChart(calibration: Calibration, name: string, theme: Theme): Plot {
  const { groups } = calibration;
  const [low, high] = [Math.min(-1, Math.floor(groups[0].decision)), Math.max(1, Math.ceil(groups.at(-1)!.decision))];
  const curve = Array.from({ length: CURVE_POINTS + 1 }, (_, step) => {
    const x = low + ((high - low) * step) / CURVE_POINTS;
    return { x, y: chanceAt(calibration, x) };
  });
  return {
    type: 'scatter',
    data: {
      datasets: [
        {
          label: 'Held-out rows',
          data: groups.map(({ decision, share, rows }) => ({
            x: decision,
            y: share,
            tip: `${counted(rows, 'row')} near ${formatNumber(decision, 3)}\n${formatPercent(share)} are ${name}`,
          })),
          backgroundColor: theme.text,
          borderWidth: 0,
          pointRadius: 3,
          pointHitRadius: 6,
          clip: false,
        },
        {
          label: 'Probability given',
          data: curve,
          showLine: true,
          borderColor: theme.accent,
          borderWidth: 2,
          pointStyle: 'line',
          pointRadius: 0,
          pointHitRadius: 0,
        },
      ],
    },
    options: {
      ...frame(theme, { legend: true }),
      scales: {
        x: { ...axis('Decision value', theme), min: low, max: high },
        y: {
          ...axis(`Share of ${shortened(name, NAME_LENGTH)}`, theme, (share) => formatPercent(share, 0)),
          min: 0,
          max: 1,
        },
      },
    },
  };
}

export const PARTS = ['beyond', 'on', 'unused'] as const;

export const partLabels = (ofClasses: boolean): string[] =>
  ofClasses ? ['Crossing the margin', 'On it', 'Not used'] : ['Outside the tube', 'On its edge', 'Not used'];

export function supportChart(support: SupportCount[], names: string[], labels: string[], theme: Theme): Bars {
  const options = frame(theme, { legend: true });
  const colours = [theme.accent, faded(theme.accent, 0.5), faded(theme.muted, 0.25)];
  const tip = ({ dataIndex, datasetIndex }: { dataIndex: number; datasetIndex: number }): string =>
    `${labels[datasetIndex]}: ${counted(support[dataIndex][PARTS[datasetIndex]], 'row')}`;
  return {
    type: 'bar',
    data: {
      labels: names.map((name) => shortened(name, NAME_LENGTH)),
      datasets: PARTS.map((part, place) => ({
        label: labels[place],
        data: support.map((count) => count[part]),
        backgroundColor: colours[place],
        maxBarThickness: 28,
      })),
    },
    options: {
      ...options,
      indexAxis: 'y',
      interaction: { mode: 'index', axis: 'y', intersect: false },
      plugins: {
        ...options.plugins,
        tooltip: {
          ...options.plugins?.tooltip,
          callbacks: { title: ([{ dataIndex }]) => names[dataIndex], label: tip },
        },
      },
      scales: {
        x: { ...axis('Learning rows', theme), stacked: true },
        y: {
          stacked: true,
          grid: { display: false, drawTicks: false },
          border: { display: false },
          ticks: { color: theme.text, padding: 8, autoSkip: false },
        },
      },
    },
  };
}
