import { scaleOf } from '$shared/figure-text';
import { allOf, counted, formatFixed, formatNumber, formatPercent } from '$shared/format';
import { DEFAULT_INTERVAL_LEVEL } from '$shared/intervals';
import { positiveName, usualMetrics, METRICS } from '$shared/metrics';
import { sumOf } from '$shared/numbers';
import type { ReportData } from '$shared/report';
import type { Figures, Study } from '$shared/results';
import { listed, verdict, type Contender } from '$shared/verdict';
import { rankedImportance } from '../../charts/importance';
import { measureCell } from '../../compare/columns';
import { evidence } from '../../compare/standing';

export interface Summary {
  warnings: string[];
  verdict: string;
  /** The best model's, on the rows that `source` names. */
  figures: { label: string; text: string; help: string }[];
  source: string;
  paragraphs: string[];
}

function classesInWords(confusion: number[][], study: Study): string[] {
  const right = sumOf(confusion.map((counts, actual) => counts[actual])) / sumOf(confusion.flat());
  const overall = `put ${formatPercent(right, 0)} in the right class.`;
  const name = positiveName(study);
  if (name === undefined) return [overall];
  const code = study.classes.indexOf(name);
  const [found, actual] = [confusion[code][code], sumOf(confusion[code])];
  const called = sumOf(confusion.map((counts) => counts[code]));
  if (actual === 0) return [overall];
  if (called === 0) return [overall, `It called none of them “${name}”.`];
  return [
    overall,
    `It found ${formatPercent(found / actual, 0)} of the “${name}” rows, and was right in ${formatPercent(found / called, 0)} of the rows that it called “${name}”.`,
  ];
}

function numbersInWords({ metrics: { mae, r2 } }: Figures, { result }: Contender, { target }: Study): string[] {
  const { rule, test } = result.intervals?.find(({ rule }) => rule.level === DEFAULT_INTERVAL_LEVEL) ?? {};
  return [
    `missed ${target} by ${formatNumber(mae?.value ?? NaN)} on average` +
      (r2 && r2.value > 0 ? `, and accounted for ${formatPercent(r2.value, 0)} of its variation.` : '.'),
    ...(rule && test
      ? [
          `Its ${formatPercent(rule.level, 0)} prediction intervals, ${formatNumber(test.meanWidth)} wide on average, held the actual value for ${formatPercent(test.coverage.value, 0)} of them.`,
        ]
      : []),
  ];
}

function inPlainWords(best: Contender, figures: Figures, study: Study): string {
  const { confusion, rows } = figures;
  const sentences = confusion ? classesInWords(confusion, study) : numbersInWords(figures, best, study);
  const weighted = study.weight === undefined ? '' : `, weighted by ${study.weight}`;
  const costs = study.costs ? ' It aims at the lowest cost of mistakes, and not at the fewest.' : '';
  return `In plain terms: on ${formatFixed(rows, 0)} rows that it had not learned from${weighted}, ${best.name} ${sentences.join(' ')}${costs}`;
}

function leaning({ name, result }: Contender, { predictors }: Study): string[] {
  const leading = rankedImportance(result.details.importance ?? [], predictors)
    .slice(0, 3)
    .map((predictor) => `${predictor.name} (${formatPercent(predictor.value, 0)})`);
  return leading.length > 0 ? [`${name} leans most on ${allOf(leading)}.`] : [];
}

/** The results for a reader who reads nothing else. */
export function summaryOf({ models, study, findings }: ReportData, withImportance: boolean): Summary {
  const [best] = listed(models, study);
  const { test, cv } = best.result;
  const figures = test ?? cv;
  return {
    warnings: findings
      .filter(({ severity }) => severity === 'grave')
      .map(({ title }) => `${title}, so these figures may mislead.`),
    verdict: verdict(models, study),
    figures: usualMetrics(study).flatMap((metric) => {
      const cell = measureCell(metric, figures?.metrics[metric], scaleOf(models, metric));
      const { label, better } = METRICS[metric];
      return cell ? { label: `${label} (${better} is better)`, text: cell.text, help: cell.beneath ?? '' } : [];
    }),
    source: `${best.name} ${test ? `on ${counted(test.rows, 'test row')}` : 'in cross-validation'}, with 90% intervals.`,
    paragraphs: [
      evidence(models, study),
      ...(figures ? [inPlainWords(best, figures, study)] : []),
      ...(withImportance ? leaning(best, study) : []),
    ].filter(Boolean),
  };
}
