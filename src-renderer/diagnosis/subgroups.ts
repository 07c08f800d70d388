import type { Subgroup, SubgroupErrors } from '$shared/diagnosis';
import { counted, formatMetric, formatNumber } from '$shared/format';
import type { Study } from '$shared/results';
import type { ColumnSummary } from '$shared/table';
import { pointMarks, rowBands } from '../charts/marks';
import { axis, nameAxis, shortened, type Plot, type Theme } from '../charts/style';
import { decimalsNeeded, formatCell } from '../data/values';
import { percent, span } from './figure';
import { lineOf, markOf, overlay, type Overlaid } from './series';

export type Grouped = Overlaid & SubgroupErrors;

export function groupName(group: Subgroup, column: ColumnSummary): string {
  if (group.kind === 'level') return group.name;
  if (group.kind === 'missing') return '(missing)';
  if (group.kind === 'others') return `(${counted(group.levels, 'other level')})`;
  const decimals = decimalsNeeded(column, [group.from, group.to]);
  return span(group.from, group.to, (end) => formatCell(column, end, decimals));
}

export const measureOf = ({ task }: Study): string => (task === 'regression' ? 'RMSE' : 'Error');

export const formatError = (value: number, { task }: Study, scale = value): string =>
  formatMetric(task === 'regression' ? 'rmse' : 'error', value, scale);

export function finding({ name, groups, errors, worse }: Grouped, column: ColumnSummary, study: Study): string {
  if (groups.length === 1) return `These rows are all alike in ${column.name}, so there are no groups to compare.`;
  if (worse.length === 0) return `${name} is not clearly worse in any group of ${column.name}.`;
  const [{ group, rest }] = worse;
  const figures = [errors[group].value, rest].map((value) => formatError(value, study, rest || value));
  const measure = study.task === 'regression' ? 'an RMSE' : 'an error';
  const more = worse.length > 1 ? ` It is also worse in ${counted(worse.length - 1, 'other group')}.` : '';
  return `${name} is clearly worse where ${column.name} is ${groupName(groups[group], column)}: ${measure} of ${figures[0]}, against ${figures[1]} elsewhere.${more}`;
}

/** A row for each group, with a point and an interval for each model. */
export function subgroupChart(models: Grouped[], column: ColumnSummary, study: Study, theme: Theme): Plot {
  const [{ groups }] = models;
  const names = groups.map((group) => groupName(group, column));
  const errors = models.flatMap((model) => model.errors);
  // The interval of a tiny group would squeeze all the others.
  const highest = (end: 'value' | 'high'): number => Math.max(...errors.map((error) => error[end]));
  const max = Math.min(highest('high'), 1.5 * highest('value') || Infinity) || 1;
  const series = models.map((model, place) => {
    const marks = model.errors.map(({ value, low, high }, group) =>
      markOf(
        model,
        {
          x: value,
          y: group + (0.8 / models.length) * (place - (models.length - 1) / 2),
          xRange: [low, Math.min(max, high)],
        },
        [
          `${measureOf(study)} ${formatError(value, study)} (${span(low, high, (end) => formatError(end, study, value))})`,
        ],
        { choice: { kind: 'subgroup', column: column.name, group }, title: `${column.name} is ${names[group]}` },
      ),
    );
    return { ...lineOf(model, marks, theme), showLine: false, pointRadius: 3, pointHoverRadius: 5 };
  });
  const tick = study.task === 'regression' ? formatNumber : percent;
  const scales = {
    x: { ...axis(`${measureOf(study)} (lower is better)`, theme, tick), min: 0, max, position: 'top' as const },
    y: nameAxis(
      names.map((name, group) => `${shortened(name, 28)}  ·  ${counted(groups[group].rows, 'row')}`),
      theme,
    ),
  };
  return { ...overlay(series, scales, theme), plugins: [rowBands(theme), pointMarks(theme)] };
}
