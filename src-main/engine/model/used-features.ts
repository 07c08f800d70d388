import { termCount } from '../prepare/preparation';
import { SPLIT_WORDS } from '../trees/tree';
import type { Linear } from './linear';
import type { Predictor } from './model';

/** A penalty leaves many coefficients at zero. */
function markWeighted({ preparation: { codings, width }, coefficients }: Linear, used: Uint8Array): void {
  const featureOf = codings.flatMap((coding) => Array<number>(termCount(coding)).fill(coding.feature));
  coefficients.forEach((coefficient, place) => {
    if (coefficient !== 0) used[featureOf[place % width]] = 1;
  });
}

function mark(predictor: Predictor, used: Uint8Array): void {
  if (predictor.form === 'committee') for (const member of predictor.members) mark(member, used);
  else if (predictor.form === 'exponential') mark(predictor.inner, used);
  else if (predictor.form === 'loess') used.fill(1);
  else if (predictor.form === 'trees') {
    for (const { splits } of predictor.groves)
      for (let at = 0; at < splits.length; at += SPLIT_WORDS) used[splits[at] >> 1] = 1;
  } else if (predictor.form === 'linear' && !predictor.expansion && !predictor.preparation.loadings)
    markWeighted(predictor, used);
  else for (const { feature } of predictor.preparation.codings) used[feature] = 1;
}

/** Those of `count` features that can move a prediction, ascending. */
export function usedFeatures(predictor: Predictor, count: number): number[] {
  const used = new Uint8Array(count);
  mark(predictor, used);
  return [...used.keys()].filter((feature) => used[feature]);
}
