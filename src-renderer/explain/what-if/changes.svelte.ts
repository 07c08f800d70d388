import type { Cell, Change } from '$shared/what-if';
import { app } from '../../store.svelte';
import { chosenRow } from '../row.svelte';

/** What the user has changed in the chosen row. It outlives the tab, but not the row or its columns. */
class RowChanges {
  readonly #subject = $derived(
    JSON.stringify([chosenRow.row, app.data?.summary?.fingerprint, app.data?.options, app.study?.predictors]),
  );
  #made = $state.raw<{ subject: string; changes: Change[] } | null>(null);

  readonly all: Change[] = $derived(this.#made?.subject === this.#subject ? this.#made.changes : []);

  /** Back at the row's `own` value, it is no change. */
  set(column: string, value: Cell, own: Cell): void {
    const others = this.all.filter((change) => change.column !== column);
    this.#made = { subject: this.#subject, changes: value === own ? others : [...others, { column, value }] };
  }

  clear(): void {
    this.#made = null;
  }
}

export const rowChanges = new RowChanges();
