import type { Component } from 'svelte';
import RowCards from '../explain/reasons/RowCards.svelte';
import SummaryCards from '../explain/reasons/SummaryCards.svelte';
import ImportanceCards from '../explain/importance/ImportanceCards.svelte';
import ReportedWhatIf from '../explain/what-if/ReportedWhatIf.svelte';
import DependenceCard from '../explain/effects/DependenceCard.svelte';
import FittedCards from '../explain/effects/FittedCards.svelte';
import InteractionsCard from '../explain/effects/InteractionsCard.svelte';
import ExperimentCharts from '../lab/ExperimentCharts.svelte';
import TrialCharts from '../lab/TrialCharts.svelte';

/**
 * The components that draw added views, by name. Each is given its `data`, and the `study` if it wants it. They are
 * rendered without a browser too, so none may import the store.
 */
export const VIEWS = {
  dependence: DependenceCard,
  interactions: InteractionsCard,
  fitted: FittedCards,
  rowReasons: RowCards,
  reasonsSummary: SummaryCards,
  importance: ImportanceCards,
  whatIf: ReportedWhatIf,
  labTrial: TrialCharts,
  labExperiment: ExperimentCharts,
} satisfies Record<string, Component<never>>;
