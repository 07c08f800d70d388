type DockTab = 'size' | 'split' | 'candidates' | 'rows';

/** In a lower window, the tree starts with all the room. */
const ROOM_FOR_BOTH = 760;

/** How the panel under the tree is set. It outlives the screen, so that the user comes back to the same place. */
export const dock = $state<{ tab: DockTab; height: 'folded' | 'usual' | 'tall' }>({
  tab: 'size',
  height: innerHeight < ROOM_FOR_BOTH ? 'folded' : 'usual',
});
