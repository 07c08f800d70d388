import { z } from 'zod';
import type { Analysis } from '$shared/analysis';
import { InputError } from '$shared/errors';
import { FAMILIES, FAMILY_NAMES, whyTooFew } from '$shared/lab/families';
import { EXPERIMENT_NAMES, MOST_NOISE, REPEATS, SAMPLE_SIZES, type LabQuestions } from '$shared/lab/lab';
import { TRUTH_NAMES } from '$shared/lab/truths';
import type { Jobs, RunningJob } from '../jobs';

/** The screen shows its own progress. */
const QUIETLY = { hiddenForMilliseconds: 3000 };

const place = z.int().min(0);
const seed = z.uint32();
const source = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('simulated'),
    truth: z.enum(TRUTH_NAMES),
    noise: z.number().min(0).max(MOST_NOISE),
    spacing: z.enum(['even', 'random']),
  }),
  z.strictObject({ kind: z.literal('table'), column: place.nullable(), positive: place }),
]);
const trial = z
  .strictObject({
    source,
    family: z.enum(FAMILY_NAMES),
    value: z.number(),
    rows: z.literal(SAMPLE_SIZES),
    repeats: z.literal(REPEATS),
    seed,
  })
  .refine(({ family, value }) => FAMILIES[family].values.includes(value), 'The Lab does not offer that complexity.');

export const LAB_ARGUMENTS = {
  labTrial: z.tuple([trial, z.boolean()]),
  labExperiment: z.tuple([z.enum(EXPERIMENT_NAMES), seed]),
  stopLab: z.tuple([]),
};

export function labQuestions(jobs: Jobs, presentAnalysis: () => Analysis): LabQuestions {
  let running: RunningJob | undefined;

  function alone<Answer>(work: (job: RunningJob) => Promise<Answer>): Promise<Answer> {
    running?.cancel();
    return jobs.ask('Fitting in the Lab', (job) => work((running = job)), QUIETLY);
  }

  return {
    labTrial(trial, preview) {
      const { source, family, value, rows } = trial;
      const refusal = whyTooFew(family, value, rows);
      if (refusal) throw new InputError(refusal);
      if (source.kind === 'table' && source.column === null && FAMILIES[family].oneColumn)
        throw new InputError(
          `${FAMILIES[family].label} is fitted to one predictor here. Choose one, or another learner.`,
        );
      const analysis = source.kind === 'table' ? presentAnalysis() : null;
      return alone((job) => job.call('labTrial', job.id, trial, preview, analysis));
    },
    labExperiment: (name, seed) => alone((job) => job.call('labExperiment', job.id, name, seed)),
    stopLab: () => running?.cancel(),
  };
}
