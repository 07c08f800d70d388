import { editing } from './steps/editing.svelte';

export type DataTab = 'rows' | 'columns' | 'steps' | 'health' | 'notices' | 'design' | 'import';

/** Where the user is on the Data screen. It outlives the screen, so that they come back to the same place. */
class DataView {
  tab = $state<DataTab>('rows');
  /** The name of the selected column. */
  column = $state<string | null>(null);
  /** The names of the columns that are ticked in the list, to be changed together. */
  ticked = $state.raw<string[]>([]);
  search = $state('');
  /** How rows are shown, here and among a model's mistakes, where the columns are pixels. */
  pixels = $state<'pictures' | 'cells'>('pictures');

  reset(): void {
    this.tab = 'rows';
    this.column = null;
    this.ticked = [];
    this.search = '';
    editing.stop();
  }
}

export const view = new DataView();
