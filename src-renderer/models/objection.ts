import type { Recipe } from '$shared/learners';
import { objectionTo } from '$shared/suitability';
import { app } from '../store.svelte';

/** Why a model does not suit the table under the present design; null if it does, or if there is no design yet. */
export const objectionOf = (recipe: Recipe): string | null => app.plannedStudy && objectionTo(recipe, app.plannedStudy);
