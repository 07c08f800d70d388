import type { JudgedSet, RowChoice } from '$shared/diagnosis';
import { counted } from '$shared/format';
import type { Study } from '$shared/results';
import type { Contender } from '$shared/verdict';
import { frame, shortened, type Plot, type Point, type Series, type Theme } from '../charts/style';
import { classColour } from '../styles/palette';

/** A model as the overlaid charts know it. */
export interface Overlaid {
  id: string;
  name: string;
  /** Its place in the palette; null for the baseline, which is grey. */
  colour: number | null;
}

/** The rows behind a mark, and what to call them. */
export interface Picked {
  choice: RowChoice;
  title: string;
}

export interface Mark extends Point {
  picked?: Picked & { modelId: string };
}

/** `all` is in the order in which the models were added, so that no ranking or hiding changes a colour. */
export function overlaid(
  model: { id: string; name: string },
  all: { id: string; kind: Contender['kind'] }[],
): Overlaid {
  const place = all.filter(({ kind }) => kind !== 'baseline').findIndex(({ id }) => id === model.id);
  return { id: model.id, name: model.name, colour: place < 0 ? null : place };
}

export const swatchOf = ({ colour }: Overlaid): string => (colour === null ? 'var(--mark)' : classColour(colour));

/** The baseline would only stretch the axes, so it starts hidden beside other models. */
export const hiddenAtFirst = ({ colour }: Overlaid, models: Overlaid[]): boolean =>
  colour === null && models.length > 1;

export function lineOf({ name, colour }: Overlaid, data: Mark[], theme: Theme): Series & { borderColor: string } {
  const ink = colour === null ? theme.mark : theme.colour(colour);
  return {
    label: shortened(name, 20),
    data,
    showLine: true,
    borderColor: ink,
    backgroundColor: ink,
    borderWidth: 1.75,
    borderJoinStyle: 'round',
    pointRadius: 0,
    pointHoverRadius: 4,
    clip: 5,
  };
}

export function markOf(model: Overlaid, point: Point, facts: string[], picked: Picked): Mark {
  return {
    ...point,
    tip: [`${model.name}: ${picked.title}`, ...facts].join('\n'),
    picked: { ...picked, modelId: model.id },
  };
}

/** The pointer need only be near a line, and the tooltip tells of the one point that a click would choose. */
export function overlay(datasets: Series[], scales: NonNullable<Plot['options']>['scales'], theme: Theme): Plot {
  const options = frame(theme, { legend: true });
  return {
    type: 'scatter',
    data: { datasets },
    options: {
      ...options,
      interaction: { mode: 'nearest', intersect: false },
      plugins: {
        ...options.plugins,
        tooltip: {
          ...options.plugins?.tooltip,
          filter: (_, place, all) => all.findIndex(({ raw }) => (raw as Point).tip) === place,
        },
      },
      scales,
    },
  };
}

export function rowsNote(set: JudgedSet, study: Study): string {
  const rows = set === 'cv' ? 'Cross-validated rows' : counted(study.testRows, 'test row');
  return `${rows}${study.weight === undefined ? '' : `, weighted by ${study.weight}`}.`;
}
