import { distinctValues } from '../../table/distinct';
import type { Criterion, Group, Parting, Scan } from './criteria';
import { Distribution } from './distribution';
import { squaredLoss, type Loss, type Weights } from './loss';

// Absolute and Huber loss. Throughout, a `delta` of 0 stands for absolute loss.

/** Every subset of up to this many levels is tried. A trial moves rows, not sums, so it is fewer than for classes. */
const EXHAUSTIVE_LEVELS = 8;
/** Huber's constant, at which the estimate is 95% as efficient as the mean on normal errors. */
const HUBER_DEVIATIONS = 1.345;
/** A normal distribution's standard deviation, in median and in mean absolute deviations. */
const PER_MEDIAN_DEVIATION = 1.4826;
const PER_MEAN_DEVIATION = 1.2533;

/** Ranks the targets of one set of rows at a time. */
class Ranking {
  /** By place, for the rows last ranked: where the target is in `values`. */
  readonly ranks: Int32Array;
  /** The different targets less `origin`, their middle one, so that a target far from zero keeps its digits. */
  values: Float64Array = new Float64Array(0);
  targets: Float64Array = new Float64Array(0);
  origin = 0.5;

  constructor(
    private readonly outcomes: Float64Array,
    private readonly weights: Weights,
  ) {
    this.ranks = new Int32Array(outcomes.length);
  }

  rank(members: Int32Array): void {
    const { outcomes, ranks } = this;
    const cells = new Float64Array(members.length);
    for (let i = 0; i < members.length; i++) cells[i] = outcomes[members[i] >> 1];
    const targets = (this.targets = distinctValues(cells).values);
    const origin = (this.origin = targets[targets.length >> 1]);
    this.values = targets.map((target) => target - origin);
    for (let i = 0; i < members.length; i++) {
      const target = outcomes[members[i] >> 1];
      let rank = 0;
      for (let size = targets.length; size > 1; size -= size >> 1)
        rank += (size >> 1) & -(targets[rank + (size >> 1)] <= target);
      ranks[members[i] >> 1] = rank;
    }
  }

  add(to: Distribution, entries: Int32Array, start: number, end: number, sign: number): void {
    const { ranks, weights } = this;
    for (let i = start; i < end; i++) to.add(ranks[entries[i] >> 1], weights ? sign * weights[entries[i] >> 1] : sign);
  }

  /** Undoes the shift. A centre that is one of the targets comes back as exactly that. */
  restore(centre: number): number {
    return this.targets[this.values.indexOf(centre)] ?? centre + this.origin;
  }
}

export function robustLoss(outcomes: Float64Array, weights: Weights, delta: number): Loss {
  const shared = new Ranking(outcomes, weights);
  const squared = squaredLoss(outcomes, weights);
  const at = (place: number, prediction: number): number => {
    const miss = Math.abs(outcomes[place] - prediction);
    const loss = delta === 0 ? miss : miss > delta ? delta * (miss - delta / 2) : (miss * miss) / 2;
    return weights ? weights[place] * loss : loss;
  };
  return {
    at,
    leafOf(members) {
      shared.rank(members);
      const all = new Distribution(shared.values, delta);
      shared.add(all, members, 0, members.length, 1);
      const prediction = shared.restore(all.centre());
      let risk = 0;
      let squares = 0;
      for (let i = 0; i < members.length; i++) {
        risk += at(members[i] >> 1, prediction);
        squares += squared.at(members[i] >> 1, prediction);
      }
      const deviation = Math.sqrt(squares / all.weight);
      return {
        rows: members.length,
        weight: all.weight,
        value: [prediction],
        counts: null,
        deviation,
        prediction,
        risk,
      };
    },
    tally(members) {
      const ranking = new Ranking(outcomes, weights);
      ranking.rank(members);
      const taken = new Distribution(ranking.values, delta);
      return {
        add: (place) => taken.add(ranking.ranks[place], weights ? weights[place] : 1),
        verdict: () => ({
          weight: taken.weight,
          prediction: taken.centre() + ranking.origin,
          risk: Math.max(0, taken.risk()),
        }),
      };
    },
  };
}

/** Huber's delta from the targets' median absolute deviation; from the mean one where half of them are equal. */
export function usualDelta(outcomes: Float64Array, weights: Weights, members: Int32Array): number {
  const { prediction: median, risk, weight } = robustLoss(outcomes, weights, 0).leafOf(members);
  const deviations = outcomes.map((outcome) => Math.abs(outcome - median));
  const middle = robustLoss(deviations, weights, 0).leafOf(members).prediction;
  return HUBER_DEVIATIONS * (PER_MEDIAN_DEVIATION * middle || (PER_MEAN_DEVIATION * risk) / weight);
}

/** The gain is the fall in loss, with each side at its own best centre. */
export class RobustCriterion implements Criterion {
  private readonly ranking: Ranking;
  private node!: Distribution;
  /** The rows that have a value in the open column, and the two sides that they are parted into. */
  private whole!: Distribution;
  private part!: Distribution;
  private rest!: Distribution;
  private wholeRisk = 0.5;

  constructor(
    outcomes: Float64Array,
    weights: Weights,
    private readonly delta: number,
  ) {
    this.ranking = new Ranking(outcomes, weights);
  }

  enter(members: Int32Array): void {
    const { ranking, delta } = this;
    ranking.rank(members);
    [this.node, this.whole, this.part, this.rest] = Array.from(
      { length: 4 },
      () => new Distribution(ranking.values, delta),
    );
    ranking.add(this.node, members, 0, members.length, 1);
    // Settles its cursors once for all the copies.
    this.node.risk();
  }

  open(entries: Int32Array, start: number, end: number): void {
    this.whole.copy(this.node);
    this.ranking.add(this.whole, entries, start, end, -1);
    this.wholeRisk = this.whole.risk();
  }

  scan(entries: Int32Array, start: number, end: number, scan: Scan, margin: number): void {
    if (end - start < scan.minLeaf) return;
    this.empty();
    let partRisk = 0;
    scan.eachCut(entries, start, end, margin, (from, to, bar) => {
      this.move(entries, from, to, 1);
      const saving = this.wholeRisk - this.rest.risk();
      // More rows cannot lower the part's risk, so an earlier figure for it rules out most cuts.
      if (saving - partRisk > bar) partRisk = this.part.risk();
      return saving - partRisk;
    });
  }

  parting(entries: Int32Array, groups: Group[], scan: Scan): Parting {
    this.empty();
    // The search of every subset moves the first groups most often, and the last never.
    groups.sort((a, b) => +(a.start === a.end) - +(b.start === b.end) || a.rows - b.rows);
    const inPart = new Uint8Array(groups.length);
    const toggle = (index: number): void => {
      const { start, end, rows } = groups[index];
      // The commonest value's rows are not listed. Moving all the others instead divides the rows in the same way.
      if (start === end) return groups.slice(0, -1).forEach((_, other) => toggle(other));
      inPart[index] ^= 1;
      this.move(entries, start, end, inPart[index] ? 1 : -1);
      scan.spend(8 * rows);
    };
    const centreOf = ({ start, end }: Group, index: number): number => {
      toggle(index);
      const centre = (start === end ? this.rest : this.part).centre();
      toggle(index);
      return centre;
    };
    return {
      ordered: false,
      exhaustive: EXHAUSTIVE_LEVELS,
      move: toggle,
      gain: () => this.gain(),
      scores: () => groups.map(centreOf),
    };
  }

  private empty(): void {
    this.part.clear();
    this.rest.copy(this.whole);
  }

  private move(entries: Int32Array, start: number, end: number, sign: number): void {
    this.ranking.add(this.part, entries, start, end, sign);
    this.ranking.add(this.rest, entries, start, end, -sign);
  }

  private gain(): number {
    return this.wholeRisk - this.part.risk() - this.rest.risk();
  }
}
