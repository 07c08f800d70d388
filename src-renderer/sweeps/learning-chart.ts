import { counted } from '$shared/format';
import type { Study } from '$shared/results';
import { axisTitle, type MeasuredStep, type NamedSweep } from '$shared/sweep/sweep';
import { logAxis, shortened, type Plot, type Series, type Theme } from '../charts/style';
import { overlaid } from '../diagnosis/series';
import { banded, plotOf, pointsOf, styleOf } from './bands';

/** Error against the rows learned from. Several models each have their colour among `all`, and a band for their validation error only. */
export function learningChart(
  sweeps: NamedSweep[],
  all: Pick<NamedSweep, 'name' | 'kind'>[],
  study: Study,
  theme: Theme,
): Plot {
  const models = all.map(({ name, kind }) => ({ id: name, kind }));
  const alone = sweeps.length === 1;
  const datasets = sweeps.flatMap((sweep) => {
    const title = ({ measured }: MeasuredStep): string => `${sweep.name}, ${counted(measured.rows, 'row')}`;
    const [training, validation] = (['training', 'validation'] as const).map((set): Series => ({
      ...styleOf(set, theme),
      data: pointsOf(sweep, set, ({ measured }) => measured.rows, title),
    }));
    if (alone)
      return [
        { ...training, label: 'Training' },
        { ...validation, label: 'Validation' },
      ].flatMap((line) => banded(line, 0.14));
    const { colour: place } = overlaid({ id: sweep.name, name: sweep.name }, models);
    const colour = place === null ? theme.mark : theme.colour(place);
    return [
      { ...training, borderColor: colour, borderWidth: 1, pointRadius: 2, showLine: true },
      ...banded({ ...validation, label: shortened(sweep.name, 30), borderColor: colour, backgroundColor: colour }, 0.1),
    ];
  });
  const most = study.learningRows / (1 + study.heldOutRatio);
  const places = datasets.flatMap(({ data }) => data.map(({ x }) => x));
  const fewest = most * Math.min(...sweeps.map(({ steps }) => Number(steps[0].value)));
  const scale = logAxis(
    axisTitle(sweeps[0]),
    theme,
    0.95 * Math.min(fewest, ...places),
    1.05 * Math.max(most, ...places),
  );
  return plotOf(sweeps[0], datasets, scale, [], theme);
}
