import type { Component } from 'svelte';
import type { ModelEntry } from '$shared/protocol';
import type { Study } from '$shared/results';
import type { Contender } from '$shared/verdict';
import DecisionsTab from '../decisions/DecisionsTab.svelte';
import CurvesTab from '../diagnosis/CurvesTab.svelte';
import SubgroupsTab from '../diagnosis/SubgroupsTab.svelte';
import ComplexityTab from '../sweeps/ComplexityTab.svelte';

/** A tab is shown only while some model has a current result. */
export interface TabProps {
  /** Those with current results, best first. */
  models: (ModelEntry & Contender)[];
  /** One of them. Setting `app.modelId` selects another. */
  selected: ModelEntry & Contender;
  study: Study;
}

/** The Compare screen's views after the overview. `forNumbers` is the label where the target is a number. */
export const TABS: { label: string; forNumbers?: string; view: Component<TabProps> }[] = [
  { label: 'Curves', view: CurvesTab },
  { label: 'Subgroups', view: SubgroupsTab },
  { label: 'Decisions', forNumbers: 'Intervals', view: DecisionsTab },
  { label: 'Complexity', view: ComplexityTab },
];
