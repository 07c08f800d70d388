import type { Analysis } from '$shared/analysis';
import { LEARNERS, type Recipe } from '$shared/learners';
import { commandText } from '$shared/shell';
import { flag, recipeFlags } from '../../../app/command/flags';
import type { DesignFlags } from '../options/flags';
import type { Compared } from '../output/comparison';
import type { Session } from '../session';

/** Searches among the learners. The budget counts from the start of the command. Each kind keeps its latest model. */
export async function tune(
  session: Session,
  analysis: Analysis,
  asked: Recipe[],
  seconds: number,
  flags: DesignFlags,
): Promise<Compared> {
  const found = new Map<string, [Recipe, Compared['models'][number]]>();
  session.results.found = (_job, recipe, result, tree) =>
    found.set(recipe.kind, [recipe, { name: LEARNERS[recipe.kind].label, kind: recipe.kind, result, tree }]);
  const learners = asked
    .filter(({ kind }) => kind !== 'baseline' && kind !== 'stack')
    .map(({ kind, settings }) => ({ kind, settings }));
  const budget = { seconds, started: performance.timeOrigin };
  const search = await session.worker.call('search', 'Finding the best model', analysis, learners, budget);
  const rows = [...found.values()];
  // The search tunes the probabilities, and the threshold is put on what it found.
  const [{ threshold }] = asked;
  if (threshold !== undefined) {
    for (const [recipe, { result }] of rows)
      Object.assign(
        result,
        await session.worker.call('judge', 'Judging', analysis, Object.assign(recipe, { threshold })),
      );
  }
  const recipes = rows.map(([recipe]) => recipe);
  const again = recipes.map((recipe) => `To fit it again, train with: ${trainFlags(recipe, flags)}`);
  return { recipes, models: rows.map(([, model]) => model), search, again };
}

/** The flags with which `train` fits a model again and has it decide alike, quoted for a POSIX shell. */
function trainFlags(recipe: Recipe, flags: DesignFlags): string {
  const kept = (['costs', 'positive', 'threshold', 'seed'] as const).flatMap((name) => flag(name, flags[name]));
  return commandText([[...recipeFlags(recipe), ...kept]]);
}
