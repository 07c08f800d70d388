import type { Component } from 'svelte';
import ImportanceCards from '../explain/importance/ImportanceCards.svelte';
import ReportedWhatIf from '../explain/what-if/ReportedWhatIf.svelte';

/**
 * The components that draw added views, by name. Each is given its `data`, and the `study` if it wants it. They are
 * rendered without a browser too, so none may import the store.
 */
export const VIEWS = {
  importance: ImportanceCards,
  whatIf: ReportedWhatIf,
} satisfies Record<string, Component<never>>;
