import type { LucideIcon } from '@lucide/svelte';
import Boxes from '@lucide/svelte/icons/boxes';
import ChartBar from '@lucide/svelte/icons/chart-bar';
import House from '@lucide/svelte/icons/house';
import Table from '@lucide/svelte/icons/table-2';
import type { Component } from 'svelte';
import CompareScreen from '../compare/CompareScreen.svelte';
import DataScreen from '../data/DataScreen.svelte';
import ModelsScreen from '../models/ModelsScreen.svelte';
import StartScreen from '../start/StartScreen.svelte';
import type { ScreenName } from '../store.svelte';

/** In the order of the rail. */
export const SCREENS: Record<string, { label: string; icon: LucideIcon; content: Component }> = {
  start: { label: 'Start', icon: House, content: StartScreen },
  data: { label: 'Data', icon: Table, content: DataScreen },
  models: { label: 'Models', icon: Boxes, content: ModelsScreen },
  compare: { label: 'Compare', icon: ChartBar, content: CompareScreen },
};

export const SCREEN_NAMES = Object.keys(SCREENS) as ScreenName[];
