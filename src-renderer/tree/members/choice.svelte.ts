import type { ModelEntry } from '$shared/protocol';
import { app } from '../../store.svelte';

/** The ensemble on the Tree screen, if any, and the place of its tree. Looking at a model elsewhere does not change it. */
export const chosenMember = $state<{ modelId: string | null; place: number }>({ modelId: null, place: 0 });

export function showTreeOf({ id, kind }: ModelEntry): void {
  if (chosenMember.modelId !== id) Object.assign(chosenMember, { modelId: kind === 'tree' ? null : id, place: 0 });
  app.modelId = id;
  app.screen = 'tree';
}
