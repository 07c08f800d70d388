export type DockTab = 'size' | 'split' | 'candidates' | 'rows';

/** How the panel under the tree is set. It outlives the screen, so that the user comes back to the same place. */
export const dock = $state<{ tab: DockTab; height: 'folded' | 'usual' | 'tall' }>({ tab: 'size', height: 'usual' });
