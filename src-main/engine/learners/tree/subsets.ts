import { TIE, type Group, type Parting, type Scan } from './criteria';

const POLISHING_ROUNDS = 4;

/** A subset of the groups that is changed one group at a time. */
export class Subset {
  readonly chosen: Uint8Array;
  private rows = 0;

  constructor(
    readonly groups: Group[],
    readonly parting: Parting,
    private readonly scan: Scan,
  ) {
    this.chosen = new Uint8Array(groups.length);
  }

  toggle(index: number): void {
    this.chosen[index] ^= 1;
    const sign = this.chosen[index] ? 1 : -1;
    this.rows += sign * this.groups[index].rows;
    this.parting.move(index, sign);
  }

  gain(): number {
    const { rows, scan } = this;
    return Math.min(rows, scan.rows - rows) < scan.minLeaf ? 0 : this.parting.gain(rows);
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

/**
 * Turns an empty subset into the best one. For squared error and for two classes that is a run of the groups in order of
 * their means (Fisher; Breiman et al.), which spares trying the others.
 */
export function chooseBest(subset: Subset): void {
  const { groups, parting } = subset;
  if (!parting.ordered && groups.length <= parting.exhaustive) {
    // A Gray code: each step toggles the group at the lowest set bit of its number.
    return walk(subset, 2 ** (groups.length - 1) - 1, (step) => 31 - Math.clz32((step + 1) & ~step));
  }
  const scores = parting.scores();
  const order = scores.map((_, index) => index).sort((a, b) => scores[a] - scores[b]);
  walk(subset, groups.length - 1, (step) => order[step]);
  if (!parting.ordered) polish(subset);
}
