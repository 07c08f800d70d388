import { learnedCosts } from '$shared/decisions';
import { LEARNERS, type Recipe } from '$shared/learners';
import { weightedMembers } from '$shared/learners/stack';
import { deciding } from '../decisions/decide';
import { recipeKey, resolveRecipe } from '../learners';
import { sharedArray } from '../memory';
import type { Predictor } from '../model/model';
import { predictOnThreads } from '../model/predict';
import { deriveSeed } from '../random';
import { defineTask, inLanes, partOf, settle, type Run } from '../run';
import { shelves } from '../shelf';
import type { Predicted } from './evaluate';
import { partsOf, partsTask } from './parts';
import { splitOf } from './splits';
import type { Setup } from './study';

/** By the learning rows, which a setup keeps for as long as its splits are the same. */
const shelfOf = shelves<Predicted>(2 ** 28);
const partsShelfOf = shelves<Uint8Array>(2 ** 26);

/** The mean of several predictions of the same rows. Each part of the rows may weigh them differently. */
const blendTask = defineTask(
  'blend',
  (input: { sources: Predicted[]; weights: number[][]; partOf?: Uint8Array }): Predicted => {
    const { sources, weights, partOf } = input;
    const [{ rows, predictions: first, costs }] = sources;
    const width = first.length / rows.length;
    const predictions = sharedArray('f64', first.length);
    for (let i = 0; i < rows.length; i++) {
      const own = weights[Math.min(partOf?.[rows[i]] ?? 0, weights.length - 1)];
      for (let source = 0; source < sources.length; source++)
        for (let at = i * width; at < (i + 1) * width; at++)
          predictions[at] += own[source] * sources[source].predictions[at];
    }
    const agreed = sources.every((source) => JSON.stringify(source.costs) === JSON.stringify(costs));
    return { rows, predictions, costs: agreed ? costs : undefined };
  },
);

const presentTask = defineTask('presentParts', ({ rows, partOf }: { rows: Int32Array; partOf: Uint8Array }) => [
  ...new Set(Array.from(rows, (row) => partOf[row])),
]);

export const HELD_OUT_TASKS = [blendTask, presentTask, partsTask];

/** The split's held-out rows, as predicted by the recipe's own settings fitted on its other rows. */
export const predictSplit = async (setup: Setup, recipe: Recipe, split: number, run: Run): Promise<Predicted> =>
  deciding(await keptSplit(setup, recipe, split, run), learnedCosts(setup.study));

/** The recipe's model of one split, and the rows that it was not fitted on. */
export async function fitSplit(
  setup: Setup,
  recipe: Recipe,
  split: number,
  run: Run,
): Promise<{ predictor: Predictor; heldOut: Int32Array }> {
  const { learning, seed, columns } = setup;
  const { learner, settings } = resolveRecipe(recipe, columns);
  const { kept, heldOut } = await splitOf(setup, split, run);
  const { predictor } = await learner.fit(
    { data: { ...learning, rows: kept }, settings, seed: deriveSeed(seed, 'fold', split), purpose: 'fold' },
    run,
  );
  return { predictor, heldOut };
}

/** What is kept outlives the project's costs, so it carries only the model's own. */
function keptSplit(setup: Setup, recipe: Recipe, split: number, run: Run): Promise<Predicted> {
  const { learning, columns } = setup;
  return shelfOf(learning).get(`${split} ${recipeKey(recipe)}`, async () => {
    const { settings } = resolveRecipe(recipe, columns);
    // A member is the model that it would be alone, so those that have been run are not fitted again.
    const members = recipe.kind === 'stack' && weightedMembers(LEARNERS.stack, settings);
    if (members) {
      const share = partOf(run, 1 / members.length);
      const sources = await inLanes(members.length, 1, (k) => keptSplit(setup, members[k] as Recipe, split, share));
      return run.spawn(blendTask, { sources, weights: [members.map(({ weight }) => weight)] });
    }
    const { predictor, heldOut } = await fitSplit(setup, recipe, split, run);
    const predictions = await predictOnThreads(predictor, learning.features, heldOut, run);
    return { rows: heldOut, predictions, costs: predictor.costs };
  });
}

/** As `predictSplit`, but where a search chose the settings, each row is predicted by those chosen without it. */
export async function judgeSplit(setup: Setup, recipe: Recipe, split: number, run: Run): Promise<Predicted> {
  if (!recipe.tuned) return predictSplit(setup, recipe, split, run);
  const { kind, settings, tuned } = recipe;
  const splits = tuned.choices.length / 2;
  const parts = await partsShelfOf(setup.learning).get(String(splits), () => partsOf(setup, splits, run));
  const { heldOut } = await splitOf(setup, split, run);
  const present = await run.spawn(presentTask, { rows: heldOut, partOf: parts });
  const byPart = [...tuned.choices, settings].map((choice) => ({ kind, settings: choice }));
  const needed = new Map(
    present.map((part) => byPart[Math.min(part, byPart.length - 1)]).map((choice) => [recipeKey(choice), choice]),
  );
  const share = partOf(run, 1 / needed.size);
  const sources = await settle([...needed.values()].map((choice) => predictSplit(setup, choice, split, share)));
  const weights = byPart.map(recipeKey).map((own) => [...needed.keys()].map((key) => +(key === own)));
  return run.spawn(blendTask, { sources, weights, partOf: parts });
}

/** By split. What is no longer kept is made again. */
export function heldOutOf(setup: Setup, recipe: Recipe, run: Run): Promise<Predicted[]> {
  const { folds } = setup.study;
  return inLanes(folds, run.threads, (split) => judgeSplit(setup, recipe, split, partOf(run, 1 / folds)));
}
