import { TIE, type Criterion, type Scan } from './criteria';

/** The rows of a node that have one level. */
export interface Group {
  level: number;
  rows: number;
  sums: Float64Array;
}

/** With three or more classes, every subset of up to this many levels is tried. */
const EXHAUSTIVE_LEVELS = 12;
const POWER_STEPS = 12;
const POLISHING_ROUNDS = 4;

/** A subset of the groups that is changed one group at a time. */
class Subset {
  readonly chosen: Uint8Array;
  private readonly sums: Float64Array;
  private rows = 0;

  constructor(
    readonly groups: Group[],
    private readonly criterion: Criterion,
    private readonly scan: Scan,
  ) {
    this.chosen = new Uint8Array(groups.length);
    this.sums = new Float64Array(criterion.width);
  }

  toggle(index: number): void {
    const { rows, sums } = this.groups[index];
    this.chosen[index] ^= 1;
    const sign = this.chosen[index] ? 1 : -1;
    this.rows += sign * rows;
    for (let k = 0; k < sums.length; k++) this.sums[k] += sign * sums[k];
  }

  gain(): number {
    const { rows, scan } = this;
    return Math.min(rows, scan.rows - rows) < scan.minLeaf ? 0 : this.criterion.gain(this.sums, rows, scan);
  }
}

/** Toggles group `pick(0)`, `pick(1)` and so on, then goes back to the best subset that it passed. */
function walk(subset: Subset, steps: number, pick: (step: number) => number): void {
  let best = 0;
  let bestSteps = 0;
  for (let step = 0; step < steps; step++) {
    subset.toggle(pick(step));
    const gain = subset.gain();
    if (gain <= best * (1 + TIE)) continue;
    best = gain;
    bestSteps = step + 1;
  }
  const undo = new Uint8Array(subset.groups.length);
  for (let step = bestSteps; step < steps; step++) undo[pick(step)] ^= 1;
  for (let index = 0; index < undo.length; index++) if (undo[index]) subset.toggle(index);
}

/** Moves single levels across for as long as that helps. */
function polish(subset: Subset): void {
  let best = subset.gain();
  for (let round = 0, before = -1; round < POLISHING_ROUNDS && best > before; round++) {
    before = best;
    for (let index = 0; index < subset.groups.length; index++) {
      subset.toggle(index);
      const gain = subset.gain();
      if (gain > best * (1 + TIE)) best = gain;
      else subset.toggle(index);
    }
  }
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < a.length; k++) sum += a[k] * b[k];
  return sum;
}

/** Each level's place along the first principal component of the levels' class shares, by power iteration. */
function principalScores(groups: Group[], { whole, rows }: Scan): number[] {
  const offsets = groups.map((group) => group.sums.map((sum, k) => sum / group.rows - whole[k] / rows));
  const pulls = offsets.map((offset, index) => groups[index].rows * dot(offset, offset));
  let axis = offsets[pulls.reduce((best, pull, index) => (pull > pulls[best] ? index : best), 0)];
  for (let step = 0; step < POWER_STEPS; step++) {
    const next = new Float64Array(axis.length);
    const length = Math.sqrt(dot(axis, axis)) || 1;
    offsets.forEach((offset, index) => {
      const weight = (groups[index].rows * dot(offset, axis)) / length;
      for (let k = 0; k < next.length; k++) next[k] += weight * offset[k];
    });
    axis = next;
  }
  return offsets.map((offset) => dot(offset, axis));
}

/**
 * The best way to part the groups in two; `chosen` marks one side. With one sum to a group, the best subset is a run of
 * the groups in order of their means (Fisher; Breiman et al.), which spares trying the others.
 */
export function bestSubset(groups: Group[], criterion: Criterion, scan: Scan): { gain: number; chosen: Uint8Array } {
  const subset = new Subset(groups, criterion, scan);
  const manyClasses = criterion.width > 1;
  if (manyClasses && groups.length <= EXHAUSTIVE_LEVELS) {
    // A Gray code: each step toggles the group at the lowest set bit of its number.
    walk(subset, 2 ** (groups.length - 1) - 1, (step) => 31 - Math.clz32((step + 1) & ~step));
  } else {
    const scores = manyClasses ? principalScores(groups, scan) : groups.map(({ sums, rows }) => sums[0] / rows);
    const order = scores.map((_, index) => index).sort((a, b) => scores[a] - scores[b]);
    walk(subset, groups.length - 1, (step) => order[step]);
    if (manyClasses) polish(subset);
  }
  return { gain: subset.gain(), chosen: subset.chosen };
}
