import { isLeftOut, solve, type Cholesky } from '../../algebra/cholesky';
import { minimise, type Minimum, type Preconditioner, type Slope } from '../../algebra/minimise';
import { addMultiple, dot } from '../../algebra/vectors';
import { factorTask, tie, type Penalty } from './curvature';
import type { Pace } from './pace';
import { curvatureParts, gramParts, lossAt, lossWork } from './passes';
import { keepingValues, scoresOf, widthOf, withRows, type Problem } from './problem';

/** Products of two probabilities below this are left out of a curvature that only steers the search. */
export const ROUGH = 1e-3;
/** The loss is a log-likelihood, so this leaves a coefficient within 1e-4 of a standard error before the last Newton step. */
const TOLERANCE = 1e-9;

/** Of a row's log loss, once most rows are told apart. */
const TYPICAL_CURVATURE = 0.03;
const MOST_STEERED = 1200;

/** Minimises one problem's loss under any ridge penalty. */
export class Solver {
  readonly problem: Problem;
  readonly width: number;
  readonly scores: number;
  /** By parameter of a score: whether it is a combination of earlier ones, and so is held at zero. */
  dropped: boolean[] = [];
  private gram?: Cholesky;
  private products?: Promise<Float64Array[]>;
  /** The solver of all the rows, whose products steer this one too. */
  private whole: Solver = this;

  /** `units` is by parameter of a score: what turns its coefficient into the one that is penalised. */
  constructor(
    problem: Problem,
    readonly units: Float64Array,
    readonly pace: Pace,
  ) {
    this.problem = keepingValues(problem);
    this.width = widthOf(problem);
    this.scores = scoresOf(problem);
  }

  /** The best model that uses no term. */
  start(): Float64Array {
    const point = new Float64Array(this.width * this.scores);
    const [reference, ...others] = this.problem.response.shares;
    others.forEach((share, score) => (point[score * this.width] = Math.log(share / reference)));
    return point;
  }

  /** Factors the products of the terms, and drops those that add nothing. */
  async factorGram(ridge: number): Promise<Cholesky> {
    const gram = await this.factorProducts(ridge);
    this.dropped = Array.from(this.units, (_, term) => isLeftOut(gram, term));
    return (this.gram = gram);
  }

  async factorCurvature(point: Float64Array, ridge: number, least: number): Promise<Cholesky> {
    const run = this.pace.next();
    const parts = await curvatureParts(this.problem, point, least, run);
    return run.spawn(factorTask, { parts, penalty: this.penalty(ridge), dropped: this.dropped });
  }

  async slopeAt(point: Float64Array, ridge: number): Promise<Slope> {
    const { value, gradient } = await lossAt(this.problem, point, this.pace.next());
    const pull = this.penaltyGradient(point, ridge);
    addMultiple(gradient, 1, pull);
    return { value: value + dot(pull, point) / 2, gradient };
  }

  /** What the penalty adds to the loss. */
  penaltyAt(point: Float64Array, ridge: number): number {
    return dot(this.penaltyGradient(point, ridge), point) / 2;
  }

  /** For classes, after `factorGram`. The curvature is measured anew whenever the steps since have cost as much. */
  withCurvature(ridge: number): Promise<Minimum> {
    const { problem, width, scores, gram } = this;
    const work = scores * width * (width + 10) + (width * scores) ** 3 / 2 / problem.data.rows.length;
    const patience = Math.min(40, 3 + Math.ceil(work / lossWork(problem)));
    const precondition = async (point: Float64Array, step: number): Promise<Preconditioner | undefined> => {
      if (step === 0) return this.acrossClasses((own) => solve(gram!, own));
      if (step % patience !== 0) return;
      const factor = await this.factorCurvature(point, ridge, ROUGH);
      return (gradient) => solve(factor, gradient);
    };
    return minimise({ at: (point) => this.slopeAt(point, ridge), precondition }, this.start(), TOLERANCE);
  }

  /** Suits any number of parameters, but needs a penalty. `tolerance` is for each row. */
  async withoutCurvature(ridge: number, from: Float64Array, tolerance: number): Promise<Minimum> {
    const { rows, classes } = this.problem.data;
    const steer = this.acrossClasses(await this.whole.roughSolver(classes ? ridge / TYPICAL_CURVATURE : ridge));
    const precondition = async (_: Float64Array, step: number): Promise<Preconditioner | undefined> =>
      step === 0 ? steer : undefined;
    return minimise({ at: (point) => this.slopeAt(point, ridge), precondition }, from, tolerance * rows.length);
  }

  /** The same problem on some of its rows. */
  on(rows: Int32Array): Solver {
    const part = new Solver(withRows(this.problem, rows), this.units, this.pace);
    part.whole = this;
    return part;
  }

  /** Solves with the penalised products of the terms where they save more steps than they cost, and else with their diagonal. */
  private async roughSolver(ridge: number): Promise<(own: Float64Array) => unknown> {
    const { strengths } = this.penalty(ridge);
    const rows = this.problem.data.rows.length;
    if (this.width > Math.min(MOST_STEERED, rows / 2))
      return (own) => own.forEach((value, term) => (own[term] = value / (rows + strengths[term])));
    const factor = await this.factorProducts(ridge);
    return (own) => solve(factor, own);
  }

  private async factorProducts(ridge: number): Promise<Cholesky> {
    const parts = await (this.products ??= gramParts(this.problem, this.pace.next()));
    const penalty = { ...this.penalty(ridge), scores: 1 };
    return this.pace.run.spawn(factorTask, { parts, penalty, dropped: [] });
  }

  private penalty(ridge: number): Penalty {
    return { strengths: this.units.map((unit) => ridge * unit * unit), scores: this.scores };
  }

  private penaltyGradient(point: Float64Array, ridge: number): Float64Array {
    const { width, scores } = this;
    const { strengths } = this.penalty(ridge);
    const sums = this.sumOverScores(point);
    return point.map((value, at) => strengths[at % width] * (value + tie(scores, 0, 1) * sums[at % width]));
  }

  private sumOverScores(vector: Float64Array): Float64Array {
    const sums = new Float64Array(this.width);
    for (let start = 0; start < vector.length; start += this.width)
      addMultiple(sums, 1, vector.subarray(start, start + this.width));
    return sums;
  }

  /** While all rows have equal probabilities, the curvature is the products of the terms times the classes' covariance. */
  private acrossClasses(solveTerms: (own: Float64Array) => unknown): Preconditioner {
    const { width, scores } = this;
    return (gradient) => {
      for (let score = 0; score < scores; score++) solveTerms(gradient.subarray(score * width, (score + 1) * width));
      if (this.problem.data.classes === 0) return gradient;
      const sums = this.sumOverScores(gradient);
      gradient.forEach((value, at) => (gradient[at] = (scores + 1) * (value + sums[at % width])));
      return gradient;
    };
  }
}
