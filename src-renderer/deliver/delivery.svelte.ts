import { listed, type Contender } from '$shared/verdict';
import type { ModelEntry } from '$shared/protocol';
import { results } from '../compare/results.svelte';
import { app } from '../store.svelte';

const isOutdated = (entry: ModelEntry): entry is ModelEntry & Contender => entry.result !== null && entry.stale;

/** What the Deliver screen is showing and handing on. It outlives the screen. */
class Delivery {
  /** The label of the tab. */
  tab = $state('Score');
  /** Apart from the model last looked at, so that nothing but the best is handed on unless it is asked for. */
  #picked = $state.raw<{ project?: string; id: string }>();

  /** Best first. Those whose data or settings have changed since come last, and still score. */
  readonly models = $derived([
    ...results.current,
    ...(app.study ? listed(app.models.filter(isOutdated), app.study) : []),
  ]);
  readonly model = $derived(
    this.models.find(({ id }) => id === this.#picked?.id && app.project?.id === this.#picked.project) ??
      this.models.at(0),
  );

  pick(id: string): void {
    this.#picked = { project: app.project?.id, id };
  }
}

export const delivery = new Delivery();
