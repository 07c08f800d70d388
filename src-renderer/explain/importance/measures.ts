import { counted, formatNumber } from '$shared/format';
import type { ImportanceView, Shuffled } from '$shared/importance';
import type { PixelGrid } from '$shared/pixel-grid';
import type { FitDetails, Study } from '$shared/results';
import { SHARE_SCALE, type Scale } from '../../charts/importance';
import { formatAmount, PERMUTATION, SHOWN, type Measure } from '../../charts/importance-measures';
import type { Overlaid } from '../../diagnosis/series';

export type MeasuredModel = Overlaid & { shuffled: Shuffled };

/** All that the Importance view draws. */
export interface ImportanceData {
  view: ImportanceView;
  grid: PixelGrid | null;
  /** The selected model. */
  name: string;
  shuffled: Shuffled | null;
  own: Pick<FitDetails, 'importance' | 'permutation' | 'improvement'>;
  models: MeasuredModel[];
}

export const LOSSES = {
  classification: { squared: 'Brier score', plain: 'error rate' },
  regression: { squared: 'mean squared error', plain: 'mean absolute error' },
};

export const scaleOf = ({ loss }: ImportanceView, { task }: Study): Scale => ({
  title: `Rise in ${LOSSES[task][loss]}`,
  format: task === 'classification' && loss === 'plain' ? SHARE_SCALE.format : formatAmount,
});

export function rowsNote(shuffled: Shuffled, { ofClass }: ImportanceView, study: Study): string {
  const { split, heldOutRows, measuredRows, judgedRows, repeats } = shuffled;
  const all = counted(heldOutRows, split === null ? 'test row' : 'held-out row');
  const rows = measuredRows < heldOutRows ? `a sample of ${formatNumber(measuredRows)} of the ${all}` : `the ${all}`;
  return [
    ofClass === null
      ? `On ${rows}`
      : `On the ${counted(judgedRows, 'row')} of class ${study.classes[ofClass]} among ${rows}`,
    split === null ? '' : ` of split ${split + 1}, with that split’s model (there are no test rows)`,
    study.weight === undefined ? '' : `, weighted by ${study.weight}`,
    `, shuffled ${repeats > 1 ? `${repeats} times` : 'once'}.`,
  ].join('');
}

export function byShuffling(shuffled: Shuffled, view: ImportanceView, study: Study): Measure {
  const ranked = shuffled.byPredictor
    .flatMap((rise, place) => (rise ? [{ name: study.predictors[place], ...rise }] : []))
    .sort((a, b) => b.value - a.value);
  const unused = study.predictors.length - ranked.length;
  const scale = scaleOf(view, study);
  return {
    label: PERMUTATION,
    scale,
    ranked,
    shown: ranked.slice(0, SHOWN),
    caption: `${scale.title}. ${rowsNote(shuffled, view, study)}`,
    reach: [
      `Lines are ± one standard error${shuffled.repeats > 1 ? ', and dots the single shuffles' : ''}.`,
      ranked.length > SHOWN ? ` The top ${SHOWN} of ${formatNumber(ranked.length)}.` : '',
      unused > 0 ? ` The model does not use ${counted(unused, 'other predictor')}.` : '',
    ].join(''),
  };
}
