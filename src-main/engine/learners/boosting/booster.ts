import { deriveSeed, Random } from '../../random';
import { defineTask } from '../../run';
import type { Dataset } from '../../table/dataset';
import { cellAt } from '../../table/table';
import { targetMean } from '../../table/target';
import { dismiss, isDismissed } from '../../team';
import { TreesBuilder, type Trees } from '../../trees/tree';
import { Grower } from './grower';
import { LOSSES, lossFor, type Loss } from './losses';
import { STRIPE_ROWS, type Plan } from './plan';
import { teamFor } from './steps';
import { Workspace } from './workspace';

/** The learning loss is only drawn, so it is measured on a sample. */
const CURVE_ROWS = 500;
/** In log-odds. A leaf of rows that are confidently wrong has almost no curvature, and its Newton step would overshoot. */
const LONGEST_STEP = 10;

export interface Schedule {
  steps: number;
  learningRate: number;
  seed: number;
  /** The part of the fit's progress that this run stands for. */
  share: number;
}

export interface Boosted {
  base: number[];
  /** Leaves are in units of this. */
  unit: number;
  trees: Trees;
  gains: Float64Array;
  /** Mean losses before the first step and after each one, if there are rows to validate on. */
  learning: number[];
  validation: number[];
}

type Targets = Omit<Dataset, 'features'>;

/** Numbers are centred and scaled, so that single precision serves whatever their size. */
function loadTarget(space: Workspace, { target, classes, rows }: Targets): { base: number[]; unit: number } {
  const { learningRows, paddedRows } = space.layout;
  const base = LOSSES[lossFor(classes)].start(targetMean({ target, classes, rows: rows.subarray(0, learningRows) }));
  const centre = classes ? 0 : base[0];
  let squares = 0;
  if (classes === 0) for (let i = 0; i < learningRows; i++) squares += (cellAt(target, rows[i]) - centre) ** 2;
  const unit = Math.sqrt(squares / learningRows) || 1;
  space.target.fill(0, rows.length);
  for (let i = 0; i < rows.length; i++) space.target[i] = (cellAt(target, rows[i]) - centre) / unit;
  base.forEach((start, score) => space.scores.fill(start - centre, score * paddedRows, (score + 1) * paddedRows));
  return { base, unit };
}

function meanLoss(
  { gradients, target, layout }: Workspace,
  loss: Loss,
  start: number,
  end: number,
  stride: number,
): number {
  const { ofGradient } = LOSSES[loss];
  const classStride = layout.scores > 1 ? layout.paddedRows : 0;
  let sum = 0;
  for (let row = start; row < end; row += stride) sum += ofGradient(gradients[(target[row] | 0) * classStride + row]);
  return sum / Math.ceil((end - start) / stride);
}

function chooseColumns({ chosen, offsets, bins, layout }: Workspace, random: Random): void {
  const columns = new Int32Array(layout.columns).map((_, column) => column);
  chosen.set(chosen.map((_, place) => random.draw(columns, place)).sort());
  offsets[0] = 0;
  // The kernels move bins two at a time.
  chosen.forEach((column, place) => (offsets[place + 1] = offsets[place] + ((bins.count[column] + 1) & ~1)));
}

/** Smaller steps take longer to show a gain. */
const patience = (learningRate: number): number => Math.ceil(Math.max(10, 2.5 / learningRate));

/** Gains under this share of the starting loss are not worth waiting for. */
const WORTHWHILE = 1e-5;

export const leadTask = defineTask(
  'boosting.lead',
  ({ plan, data, schedule }: { plan: Plan; data: Targets; schedule: Schedule }, context): Boosted => {
    const { layout } = plan;
    const { rows, learningRows, scores } = layout;
    const { steps, seed, share } = schedule;
    const loss = lossFor(data.classes);
    const space = new Workspace(plan, 0);
    const team = teamFor(space, plan.board, loss);
    space.words.fill(0, layout.at.scratch / 4, layout.at.codes / 4);
    const start = loadTarget(space, data);
    // With many classes, each tree takes (K - 1) / K of its own Newton step (Friedman, 2001).
    const rate = schedule.learningRate * (scores > 1 ? (scores - 1) / scores : 1);
    const grower = new Grower(space, team, { rate, limit: data.classes ? LONGEST_STEP : Infinity });
    const builder = new TreesBuilder();
    const learning: number[] = [];
    const validation: number[] = [];
    let reported = 0;
    try {
      for (let step = 0, best = 0; ; step++) {
        team.run('differentiate', layout.stripes, true);
        if (rows > learningRows) {
          learning.push(meanLoss(space, loss, 0, learningRows, Math.ceil(learningRows / CURVE_ROWS)));
          validation.push(meanLoss(space, loss, learningRows, rows, 1));
          if (validation[step] < validation[best] - WORTHWHILE * validation[0]) best = step;
          if (step - best >= patience(schedule.learningRate)) break;
        }
        if (step === steps) break;
        if (step === 0 || layout.columnsPerStep < layout.columns) {
          chooseColumns(space, new Random(seed, 'columns', step));
          team.run('layPanels', Math.ceil(learningRows / STRIPE_ROWS), true);
        }
        for (let score = 0; score < scores; score++) {
          grower.addTree(builder, score, deriveSeed(seed, 'rows', step * scores + score));
          context.advance(0);
        }
        // A run that will stop early cannot know its length; most stop within a few hundred steps.
        const done = Math.max(
          (step + 1) / steps,
          rows > learningRows ? step / (step + 8 * patience(schedule.learningRate)) : 0,
        );
        context.advance(share * (done - reported));
        reported = done;
      }
    } finally {
      dismiss(plan.board);
    }
    context.advance(share * (1 - reported));
    return { ...start, trees: builder.finish(), gains: grower.gains, learning, validation };
  },
);

export const helpTask = defineTask(
  'boosting.help',
  ({ plan, loss, seat }: { plan: Plan; loss: Loss; seat: number }, context) => {
    if (!isDismissed(plan.board)) teamFor(new Workspace(plan, seat), plan.board, loss).help(context);
    return isDismissed(plan.board);
  },
);
