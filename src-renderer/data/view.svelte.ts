export type DataTab = 'rows' | 'columns' | 'notices' | 'design' | 'import';

/** Where the user is on the Data screen. It outlives the screen, so that they come back to the same place. */
class DataView {
  tab = $state<DataTab>('rows');
  /** The name of the selected column. */
  column = $state<string | null>(null);
  search = $state('');

  reset(): void {
    this.tab = 'rows';
    this.column = null;
    this.search = '';
  }
}

export const view = new DataView();
