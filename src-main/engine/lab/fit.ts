import { FAMILIES, type FamilyName } from '$shared/lab/families';
import type { Recipe } from '$shared/learners';
import { resolveRecipe } from '../learners';
import type { Fit } from '../learners/learner';
import { sequence } from '../memory';
import type { Predictor } from '../model/model';
import { predict } from '../model/predict';
import type { Run, TaskContext } from '../run';
import type { Dataset, Feature } from '../table/dataset';

/** Rows to predict. */
export type Places = Pick<Dataset, 'features' | 'rows'>;

/** The Lab's tables are shorter than a block, and never leave their thread. */
export function placesOf(...columns: Float64Array[]): Places {
  const features = columns.map((cells): Feature => ({ levels: 0, blocks: [cells] }));
  return { features, rows: sequence(columns[0].length) };
}

export const sampleOf = (places: Places, target: Float64Array, classes = 0): Dataset => ({
  ...places,
  target: [target],
  classes,
});

export const predictAt = (predictor: Predictor, { features, rows }: Places): Float64Array =>
  predict(predictor, features, rows);

/** Fits the learners within one task, since a message to another thread takes longer than one of these fits. */
export class Fitter {
  private readonly run: Run;

  constructor(private readonly context: TaskContext) {
    const within = { ...context, advance: (): void => context.advance(0) };
    this.run = { threads: 1, memory: Infinity, spawn: async (task, input) => task.run(input, within) };
  }

  /** Reports that share of the work as done. */
  advance(share: number): void {
    this.context.advance(share);
  }

  async fit(recipe: Recipe, data: Dataset, seed: number): Promise<Predictor> {
    return (await this.fitFor('fold', recipe, data, seed)).predictor;
  }

  async fitFamily(family: FamilyName, value: number, data: Dataset, seed: number): Promise<Predictor> {
    const recipe = FAMILIES[family].recipe(value);
    return this.fit(family === 'tree' ? await this.prunedTo(value, recipe, data, seed) : recipe, data, seed);
  }

  /** A tree's size is set by its complexity, which the pruning sequence of the large tree gives. */
  private async prunedTo(leaves: number, recipe: Recipe, data: Dataset, seed: number): Promise<Recipe> {
    const { steps } = (await this.fitFor('final', recipe, data, seed)).details.pruning!;
    const step = steps.findLastIndex((size) => size.leaves <= leaves);
    const cp = step === 0 ? 1 : Math.sqrt(steps[step].cp * steps[step - 1].cp);
    return { ...recipe, shape: { cp, edits: [] } };
  }

  private fitFor(purpose: 'final' | 'fold', recipe: Recipe, data: Dataset, seed: number): Promise<Fit> {
    this.context.advance(0);
    const { learner, settings } = resolveRecipe(recipe);
    return learner.fit({ data, settings, seed, purpose }, this.run);
  }
}
