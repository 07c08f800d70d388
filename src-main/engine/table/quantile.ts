/**
 * The smallest of `values` with at least `share` of the weight at or under it, found in linear time. Reorders both
 * arrays. The answer does not depend on their order as long as the weights add up exactly, as single-precision ones do.
 */
export function weightedQuantile(values: Float64Array, weights: Float64Array, share: number): number {
  const swap = (a: number, b: number): void => {
    const value = values[a];
    const weight = weights[a];
    values[a] = values[b];
    weights[a] = weights[b];
    values[b] = value;
    weights[b] = weight;
  };
  let wanted = 0;
  for (let i = 0; i < weights.length; i++) wanted += weights[i];
  wanted *= share;
  for (let start = 0, end = values.length, passed = 0; ;) {
    const pivot = values[(start + end) >> 1];
    let below = start;
    let above = end;
    let belowWeight = 0;
    let equalWeight = 0;
    for (let i = start; i < above;) {
      if (values[i] > pivot) swap(i, --above);
      else if (values[i] === pivot) equalWeight += weights[i++];
      else {
        belowWeight += weights[i];
        swap(i++, below++);
      }
    }
    if (below > start && passed + belowWeight >= wanted) end = below;
    else if (above === end || (passed += belowWeight + equalWeight) >= wanted) return pivot;
    else start = above;
  }
}
