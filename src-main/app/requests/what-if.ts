import type { Recipe } from '$shared/learners';
import type { WhatIfQuestions } from '$shared/what-if';
import { UNLESS_SLOW, type Jobs } from '../jobs';
import type { Project } from '../project';

/** The result has the threshold that `auto` came to, which would take the held-out predictions to find again. */
function settledRecipe(project: Project, id: string): Recipe {
  const { recipe } = project.modelSource(id);
  if (recipe.threshold !== 'auto') return recipe;
  return { ...recipe, threshold: project.comparison.models.get(id).outcome?.result.decision?.threshold };
}

export function whatIfQuestions(jobs: Jobs, project: () => Project): WhatIfQuestions {
  return {
    worstRows(id) {
      const model = project().modelSource(id);
      return jobs.ask('Finding the worst predicted rows', (job) => job.call('worstRows', job.id, model), UNLESS_SLOW);
    },
    openRow(id, row) {
      const { analysis } = project().modelSource(id);
      return jobs.ask('Reading the row', (job) => job.call('openRow', job.id, analysis, row), UNLESS_SLOW);
    },
    whatIf(ids, ...rest) {
      const { analysis } = project().modelSource(ids[0]);
      const recipes = ids.map((id) => settledRecipe(project(), id));
      return jobs.ask(
        'Predicting the row',
        (job) => job.call('whatIf', job.id, analysis, recipes, ...rest),
        UNLESS_SLOW,
      );
    },
    endWhatIf: () => jobs.worker.call('endWhatIf'),
  };
}
