import type { JudgedSet } from '$shared/diagnosis';
import type { TabProps } from '../compare/tabs';
import { app } from '../store.svelte';
import { Overlay } from './overlay.svelte';
import { overlaid, type Mark, type Overlaid, type Picked } from './series';

/** What the user has chosen on the Curves and Subgroups tabs. It outlives them. */
class DiagnosisView {
  readonly overlay = new Overlay();
  /** By name, since another table has other places. */
  className = $state<string | null>(null);
  column = $state<string | null>(null);
  /** The rows that are open in a dialog. */
  listed = $state.raw<(Picked & { modelId: string; set: JudgedSet }) | null>(null);

  list({ picked }: Mark, set: JudgedSet): void {
    if (picked) this.listed = { ...picked, set };
  }
}

export const diagnosis = new DiagnosisView();

/** Those that have predicted the set's rows. `version` changes with their predictions. */
export const judgedOn = (set: JudgedSet, models: TabProps['models']): (Overlaid & { version: string })[] =>
  models
    .filter(({ result }) => result[set])
    .map((model) => ({ ...overlaid(model, app.models), version: JSON.stringify(model.result[set]!.metrics) }));
