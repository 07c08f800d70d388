import { decimalsFor, formatFixed, formatPercent } from '$shared/format';
import type { Scene } from '../scene';
import { liftIsRatio, type Merit, type Rule } from './rules';

/** A column of numbers in the table of rules. */
export interface FigureColumn {
  id: string;
  set: 'Learning' | 'Test';
  label: string;
  help: string;
  value(rule: Rule): number | undefined;
  text(rule: Rule): string;
}

export function figureColumns(scene: Scene): FigureColumn[] {
  const [root] = scene.tree.nodes;
  const decimals = decimalsFor(Math.max(...scene.range.map(Math.abs)), 4);
  const inUnits = (value: number): string => formatFixed(value, decimals);

  const column = (
    set: FigureColumn['set'],
    figure: keyof Merit,
    label: string,
    help: string,
    format: (value: number) => string,
  ): FigureColumn => {
    const value = (rule: Rule): number | undefined => (set === 'Test' ? rule.test : rule.learning)?.[figure];
    return {
      id: `${set} ${figure}`,
      set,
      label,
      help,
      value,
      text: (rule) => (value(rule) === undefined ? '–' : format(value(rule)!)),
    };
  };
  const rows = (set: FigureColumn['set']): FigureColumn =>
    column(set, 'rows', 'Rows', 'The rows that reach the leaf', (count) => formatFixed(count, 0));
  const outcome = (set: FigureColumn['set']): FigureColumn =>
    root.mix
      ? column(set, 'outcome', 'Confidence', 'The share of the leaf’s rows that are of the class', formatPercent)
      : column(set, 'outcome', 'Actual', 'The prediction, made afresh from these rows', inUnits);
  const lift = (set: FigureColumn['set']): FigureColumn =>
    liftIsRatio(scene)
      ? column(set, 'lift', 'Lift', 'The leaf’s figure divided by that of all rows', (ratio) => formatFixed(ratio, 2))
      : column(set, 'lift', 'Difference', 'The leaf’s figure less that of all rows', inUnits);

  return [
    rows('Learning'),
    column('Learning', 'support', 'Support', 'The leaf’s share of all rows', (share) =>
      share < 0.0005 ? '<0.1%' : formatPercent(share),
    ),
    ...(root.mix ? [outcome('Learning')] : []),
    ...(scene.member?.adds ? [] : [lift('Learning')]),
    ...(root.test ? [rows('Test'), outcome('Test'), lift('Test')] : []),
  ];
}
