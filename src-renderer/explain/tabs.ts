import type { Component } from 'svelte';
import type { TabProps } from '../compare/tabs';
import EffectsTab from './effects/EffectsTab.svelte';
import FittedTab from './effects/FittedTab.svelte';
import ReasonsTab from './reasons/ReasonsTab.svelte';
import ImportanceTab from './importance/ImportanceTab.svelte';
import WhatIfTab from './what-if/WhatIfTab.svelte';

interface Tab {
  label: string;
  view: Component<TabProps>;
  /** It shows all models alike, so the screen offers no choice of one. */
  ofAllModels?: boolean;
}

/** The Explain screen's views. */
export const TABS: Tab[] = [
  { label: 'Importance', view: ImportanceTab },
  { label: 'Effects', view: EffectsTab },
  { label: 'Reasons', view: ReasonsTab },
  { label: 'What if', view: WhatIfTab },
  { label: 'Fitted', view: FittedTab },
];
