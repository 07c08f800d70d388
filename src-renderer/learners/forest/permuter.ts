import type { ModelEntry } from '$shared/protocol';
import { app, attempt, main } from '../../store.svelte';

/** What measures a model's out-of-bag permutation importance, if it is a current forest that was grown on all rows. */
export const permuterOf = ({ id, kind, result, stale }: ModelEntry): (() => Promise<unknown>) | undefined =>
  kind === 'forest' && result && !stale && !app.project?.trouble && !result.details.fittedRows
    ? () => attempt(main.measurePermutation(id))
    : undefined;
