import { deriveSeed, Random } from '../../random';
import { defineTask, type TaskContext } from '../../run';
import type { Dataset } from '../../table/dataset';
import { dismiss, isDismissed } from '../../team';
import { byFeature } from '../../trees/binning';
import { TreesBuilder, type Trees } from '../../trees/tree';
import { Grower } from './grower';
import { record, type History } from './history';
import { LOSSES, lossOver, type Loss } from './losses';
import { eachNode } from './nodes';
import { OutOfBag } from './out-of-bag';
import { STRIPE_ROWS, type Plan } from './plan';
import { loadTarget, type Resumed, type Start } from './start';
import { teamFor, type BoostingTeam } from './steps';
import { Workspace } from './workspace';

/** The learning loss is only drawn, so it is measured on a sample. */
const CURVE_ROWS = 1000;
/** Gains under this share of the starting loss are not worth waiting for. */
const WORTHWHILE = 1e-5;
/** Out-of-bag stopping ends after so many useless steps in a row. */
const MOST_REFUSALS = 10;

export interface Schedule {
  steps: number;
  learningRate: number;
  seed: number;
  /** Whether each step's out-of-bag improvement is measured, and whether it then has to be positive. */
  outOfBag: 'ignored' | 'measured' | 'required';
  /** Whether the learning loss is wanted in the history. */
  drawn: boolean;
  /** The part of the fit's progress that this run stands for. */
  share: number;
  /** The step after which it stops for now, to be resumed on other rows. */
  pause?: number;
}

export interface Boosted {
  start: Start;
  trees: Trees;
  /** False at a pause. */
  ended: boolean;
  /** By feature: the gain of its splits, and their out-of-bag improvement. */
  gains: number[];
  worth: number[];
}

interface Lead {
  plan: Plan;
  data: Omit<Dataset, 'features'>;
  schedule: Schedule;
  history: History;
  resumed?: Resumed;
}

/** Smaller steps take longer to show a gain. */
export const patience = (learningRate: number): number => Math.ceil(Math.max(10, 2.5 / learningRate));

/** One run of boosting, on the thread that leads it. */
class Booster {
  private readonly space: Workspace;
  private readonly loss: Loss;
  private readonly team: BoostingTeam;
  private readonly builder = new TreesBuilder();
  private readonly grower: Grower;
  private readonly start: Start;
  private readonly outOfBag: OutOfBag | null;
  /** Turns a loss from the workspace's units into the target's. */
  private readonly lossUnit: number;
  private readonly gains: Float64Array;
  private readonly worth: Float64Array;

  constructor(
    { plan, data, schedule, resumed }: Lead,
    private readonly context: TaskContext,
  ) {
    const space = (this.space = new Workspace(plan, 0));
    space.words.fill(0, space.at.scratch / 4, space.at.codes / 4);
    this.start = loadTarget(space, data, resumed);
    this.loss = lossOver(space);
    this.lossUnit = this.start.unit ** LOSSES[plan.growth.loss.name].power;
    this.team = teamFor(space, plan.board, this.loss);
    this.grower = new Grower(space, this.team, this.builder, schedule.learningRate);
    this.outOfBag = schedule.outOfBag === 'ignored' ? null : new OutOfBag(space, this.loss);
    this.gains = new Float64Array(plan.layout.columns);
    this.worth = new Float64Array(plan.layout.columns);
  }

  run(schedule: Schedule, history: History): Boosted {
    const { rows, learningRows } = this.space.layout;
    const { steps, share, pause = Infinity } = schedule;
    const validates = rows > learningRows;
    const wait = patience(schedule.learningRate);
    const note = (improvement: number): void =>
      record(history, {
        learning: schedule.drawn ? this.meanLoss(0, learningRows, Math.ceil(learningRows / CURVE_ROWS)) : NaN,
        validation: validates ? this.meanLoss(learningRows, rows, 1) : NaN,
        improvement: improvement * this.lossUnit,
      });
    this.differentiate();
    if (history.length[0] === 0) note(0);
    const stopsEarly = validates || schedule.outOfBag === 'required';
    // A run that will stop early cannot know its length; most stop within a few hundred steps.
    const doneAt = (taken: number): number =>
      Math.max(taken / (steps || 1), stopsEarly ? taken / (taken + 8 * wait) : 0);
    const before = history.length[0] - 1;
    let taken = before;
    let ended = taken === steps;
    for (let attempt = 0, refusals = 0; !ended && taken < pause; attempt++) {
      const takeBack = schedule.outOfBag === 'required' ? this.mark() : null;
      const improvement = this.step(schedule.seed, attempt);
      if (takeBack && improvement <= 0) {
        takeBack();
        if (++refusals < MOST_REFUSALS) continue;
        // Rows that have given some steps are used up, and others may give more.
        ended = pause === Infinity || taken === before;
        break;
      }
      [taken, refusals] = [taken + 1, 0];
      note(improvement);
      const { validation, best } = history;
      if (validation[taken] < validation[best[0]] - WORTHWHILE * validation[0]) best[0] = taken;
      ended = taken === steps || (validates && taken - best[0] >= wait);
      this.context.advance(share * (doneAt(taken) - doneAt(taken - 1)));
    }
    if (ended) this.context.advance(share * (1 - doneAt(taken)));
    const { bins } = this.space;
    return {
      start: this.start,
      trees: this.builder.finish(),
      ended,
      gains: byFeature(bins, [this.gains]),
      worth: byFeature(bins, [this.worth.map((worth) => worth * this.lossUnit)]),
    };
  }

  /** Adds a tree for each score, all on one subsample, and returns the out-of-bag improvement. */
  private step(seed: number, attempt: number): number {
    const { layout } = this.space;
    if (attempt === 0 || layout.columnsPerStep < layout.columns)
      this.chooseColumns(new Random(seed, 'columns', attempt));
    const rowSeed = deriveSeed(seed, 'rows', attempt);
    this.outOfBag?.beforeStep(rowSeed, attempt);
    for (let score = 0; score < layout.scores; score++) {
      this.grower.addTree(score, rowSeed, (root) => {
        eachNode(root, ({ split }) => split && (this.gains[split.column] += split.gain));
        this.outOfBag?.credit(root, score, this.worth);
      });
      this.context.advance(0);
    }
    this.differentiate();
    return this.outOfBag?.improvement() ?? NaN;
  }

  /** Returns a function that takes back the next step. */
  private mark(): () => void {
    const unbuild = this.builder.mark();
    const arrays = [this.space.scores, this.gains, this.worth];
    const copies = arrays.map((array) => array.slice());
    return () => {
      unbuild();
      arrays.forEach((array, i) => array.set(copies[i]));
      this.differentiate();
    };
  }

  private differentiate(): void {
    this.loss.prepare?.();
    this.team.run('differentiate', this.space.layout.stripes, true);
  }

  private chooseColumns(random: Random): void {
    const { chosen, offsets, bins, layout } = this.space;
    const columns = new Int32Array(layout.columns).map((_, column) => column);
    chosen.set(chosen.map((_, place) => random.draw(columns, place)).sort());
    offsets[0] = 0;
    // The kernels move bins two at a time.
    chosen.forEach((column, place) => (offsets[place + 1] = offsets[place] + ((bins.count[column] + 1) & ~1)));
    this.team.run('layPanels', Math.ceil(layout.learningRows / STRIPE_ROWS), true);
  }

  private meanLoss(start: number, end: number, stride: number): number {
    const { loss } = this;
    const { weights } = this.space;
    let sum = 0;
    let weight = 0;
    for (let row = start; row < end; row += stride) {
      sum += weights[row] * loss.ofRow(row);
      weight += weights[row];
    }
    return (sum / weight) * this.lossUnit;
  }
}

export const leadTask = defineTask('boosting.lead', (lead: Lead, context) => {
  try {
    return new Booster(lead, context).run(lead.schedule, lead.history);
  } finally {
    dismiss(lead.plan.board);
  }
});

/** Tells whether the run is over; if not, the thread was called away. */
export const helpTask = defineTask('boosting.help', ({ plan, seat }: { plan: Plan; seat: number }, context) => {
  if (isDismissed(plan.board)) return true;
  const space = new Workspace(plan, seat);
  teamFor(space, plan.board, lossOver(space)).help(context);
  return isDismissed(plan.board);
});
