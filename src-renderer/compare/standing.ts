import { scaleOf } from '$shared/figure-text';
import { counted, formatMetric } from '$shared/format';
import { rankingMetric, METRICS } from '$shared/metrics';
import type { ModelEntry } from '$shared/protocol';
import type { Study } from '$shared/results';
import { schemeInWords } from '$shared/schemes';
import { ranked, type Contender } from '$shared/verdict';

/** A line of the comparison. */
export type Entry = Omit<ModelEntry, 'settings'>;

/** Only these may be ranked, charted or reported. */
export const isCurrent = <Given extends Entry>(entry: Given): entry is Given & Contender =>
  entry.result !== null && !entry.stale;

/** What the verdict rests on, and what the test rows say of the model that it picked. */
export function evidence(models: Contender[], study: Study): string {
  const [best] = ranked(models, study);
  if (!best) return '';
  const metric = rankingMetric(study);
  const figure = ({ result }: Contender, set: 'cv' | 'test'): string =>
    formatMetric(metric, result[set]?.metrics[metric]?.value ?? NaN, scaleOf(models, metric));
  const baseline = models.find(({ kind }) => kind === 'baseline');
  return [
    `In ${schemeInWords(study)} on ${counted(study.learningRows, 'learning row')}, `,
    `${best.name} has an ${METRICS[metric].noun} of ${figure(best, 'cv')}`,
    baseline && baseline !== best ? ` (baseline: ${figure(baseline, 'cv')}). ` : '. ',
    best.result.test
      ? `On ${counted(best.result.test.rows, 'unseen test row')} it has ${figure(best, 'test')}.`
      : 'No rows were held back for a test.',
    models.some(({ result }) => !result.cv) ? ' Edited trees are not ranked.' : '',
  ].join('');
}
