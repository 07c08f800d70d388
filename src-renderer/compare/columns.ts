import { formatBytes, formatChance, formatInterval, scaleOf } from '$shared/figure-text';
import { counted, formatMetric } from '$shared/format';
import { measuresOf, metricTitle, rankingMetric, METRICS, type Metric } from '$shared/metrics';
import type { Gap } from '$shared/paired';
import type { Measure, ModelResult, Study } from '$shared/results';
import { isSample, ROW_SETS, rowSetsOf, type RowSet } from '../charts/row-sets';
import { formatSeconds } from './table';

export interface Cell {
  /** What it is sorted by. */
  value: number;
  text: string;
  beneath?: string;
  help?: string;
}

export interface Line {
  result: ModelResult;
  gap?: Gap;
}

interface Column {
  id: string;
  label: string;
  help: string;
  /** Whether the best figure is the highest. */
  falling: boolean;
  cell(line: Line): Cell | undefined;
}

/** Columns under one heading. */
export interface Block {
  id: RowSet | 'gap' | 'fit';
  label: string;
  help: string;
  rows?: string;
  columns: Column[];
}

/** The columns that can be chosen besides the metrics. */
export const EXTRAS = {
  learning: 'Every figure on the learning rows',
  gap: 'Behind the best',
  seconds: 'Fit time',
  bytes: 'Size',
};

export type Choice = Metric | keyof typeof EXTRAS;

export function measureCell(metric: Metric, measure: Measure | undefined, scale: number): Cell | undefined {
  if (!measure) return undefined;
  const { value, interval } = measure;
  return {
    value,
    text: formatMetric(metric, value, scale),
    beneath: interval && formatInterval(metric, interval, scale),
  };
}

function metricColumn(set: RowSet, metric: Metric, study: Study, scale: number): Column {
  const { label, help, better } = METRICS[metric];
  return {
    id: `${set} ${metric}`,
    label,
    help: `${metricTitle(metric, study)}. ${help} The ${better} the better.`,
    falling: better === 'higher',
    cell({ result }) {
      const cell = measureCell(metric, measuresOf(result[set], study)[metric], scale);
      if (!cell || !isSample(set, result, study)) return cell;
      const help = `On a sample of ${counted(result.learning.rows, 'learning row')}: ${cell.beneath}`;
      return { ...cell, beneath: 'on a sample', help };
    },
  };
}

function gapColumns(metric: Metric, scale: number): Column[] {
  const difference: Column = {
    id: 'gap',
    label: METRICS[metric].label,
    help: 'How much worse than the best model it is in cross-validation, with a 95% interval.',
    falling: false,
    cell: ({ gap }) => measureCell(metric, gap && { ...gap, value: gap.difference, standardError: 0 }, scale),
  };
  const chance: Column = {
    id: 'p',
    label: 'p',
    help: 'How often luck alone would give so wide a gap. Under 0.05, the gap is called clear.',
    falling: true,
    cell: ({ gap }) => gap && { value: gap.p, text: formatChance(gap.p), beneath: gap.clear ? 'clear' : 'unclear' },
  };
  return [difference, chance];
}

const FIT_COLUMNS: (Column & { id: Choice })[] = [
  {
    id: 'seconds',
    label: 'Time',
    help: 'The time of the fit on all learning rows, summed over threads.',
    falling: false,
    cell: ({ result }) => ({ value: result.fitSeconds, text: formatSeconds(result.fitSeconds) }),
  },
  {
    id: 'bytes',
    label: 'Size',
    help: 'The memory that the fitted model takes.',
    falling: false,
    cell: ({ result }) => ({ value: result.bytes, text: formatBytes(result.bytes) }),
  },
];

/** The table's columns. Figures on the learning rows flatter, so unless all are chosen only the first is given. */
export function blocksOf(lines: Line[], study: Study, metrics: Metric[], chosen: Choice[]): Block[] {
  const [learning, cv, ...test] = rowSetsOf(study).map((set): Block => {
    const shown = set === 'learning' && !chosen.includes('learning') ? metrics.slice(0, 1) : metrics;
    const rows = set === 'test' ? study.testRows : (lines.at(0)?.result.cv?.rows ?? study.learningRows);
    return {
      id: set,
      ...ROW_SETS[set],
      ...(set !== 'learning' && shown.length > 1 && { rows: counted(rows, 'row') }),
      columns: shown.map((metric) => metricColumn(set, metric, study, scaleOf(lines, metric))),
    };
  });
  const ranking = rankingMetric(study);
  const gap: Block = {
    id: 'gap',
    label: 'Behind by',
    help: 'A paired comparison with the best model, over the same splits.',
    columns: chosen.includes('gap') ? gapColumns(ranking, scaleOf(lines, ranking)) : [],
  };
  const fit: Block = {
    id: 'fit',
    label: 'Fit',
    help: 'The model that was fitted on all learning rows.',
    columns: FIT_COLUMNS.filter(({ id }) => chosen.includes(id)),
  };
  return [learning, cv, gap, ...test, fit].filter(({ columns }) => columns.length > 0);
}

/** Lines with nothing in the column come last either way, except that the best is behind by nothing. */
export function sortedBy<Sorted extends Line>(lines: Sorted[], column: Column, falling: boolean): Sorted[] {
  const ofBest = new Map([
    ['gap', 0],
    ['p', Infinity],
  ]).get(column.id);
  const valueOf = (line: Sorted): number | undefined =>
    column.cell(line)?.value ?? (line.result.cv ? ofBest : undefined);
  const known = lines.filter((line) => valueOf(line) !== undefined);
  known.sort((a, b) => (falling ? -1 : 1) * (valueOf(a)! - valueOf(b)!));
  return [...known, ...lines.filter((line) => !known.includes(line))];
}
