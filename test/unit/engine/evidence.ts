import { toBlocks } from '../../../src-main/engine/table/table';

/** Predictions of every row, in one part. */
export const evidenceOf = (actual, predictions, classes, weights = null) => ({
  parts: [{ rows: Int32Array.from(actual.keys()), predictions: Float64Array.from(predictions) }],
  target: toBlocks(Float64Array.from(actual)),
  weights: weights ? toBlocks(Float64Array.from(weights)) : undefined,
  classes,
});
