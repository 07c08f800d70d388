import { SvelteMap } from 'svelte/reactivity';
import type { JudgedSet } from '$shared/diagnosis';
import type { Study } from '$shared/results';
import { hiddenAtFirst, type Overlaid } from './series';

/** Which rows and models the overlaid charts show. */
export class Overlay {
  #set = $state<JudgedSet>('cv');
  readonly #wanted = new SvelteMap<string, boolean>();

  setIn(study: Study): JudgedSet {
    return study.testRows > 0 ? this.#set : 'cv';
  }

  chooseSet(set: JudgedSet): void {
    this.#set = set;
  }

  show({ id }: Overlaid, shown: boolean): void {
    this.#wanted.set(id, shown);
  }

  /** All of them, if those that were left showing have since gone. */
  shown<Model extends Overlaid>(models: Model[]): Model[] {
    const wanted = models.filter((model) => this.#wanted.get(model.id) ?? !hiddenAtFirst(model, models));
    return wanted.length > 0 ? wanted : models;
  }
}
