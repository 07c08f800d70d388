import type { Component } from 'svelte';
import ExportForm from './export/ExportForm.svelte';
import ExportTab from './export/ExportTab.svelte';
import ReportTab from './report/ReportTab.svelte';
import ScoreForm from './score/ScoreForm.svelte';
import ScoreTab from './score/ScoreTab.svelte';

interface Tab {
  label: string;
  subtitle: string;
  /** It is shown with or without results, in a padded column that scrolls. */
  view: Component;
  /** The panel on the right. */
  details?: Component;
  /** The view fills the space and scrolls itself. */
  flush?: boolean;
}

/** The Deliver screen's views. */
export const TABS: Tab[] = [
  { label: 'Score', subtitle: 'Predict the rows of another file', view: ScoreTab, details: ScoreForm },
  { label: 'Report', subtitle: 'Choose what it holds, and save it', view: ReportTab, flush: true },
  { label: 'Export', subtitle: 'Score with a model outside Coppice', view: ExportTab, details: ExportForm },
];
