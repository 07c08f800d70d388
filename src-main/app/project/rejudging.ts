import { isDeepStrictEqual } from 'node:util';
import type { Analysis } from '$shared/analysis';
import { underCosts } from '$shared/decisions';
import type { Study } from '$shared/results';
import { UNLESS_SLOW, type Jobs, type RunningJob } from '../jobs';
import { fittedRecipeOf, type ProjectModel } from './model-list';

/** The results that are kept up to date. */
interface Results {
  study: Study | null;
  /** The models whose fits answer the analysis of this key. */
  fitted(analysisKey: string): ProjectModel[];
}

const judgedUnder = ({ outcome }: ProjectModel, { costs }: Study): boolean =>
  isDeepStrictEqual(outcome?.result.decision?.costs, costs);

const judgedAsAsked = (model: ProjectModel, study: Study): boolean =>
  judgedUnder(model, study) && model.outcome?.result.decision?.asked === model.threshold;

/**
 * Keeps results judged by the present costs and thresholds, which takes no fit. The figures of all models change
 * together, so that none are ever compared under different costs.
 */
export class Rejudging {
  private present: { analysis: Analysis; key: string } | null = null;
  private job: RunningJob | null = null;

  constructor(
    private readonly results: Results,
    private readonly jobs: Jobs,
  ) {}

  /** Whether a fitted model's figures may be shown: they are as asked for, or just about to be replaced. */
  accepts(model: ProjectModel): boolean {
    const wanted = this.wantedStudy();
    if (!wanted) return false;
    return this.job ? judgedUnder(model, this.results.study!) : judgedAsAsked(model, wanted);
  }

  /** To be called when the costs, a threshold or a result has changed. */
  follow(present = this.present): void {
    this.present = present;
    const study = this.wantedStudy();
    if (this.job || !present || !study) return;
    const fitted = this.results.fitted(present.key);
    const due = fitted.filter((model) => !judgedAsAsked(model, study));
    if (due.length === 0) {
      if (fitted.length > 0) this.results.study = study;
      return;
    }
    const outcomes = due.map(({ outcome }) => outcome!);
    const work = async (job: RunningJob): Promise<void> => {
      const judgements = [];
      try {
        for (const recipe of due.map(fittedRecipeOf))
          judgements.push(await job.call('judge', job.id, present.analysis, recipe));
      } finally {
        this.job = null;
      }
      // An outcome that a run has replaced meanwhile is no longer its model's, so this does no harm.
      judgements.forEach((judgement, place) => (outcomes[place].result = { ...outcomes[place].result, ...judgement }));
      if (due.some(({ outcome }) => outcome && outcomes.includes(outcome)))
        this.results.study = underCosts(this.results.study!, present.analysis.design.costs);
      this.follow();
    };
    this.job = this.jobs.start('Judging the predictions again', work, UNLESS_SLOW);
  }

  close(): void {
    this.present = null;
    this.job?.cancel();
  }

  /** Null also where the costs are for other classes than the results' own. */
  private wantedStudy(): Study | null {
    const { study } = this.results;
    try {
      return study && underCosts(study, this.present?.analysis.design.costs);
    } catch {
      return null;
    }
  }
}
