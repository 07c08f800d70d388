import { resolveRecipe } from '../../../src-main/engine/learners';
import { predict } from '../../../src-main/engine/model/predict';
import { inlineRun } from '../support';

export function fitSvm(data, given, run = inlineRun()) {
  const { learner, settings } = resolveRecipe({ kind: 'svm', settings: given });
  return learner.fit({ data, settings, seed: 1, purpose: 'final' }, run);
}

/** One machine's decision values, from the product's scorer: the machine is posed as a model of a number. */
export function decisionsOf(predictor, machine, features, rows) {
  const { basis, preparation, intercepts } = predictor;
  const [start, end] = basis.ends ? [machine && basis.ends[machine - 1], basis.ends[machine]] : [];
  const own = basis.ends
    ? {
        ends: Int32Array.of(end - start),
        members: basis.members.subarray(start, end),
        coefficients: basis.coefficients.subarray(start, end),
      }
    : { weights: basis.weights.subarray(machine * preparation.width) };
  const alone = { outputs: 1, classes: [], intercepts: [intercepts[machine]], slopes: [1], offsets: [0] };
  return predict({ ...predictor, ...alone, basis: { ...basis, ...own } }, features, rows);
}

export const largestGap = (ours, theirs) => Math.max(...Array.from(ours, (value, i) => Math.abs(value - theirs[i])));
