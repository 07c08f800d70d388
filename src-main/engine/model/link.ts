/** How scores become a prediction. `logistic` turns one score into two probabilities. */
export type LinkFunction = 'identity' | 'log' | 'logistic' | 'softmax';

/** Applies the link in place. Each row has `outputs` places, of which its scores fill the first. */
export function applyLink(link: LinkFunction, out: Float64Array, outputs: number): void {
  if (link === 'identity') return;
  for (let start = 0; start < out.length; start += outputs) {
    if (link === 'log') out[start] = Math.exp(out[start]);
    else if (link === 'logistic') {
      const odds = Math.exp(-Math.abs(out[start]));
      const likelier = +(out[start] > 0);
      out[start + likelier] = 1 / (1 + odds);
      out[start + 1 - likelier] = odds / (1 + odds);
    } else {
      let top = -Infinity;
      let total = 0;
      for (let k = start; k < start + outputs; k++) top = Math.max(top, out[k]);
      for (let k = start; k < start + outputs; k++) total += out[k] = Math.exp(out[k] - top);
      for (let k = start; k < start + outputs; k++) out[k] /= total;
    }
  }
}
