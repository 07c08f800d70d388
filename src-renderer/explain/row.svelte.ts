import { app } from '../store.svelte';

/** The table row that the Explain screen's views of one row are about. It outlives them. */
class ChosenRow {
  /** Another file, or other steps, number their rows differently. */
  readonly #table = $derived(JSON.stringify([app.data?.summary?.fingerprint, app.data?.summary?.rows]));
  #chosen = $state.raw<{ table: string; row: number } | null>(null);

  /** Its place in the open table, from 0. It is the first until one is chosen. */
  readonly row = $derived(this.#chosen?.table === this.#table ? this.#chosen.row : 0);

  choose(row: number): void {
    this.#chosen = { table: this.#table, row };
  }
}

export const chosenRow = new ChosenRow();
