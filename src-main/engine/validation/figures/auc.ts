import { sortedNumbers } from '../../table/sort';

export interface Area {
  value: number;
  /** By row: what it adds to the area's departure from the truth (DeLong's placements). */
  parts: Float64Array;
  /** The share of the rows that are of the rarest class. */
  rarest: number;
}

/** Even slots lie between the sorted scores and odd ones on them, so that equal scores share a slot. */
function slotOf(sorted: Float64Array, score: number): number {
  if (score < sorted[0]) return 0;
  let below = 0;
  for (let left = sorted.length; left > 1; left -= left >> 1)
    below += +(sorted[below + (left >> 1) - 1] < score) * (left >> 1);
  if (sorted[below] < score) below++;
  return 2 * below + +(below < sorted.length && sorted[below] === score);
}

/** Replaces each slot's weight by the share of all weight that lies below it, ties counting half. Returns the total. */
function accumulate(weights: Float64Array): number {
  let total = 0;
  for (let slot = 0; slot < weights.length; slot++) {
    const own = weights[slot];
    weights[slot] = total + own / 2;
    total += own;
  }
  for (let slot = 0; slot < weights.length; slot++) weights[slot] /= total;
  return total;
}

/** Parts are measured from the sample's own mean, which makes those of few rows too small by this factor. */
const shrinkage = (rows: number): number => (rows > 1 ? Math.sqrt((rows - 1) / rows) : 1);

/** One class against the rest; with more than two, the mean over those that are present. Null on rows of one class. */
export function areaUnderCurve(
  actual: Float64Array,
  probabilities: Float64Array,
  classes: number,
  weights?: Float64Array,
): Area | null {
  const rows = actual.length;
  const members = new Int32Array(classes);
  for (let row = 0; row < rows; row++) members[actual[row]]++;
  const present = Array.from(members.keys()).filter((k) => members[k] > 0);
  if (present.length < 2) return null;
  const judged = classes === 2 ? [1] : present;
  const parts = new Float64Array(rows);
  const slots = new Int32Array(rows);

  // Only the class's own scores are sorted. Every row is then placed among them.
  const areaOf = (k: number): number => {
    const scores = new Float64Array(members[k]);
    for (let row = 0, found = 0; row < rows; row++)
      if (actual[row] === k) scores[found++] = probabilities[row * classes + k];
    const sorted = sortedNumbers(scores);
    const inside = new Float64Array(2 * scores.length + 1);
    const outside = new Float64Array(inside.length);
    for (let row = 0; row < rows; row++) {
      slots[row] = slotOf(sorted, probabilities[row * classes + k]);
      (actual[row] === k ? inside : outside)[slots[row]] += weights ? weights[row] : 1;
    }
    const outsideWeight = accumulate(outside);
    const beaten = inside.reduce((sum, weight, slot) => sum + weight * outside[slot], 0);
    const insideWeight = accumulate(inside);
    const area = beaten / insideWeight;

    const ofMember = 1 / (judged.length * insideWeight * shrinkage(members[k]));
    const ofOther = 1 / (judged.length * outsideWeight * shrinkage(rows - members[k]));
    for (let row = 0; row < rows; row++) {
      const slot = slots[row];
      const part = actual[row] === k ? (outside[slot] - area) * ofMember : (1 - inside[slot] - area) * ofOther;
      parts[row] += weights ? weights[row] * part : part;
    }
    return area;
  };
  return {
    value: judged.reduce((sum, k) => sum + areaOf(k), 0) / judged.length,
    parts,
    rarest: Math.min(...present.map((k) => members[k])) / rows,
  };
}
