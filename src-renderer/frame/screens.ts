import type { LucideIcon } from '@lucide/svelte';
import Boxes from '@lucide/svelte/icons/boxes';
import ChartBar from '@lucide/svelte/icons/chart-bar';
import FlaskConical from '@lucide/svelte/icons/flask-conical';
import House from '@lucide/svelte/icons/house';
import Lightbulb from '@lucide/svelte/icons/lightbulb';
import Table from '@lucide/svelte/icons/table-2';
import Network from '@lucide/svelte/icons/network';
import PackageCheck from '@lucide/svelte/icons/package-check';
import type { Component } from 'svelte';
import CompareScreen from '../compare/CompareScreen.svelte';
import DataScreen from '../data/DataScreen.svelte';
import DeliverScreen from '../deliver/DeliverScreen.svelte';
import ExplainScreen from '../explain/ExplainScreen.svelte';
import LabScreen from '../lab/LabScreen.svelte';
import ModelsScreen from '../models/ModelsScreen.svelte';
import StartScreen from '../start/StartScreen.svelte';
import type { ScreenName } from '../store.svelte';
import TreeScreen from '../tree/TreeScreen.svelte';

/** In the order of the rail. */
export const SCREENS: Record<ScreenName, { label: string; icon: LucideIcon; content: Component }> = {
  start: { label: 'Start', icon: House, content: StartScreen },
  data: { label: 'Data', icon: Table, content: DataScreen },
  models: { label: 'Models', icon: Boxes, content: ModelsScreen },
  tree: { label: 'Tree', icon: Network, content: TreeScreen },
  compare: { label: 'Compare', icon: ChartBar, content: CompareScreen },
  explain: { label: 'Explain', icon: Lightbulb, content: ExplainScreen },
  lab: { label: 'Lab', icon: FlaskConical, content: LabScreen },
  deliver: { label: 'Deliver', icon: PackageCheck, content: DeliverScreen },
};

export const SCREEN_NAMES = Object.keys(SCREENS) as ScreenName[];
