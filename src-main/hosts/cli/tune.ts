import type { Analysis } from '$shared/analysis';
import { LEARNERS, type Recipe } from '$shared/learners';
import type { ReportData } from '$shared/report';
import type { Search } from '$shared/search';
import { departures } from '$shared/settings';
import type { DesignFlags } from './flags';
import type { Session } from './session';

export interface Compared {
  recipes: Recipe[];
  /** In the same order, with the baseline first. */
  models: ReportData['models'];
  search?: Search;
}

/** Searches among the learners. The budget counts from the start of the command. Each kind keeps its latest model. */
export async function tune(
  session: Session,
  analysis: Analysis,
  learners: Recipe[],
  seconds: number,
): Promise<Compared> {
  const found = new Map<string, [Recipe, Compared['models'][number]]>();
  session.results.found = (_job, recipe, result, tree) =>
    found.set(recipe.kind, [recipe, { name: LEARNERS[recipe.kind].label, kind: recipe.kind, result, tree }]);
  const budget = { seconds, started: performance.timeOrigin };
  const search = await session.worker.call('search', 'Finding the best model', analysis, learners, budget);
  const rows = [...found.values()];
  return { recipes: rows.map(([recipe]) => recipe), models: rows.map(([, model]) => model), search };
}

const forShell = (word: string): string => (/^[\w.,=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** The flags with which `train` fits a model again and has it decide alike, quoted for a POSIX shell. */
export function trainFlags({ kind, settings }: Recipe, flags: DesignFlags): string {
  const sets = Object.entries(departures(LEARNERS[kind], settings)).map(
    ([key, value]) => `--set ${forShell(`${key}=${value}`)}`,
  );
  const kept = (['costs', 'positive', 'threshold', 'seed'] as const).flatMap((name) =>
    flags[name] === undefined ? [] : `--${name} ${forShell(String(flags[name]))}`,
  );
  return [`--model ${kind}`, ...sets, ...kept].join(' ');
}
